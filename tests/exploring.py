"""A real `ppimine serve` on loopback, and Chromium to look at it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
OFFLINE = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


@contextmanager
def served(*arguments, folder, **environment):
    """The process, with its `url`. Leaving the block is Ctrl-C; its `said` is then complete."""
    command = [sys.executable, "-m", "ppimine", "serve", *map(str, arguments), "--port", "0"]
    inherited = {x: y for x, y in os.environ.items() if not x.startswith(("PYTEST", "PPIMINE_TOK"))}
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=folder,
        env=inherited | environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.said = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", process.said)
            assert address, process.said + process.communicate(timeout=30)[0]
            process.url = address[0]
            yield process
            process.send_signal(signal.SIGINT)
            process.said += process.communicate(timeout=30)[0]
        finally:
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
