"""Waitress, set up for hundreds of phones that each keep a connection open."""

import ipaddress
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

LARGEST_REQUEST = 20 * 1024 * 1024
MOST_CONNECTIONS = 1000
THREADS = 8


def listen(host: str, port: int) -> Any:
    """A server that is ready to `run`. Raises `OSError` or `ValueError` if it cannot have the address."""
    if sys.platform == "win32":
        _check_free(host, port)
    application = _with_whole_addresses(get_wsgi_application())
    return waitress.create_server(application, host=host, port=port, **_options())


def _check_free(host: str, port: int) -> None:
    """Waitress sets SO_REUSEADDR, with which Windows lets it share a port that another program is serving."""
    for family, kind, _protocol, _name, address in socket.getaddrinfo(
        None if host == "*" else host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    ):
        with socket.socket(family, kind) as probe:
            probe.bind(address)


def _with_whole_addresses(application: WSGIApplication) -> WSGIApplication:
    """Waitress takes the end of ::ffff:192.0.2.1 for a port. It leaves only the trusted proxy's word in the header."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if forwarded := environ.get("HTTP_X_FORWARDED_FOR"):
            with suppress(ValueError):
                environ["REMOTE_ADDR"] = str(ipaddress.ip_address(forwarded))
        return application(environ, start_response)

    return answer


def _options() -> dict[str, Any]:
    options = {
        "threads": THREADS,
        "connection_limit": _connections_allowed(),
        "asyncore_use_poll": True,
        "max_request_body_size": LARGEST_REQUEST + 1,
        "ident": "Scorekeeper",
    }
    if settings.PUBLIC_URL:
        # From anyone else these headers are dropped: they decide whose rate is spent, and what counts as https.
        options |= {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}
    return options


def _connections_allowed() -> int:
    """Connections must leave the database some of the files that a process may open; macOS starts with only 256."""
    if sys.platform == "win32":
        return 500  # select() stops at 512 there
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * MOST_CONNECTIONS
    if 0 <= soft < wanted:
        soft = min(wanted, hard) if hard >= 0 else wanted
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return min(MOST_CONNECTIONS, soft * 3 // 4)
    return MOST_CONNECTIONS
