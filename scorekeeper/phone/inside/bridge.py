"""What worker/django.js calls. A worker may run the release before its own, so a change here raises `BRIDGE`."""

import gc
import io
import json
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urlencode, urlsplit

if TYPE_CHECKING:
    from django.core.handlers.wsgi import WSGIHandler
    from django.http.response import HttpResponseBase

    from scorekeeper.models import Game

# Whoever holds the phone sees all its games, so no lost cookie can hide them. Stored games name it: never change it.
BROWSER = "this-phone-and-no-else"
_FORM = "application/x-www-form-urlencoded"
# The slow imports one at a time, so that the worker can answer between them.
_STEPS = (
    "asyncio",
    "django.http",
    "django.forms",
    "django.db.models",
    "django.template.defaulttags",
    "pydantic.main",
    "referee",
)


def start(scope: str, secret: str, has_server: bool, new_here: bool) -> Iterator[None]:
    """`new_here` says that another release wrote the stored file. Raises if this one cannot work with it."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE="scorekeeper.phone.inside.settings",
        DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Pyodide always has an event loop running
        SCOREKEEPER_DATA="/data",
        SCOREKEEPER_SECRET_KEY=secret,
        SCOREKEEPER_PATH=urlsplit(scope).path,
        SCOREKEEPER_HAS_SERVER="1" if has_server else "",
    )
    gc.disable()  # a start makes no garbage, only objects for the collector to walk again and again
    for name in _STEPS:
        import_module(name)
        yield
    import django

    django.setup()
    yield
    import_module("scorekeeper.phone.inside.urls")
    yield
    from scorekeeper.jobs import runner, slices
    from scorekeeper.phone.inside import database

    runner.current = slices.Slices()
    if not database.create_if_missing() and new_here:
        database.migrate()
        for page in database.pages_to_try():
            yield
            status = _respond({"method": "GET", "url": f"{scope}{page}", "headers": {}, "cookies": {}}, b"").status_code
            if status != 200:
                raise RuntimeError(f"A page answers {status} with the stored games.")
    gc.freeze()
    gc.enable()


def answer(asked: str, body: Any) -> tuple[str, bytes]:
    """One request, as JSON and a typed array. The response's cookies go into the jar that is returned with it."""
    request = json.loads(asked)
    response = _respond(request, body.to_bytes())
    jar = dict(request["cookies"])
    for name, cookie in response.cookies.items():
        if cookie["max-age"] == 0:
            jar.pop(name, None)
        elif name != "browser":
            jar[name] = cookie.coded_value
    content = b"".join(response)
    response.close()
    headers = {name.lower(): value for name, value in response.items()}
    return json.dumps({"status": response.status_code, "headers": headers, "cookies": jar}), content


def homes() -> str:
    """Which games are the phone's own, and which a server's, for the worker to know without asking."""
    from scorekeeper.storage import homes

    return json.dumps({"own": homes.own_links(), "copied": [game.watch_token for game in homes.copies()]})


def follow(given: str, scope: str) -> str:
    """Bring copies of a server's games up to date, and drop those that are not `kept`. Returns their marks."""
    from scorekeeper.links import prefixes
    from scorekeeper.phone.inside import copies
    from scorekeeper.storage import homes

    def write(game: "Game", item: dict[str, Any]) -> bool:
        secret = "a" * 32  # the entry passed the CSRF check, or will, where it was really sent
        headers = {"hx-request": "true", "x-csrftoken": secret, "referer": scope, "content-type": _FORM}
        url = f"{scope}{prefixes.GAME}/{game.keep_token}/write/{item['form']}/"
        request = {"method": "POST", "url": url, "headers": headers, "cookies": {"csrftoken": secret}}
        return _respond(request, urlencode([tuple(field) for field in item["fields"]]).encode()).status_code == 200

    asked = json.loads(given)
    homes.drop_copies_but(asked["kept"])
    return json.dumps([copies.bring_up_to_date(**copy, browser=BROWSER, write=write) for copy in asked["copies"]])


def let_go() -> None:
    """The file is about to be replaced."""
    from django.core.cache import cache
    from django.db import connection

    connection.close()
    cache.clear()


@cache
def _handler() -> "WSGIHandler":
    from django.core.handlers.wsgi import WSGIHandler

    return WSGIHandler()


def _respond(request: dict[str, Any], body: bytes) -> "HttpResponseBase":
    url, root = urlsplit(request["url"]), os.environ["SCOREKEEPER_PATH"]
    headers = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in request["headers"].items()}
    cookies = request["cookies"] | {"browser": BROWSER, "zone": quote(request.get("zone", ""), safe="")}
    environ = headers | {
        "REQUEST_METHOD": request["method"],
        "PATH_INFO": unquote(url.path[len(root) - 1 :], "latin-1"),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": url.netloc,
        "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "SERVER_NAME": url.hostname,
        "SERVER_PORT": str(url.port or 443),
        "wsgi.url_scheme": url.scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    return _handler()(environ, lambda *_started: None)  # type: ignore[arg-type]
