"""Where the server listens, and the token that it then needs."""

import errno
import ipaddress
import os
import re
import secrets
import socket
from dataclasses import dataclass

from ppimine.errors import PpimineError

TOKEN = "PPIMINE_TOKEN"


@dataclass(frozen=True)
class Access:
    token: str | None
    generated: bool = False


def access_for(address: str) -> Access:
    """By the numeric address that is listened on. A token in the environment holds on any."""
    if token := os.environ.get(TOKEN):
        if not re.fullmatch("[!-~]{16,}", token):
            raise PpimineError(f"{TOKEN} needs 16 or more ASCII characters, and no spaces")
        return Access(token)
    if ipaddress.ip_address(address).is_loopback:
        return Access(None)
    return Access(secrets.token_urlsafe(24), generated=True)


def listening(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda item: item[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family)
    except socket.gaierror as error:
        raise PpimineError(f"{host}: no such address: {error.strerror}") from error
    except UnicodeError as error:
        raise PpimineError(f"{host}: no such address") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PpimineError(f"port {port} is in use; choose another with --port") from error
        cause = os.strerror(error.errno or 0)
        raise PpimineError(f"cannot listen on {host}, port {port}: {cause}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or answers wait 40 ms
    return listener


def url_of(address: str, port: int, access: Access) -> str:
    """A token goes after "#", the part that a browser neither sends nor puts in a Referer."""
    if ipaddress.ip_address(address).is_unspecified:
        address = socket.gethostname()
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/" + (f"#token={access.token}" if access.generated else "")
