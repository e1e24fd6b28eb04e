"""Whole-process speed and peak memory of `ppimine extract`, beside the BERT-base pipeline.

    python benchmarks/speed.py DATA/dev/speed.jsonl.gz

Run it on an idle Linux machine. ppimine is one process, so its peak is that of all its work.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ppimine import read
from ppimine.linking.linker import Linker
from ppimine.mentions.tagger import Tagger

HERE = Path(__file__).parent


def measure(*arguments: str | Path) -> tuple[float, float, bytes]:
    """Seconds, peak megabytes and output of a Python process."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {arguments}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, output


def linking_seconds(source: Path) -> float:
    """On one core, from a cold start: opening the index, and linking every abstract."""
    documents = Tagger().tag(list(read(source)))
    started = time.perf_counter()
    linker = Linker()
    for document in documents:
        linker.link(document)
    return time.perf_counter() - started


def main(source: Path) -> None:
    frozen = json.loads((HERE / "passes.json").read_text())
    if hashlib.sha256(source.read_bytes()).hexdigest() != frozen["sha256"]:
        sys.exit(f"passes.json counts another input; run benchmarks/baseline.py {source}")
    abstracts = frozen["abstracts"]
    _, peak, output = measure(HERE / "baseline.py")
    rows = [("BERT-base pipeline", abstracts, float(output), peak)]
    with tempfile.TemporaryDirectory() as folder:
        larger = Path(folder, source.name)
        larger.write_bytes(source.read_bytes() * 10)  # gzip files may be joined
        command = ("-m", "ppimine", "extract", "-o", Path(folder, "out.jsonl"))
        median = sorted(measure(*command, source)[:2] for _ in range(3))[1]
        rows.append(("ppimine", abstracts, *median))
        rows.append(("ppimine, one core", abstracts, *measure(*command, source, "--jobs", "1")[:2]))
        rows.append(("ppimine, input ten times", 10 * abstracts, *measure(*command, larger)[:2]))

    sentences, pairs = (sum(n for _, n in frozen[kind]) for kind in ("sentences", "pairs"))
    print(f"{sentences / abstracts:.1f} sentences and {pairs / abstracts:.1f} pairs an abstract\n")
    print("| | abstracts | seconds | abstracts a second | against BERT-base | peak MB |")
    print("|---|---|---|---|---|---|")
    for name, count, seconds, peak in rows:
        rate = count / seconds
        ratio = rate * rows[0][2] / abstracts
        print(f"| {name} | {count:,} | {seconds:,.1f} | {rate:.3g} | {ratio:.0f}x | {peak:.0f} |")
    seconds = linking_seconds(source)
    print(f"\nlinking: {seconds:.1f} s, {seconds / rows[2][2]:.1%} of the run on one core")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
