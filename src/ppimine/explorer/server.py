"""The pages and the API put together, and served. NiceGUI allows this once in a process."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import RedirectResponse
from nicegui import ui
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from ppimine.explorer.api import json_api
from ppimine.explorer.frame import frame, not_found, without_store
from ppimine.explorer.guard import Guard
from ppimine.explorer.network_page import NetworkPage
from ppimine.explorer.review_page import ReviewPage
from ppimine.explorer.services import Services
from ppimine.explorer.text_page import TextPage

STATIC = Path(__file__).parent / "static"
THREADS = 40  # so that a few slow queries keep no other page waiting
RECONNECT_SECONDS = 60  # so long, a page that lost its connection keeps its state


def serve(
    services: Services, listener: socket.socket, token: str | None, ready: Callable[[], None]
) -> None:
    """Until Ctrl-C."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        ready()
        yield

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    api = json_api(services)
    app.router.routes += (Route(x, api) for x in ("/api/{rest:path}", "/docs", "/openapi.json"))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/")(lambda: RedirectResponse("/network" if services.served else "/text"))
    app.get("/api")(lambda: RedirectResponse("/docs"))
    _add_pages(services)

    def any_other_page() -> None:
        with frame(services, ""):
            not_found()

    ui.run_with(
        app,
        root=any_other_page,
        title="ppimine",
        favicon=STATIC / "icon.svg",
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=RECONNECT_SECONDS,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    config = uvicorn.Config(
        Guard(app, listener.getsockname()[0], token),
        log_level="error",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    # A request that Ctrl-C cuts off is no fault.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    server.run([listener])


def _add_pages(services: Services) -> None:
    @ui.page("/text", title="Text – ppimine")
    def text() -> None:
        with frame(services, "/text"):
            TextPage(services.extractor)

    def add(path: str, title: str, page: type[NetworkPage | ReviewPage]) -> None:
        @ui.page(path, title=f"{title} – ppimine")
        def show(request: Request) -> None:
            with frame(services, path):
                if services.served:
                    page(services.served, request.url.query)
                else:
                    without_store()

    add("/network", "Network", NetworkPage)
    add("/review", "Review", ReviewPage)
