"""A host for static files, as plain as GitHub Pages: it knows nothing of the app, and serves it below a path."""

import gzip
import mimetypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

PATH = "/clubs/tuesday/"


@lru_cache(maxsize=256)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, 6)


class Host:
    """It is on only inside `serving`, always at the same address. A browser trusts 127.0.0.1 as it does https."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        """With no `port` the system chooses one, which it may give to another program while the host is off."""
        self.folder, self.port = folder, port
        self.sent: list[tuple[str, int]] = []  # each file since it was last switched on, with its bytes on the wire
        self.spoilt = ""  # a file with this in its name is sent cut short
        with self.serving():
            self.url = f"http://127.0.0.1:{self.port}{PATH}"

    @property
    def bytes_sent(self) -> int:
        return sum(size for _name, size in self.sent)

    @contextmanager
    def serving(self, folder: Path | None = None) -> Iterator[None]:
        self.folder, self.sent = folder or self.folder, []
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                host._answer(self)

            do_HEAD = do_GET

            def log_message(self, format: str, *args: object) -> None:
                pass

        with ThreadingHTTPServer(("127.0.0.1", self.port), Handler) as server:
            self.port = server.server_port
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            try:
                yield
            finally:
                server.shutdown()

    def _answer(self, request: BaseHTTPRequestHandler) -> None:
        path = unquote(urlsplit(request.path).path)
        name = path.removeprefix(PATH) or "index.html"
        if not path.startswith(PATH) or ".." in name:
            request.send_error(404)
            return
        status, name = (200, name) if (self.folder / name).is_file() else (404, "404.html")
        kind, body = mimetypes.guess_type(name)[0] or "application/octet-stream", (self.folder / name).read_bytes()
        if self.spoilt and self.spoilt in name:
            body = body[: len(body) // 2]
        request.send_response(status)
        if kind.startswith("text/") or kind.endswith(("javascript", "json")):
            body = _compressed(body)
            request.send_header("Content-Encoding", "gzip")
        request.send_header("Content-Type", kind)
        request.send_header("Content-Length", str(len(body)))
        request.send_header("Cache-Control", "max-age=600")
        request.end_headers()
        if request.command == "GET":
            self.sent.append((name, len(body)))
            request.wfile.write(body)
