"""Who may ask the server, and how much they may send. It stands before all HTTP and websockets."""

import secrets
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ppimine.explorer.limits import REQUEST_BYTES, UPLOAD_BYTES, megabytes

SIGN_IN = "/sign-in"
_UPLOADS = "/_nicegui/client/"
_FORM_BYTES = 1_000_000  # what a form may add around its files
_SIGN_IN_PAGE = (Path(__file__).parent / "static/sign-in.html").read_text("utf-8")
_HEADERS = {
    # NiceGUI needs inline scripts and eval. The policy's job is to shut out other hosts.
    "content-security-policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'; object-src 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


class Guard:
    """Without a token, it answers only under a name of the loopback, which foils DNS rebinding.

    With one, any name will do: the browser shows its cookie only to the name where it signed in.
    """

    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app, self._token = app, token
        self._names = {"localhost", "127.0.0.1", "[::1]", host.lower()}
        # Cookies go to every port of a host, so this one is not the token, and ends with the run.
        self._cookie, self._session = f"ppimine-{secrets.token_hex(4)}", secrets.token_urlsafe(32)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = HTTPConnection(scope)
        limit = UPLOAD_BYTES if scope["path"].startswith(_UPLOADS) else REQUEST_BYTES
        answer = self._foreign(request) or self._unknown(request) or _too_large(request, limit)
        if scope["type"] == "http":
            await (answer or self._app)(scope, _limited(receive, limit), with_headers)
        elif answer:
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _foreign(self, request: HTTPConnection) -> Response | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if not self._token and (name if port.isdigit() else host) not in self._names:
            return _refusal(403, "unknown Host; ask for localhost or 127.0.0.1")
        origin = headers.get("origin", f"http://{host}").lower()
        own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        link = request.scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
        if origin not in (f"http://{host}", f"https://{host}") or not (own or link):
            return _refusal(403, "requests from other web sites are refused")
        return None

    def _unknown(self, request: HTTPConnection) -> Response | None:
        if not self._token:
            return None
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        bearer = scheme.lower() == "bearer" and _same(given.strip(), self._token)
        if bearer and request.scope["path"] == SIGN_IN:
            welcome = Response(status_code=204)
            secure = request.headers.get("origin", "").startswith("https:")
            welcome.set_cookie(self._cookie, self._session, httponly=True, secure=secure)
            return welcome
        if bearer or _same(request.cookies.get(self._cookie, ""), self._session):
            return None
        refusal = _refusal(401, "send the token in the header Authorization: Bearer TOKEN")
        if "text/html" in request.headers.get("accept", ""):
            refusal = HTMLResponse(_SIGN_IN_PAGE, 401)
        refusal.headers["www-authenticate"] = "Bearer"
        return refusal


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _too_large(request: HTTPConnection, limit: int) -> Response | None:
    size = int(request.headers.get("content-length", 0))
    return _refusal(413, complaint) if (complaint := _over(size, limit)) else None


def _limited(receive: Receive, limit: int) -> Receive:
    """For a body that comes in chunks, without a length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if complaint := _over(size, limit):
            raise HTTPException(413, complaint)
        return message

    return counted


def _over(size: int, limit: int) -> str | None:
    if size <= limit + _FORM_BYTES * (limit == UPLOAD_BYTES):
        return None
    return f"the request is over the limit of {megabytes(limit)}"


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
