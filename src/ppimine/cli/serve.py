"""`ppimine serve`."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ppimine.cli import stages
from ppimine.cli.report import reporting
from ppimine.extractor import Extractor
from ppimine.extras import require


def serve(
    store: Annotated[
        Path | None,
        typer.Argument(metavar="STORE", readable=False, help="Made by extract --store."),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but the loopback needs a token.")
    ] = "127.0.0.1",
    model: stages.Model = None,
    species: stages.Species = None,
    genes: stages.Genes = None,
    dictionary: stages.Dictionary = None,
    block: stages.Block = None,
) -> None:
    """Explore in the browser: try a text, see a store's network, review its statements."""
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    with reporting() as report, suppress(KeyboardInterrupt):
        require("web", "ppimine serve")
        from ppimine.explorer.address import TOKEN, access_for, listening, url_of
        from ppimine.explorer.services import Services
        from ppimine.store.folder import read_manifest
        from ppimine.store.store import Store

        if store:
            read_manifest(store)
        with listening(host, port) as listener:
            address, port = listener.getsockname()[:2]
            access = access_for(address)
            url = url_of(address, port, access)
            extractor = Extractor(
                model,
                negated=True,
                speculative=True,
                species=species,
                genes=genes or (),
                dictionary=dictionary,
                block=block,
            )
            services = Services(extractor, Store(store) if store else None)
            with report.console.status("Loading; a store that has changed is indexed first"):
                services.warm_up()
                from ppimine.explorer import server

            def ready() -> None:
                asks = f"; it asks for the token in {TOKEN}" if os.environ.get(TOKEN) else ""
                report.say(f"The explorer is at {url} (Ctrl-C ends it{asks})")
                if not access.token and _at_a_desktop():
                    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

            server.serve(services, listener, access.token, ready)


def _at_a_desktop() -> bool:
    """Without a screen, `webbrowser` would start a text browser in this terminal."""
    screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {*os.environ}
    return bool(screen) and sys.stdout.isatty() and sys.stderr.isatty()
