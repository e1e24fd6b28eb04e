"""The explorer's answers in Chromium, and under load.

    python benchmarks/explorer.py FOLDER ABSTRACTS

FOLDER keeps a synthetic store of a million statements, which is made once. ABSTRACTS is any input.
Run it on an idle machine: the server, the browser and the clients share its cores.
"""

import asyncio
import json
import re
import statistics
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import socketio

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from exploring import chromium, served
from network import make_store

from ppimine import Store, read

PROTEINS = "TP53 EGFR TNF AKT1 MYC STAT3 JAK2 BRCA1 ATG5 WDR77".split()  # the largest hubs first
CLIENTS, ROUNDS, TEXTS = 20, 10, 50

# From the action until a frame has been painted in which the condition holds.
TIMED = """async ([action, condition]) => {
    const started = action ? performance.now() : 0;
    eval(action);
    while (!eval(condition)) await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done));
    return performance.now() - started;
}"""


def report(what, milliseconds):
    middle, most = statistics.median(milliseconds), max(milliseconds)
    print(f"{what:44} median {middle:6.0f} ms, slowest {most:6.0f} ms of {len(milliseconds)}")


def drawn(protein):
    bold = "document.querySelectorAll('.chart text[style*=bold]')"
    return f"[...{bold}].some((x) => x.textContent.startsWith('{protein}'))"


def in_browser(url, texts):
    with chromium() as browser:
        page = browser.new_page(base_url=url, viewport={"width": 1440, "height": 860})

        def timed(action, condition):
            page.wait_for_timeout(200)
            return page.evaluate(TIMED, [action, condition])

        def paste(text):
            page.get_by_label("Text").fill(text)
            shown = f"document.querySelector('.document')?.textContent == {json.dumps(text)}"
            return timed("document.querySelector('.paste button').click()", shown)

        def visit(protein):
            page.goto(f"/network?protein={protein}", wait_until="commit")
            return page.evaluate(TIMED, ["", drawn(protein)])

        def overview():
            page.goto("/network", wait_until="commit")
            return page.evaluate(TIMED, ["", "document.querySelector('.chart text')"])

        def search(protein):
            page.get_by_label("Proteins").fill(protein)
            return timed("document.querySelector('.search button').click()", drawn(protein))

        report("a neighbourhood by URL, nothing cached", [visit(PROTEINS[0])])
        report("a neighbourhood by URL", list(map(visit, PROTEINS)))
        report("a neighbourhood by search", list(map(search, PROTEINS)))
        report("the whole network, the first time", [overview()])
        report("the whole network, again", [overview()])
        page.goto("/text")
        report("a pasted abstract, shown", list(map(paste, texts)))


async def extract(session, text):
    async with session.post("/api/extract", json={"text": text}) as answer:
        assert (await answer.json())["text"] == text


async def query(session, protein):
    async with session.get("/api/network", params={"protein": protein, "limit": 50}) as answer:
        assert (await answer.json())["edges"]


async def open_page(session, url, protein):
    """As a browser does, up to the message that draws the graph."""
    async with session.get("/network", params={"protein": protein}) as answer:
        client = re.search(r"'client_id': '([\w-]+)'", await answer.text())[1]
    known = f"client_id={client}&tab_id={client}&document_id={client}&implicit_handshake=true"
    async with socketio.AsyncSimpleClient() as socket:
        await socket.connect(
            f"{url}?{known}&next_message_id=0",
            socketio_path="/_nicegui_ws/socket.io",
            transports=["websocket"],
            wait_timeout=60,
        )
        while "ppimine.draw" not in str(await socket.receive(timeout=60)):
            pass


async def over_http(url, texts):
    async def timed(request):
        started = time.perf_counter()
        await request
        return 1000 * (time.perf_counter() - started)

    async def client(number):
        for turn in range(number, number + ROUNDS):
            protein = PROTEINS[turn % len(PROTEINS)]
            for kind, request in (
                ("POST /api/extract", extract(session, texts[turn % len(texts)])),
                ("GET /api/network", query(session, protein)),
                ("the network page", open_page(session, url, protein)),
            ):
                try:
                    times.setdefault(kind, []).append(await timed(request))
                except Exception as error:
                    errors.append(error)

    times, errors = {}, []
    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        report("POST /api/extract", [await timed(extract(session, text)) for text in texts])
        await asyncio.gather(*map(client, range(CLIENTS)))
    for kind, milliseconds in times.items():
        report(f"{CLIENTS} clients: {kind}", milliseconds)
    print(f"{CLIENTS} clients: {len(errors)} errors", *map(repr, errors[:3]))


if __name__ == "__main__":
    store = Path(sys.argv[1]).absolute()
    if not store.exists():
        make_store(store, 1_000_000)
    print(Store(store).counts())
    abstracts = [document.text for document in islice(read(sys.argv[2]), TEXTS)]
    with TemporaryDirectory() as folder, served(store, folder=folder) as server:
        in_browser(server.url, abstracts)
        asyncio.run(over_http(server.url, abstracts))
    print("the server's complaints:", server.said.partition("\n")[2] or "none")
