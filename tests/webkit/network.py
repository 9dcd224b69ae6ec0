"""A phone's network, which a test can cut. WebKit's driver has no offline mode."""

import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Network(socketserver.ThreadingTCPServer):
    """An HTTP proxy that leads every host name to loopback, so the browser reaches nothing else."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.offline = False

    def set_offline(self, offline):
        self.offline = offline

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError, IndexError):
            first = self.request.recv(65536)
            port = urlsplit(first.split(b" ", 2)[1].decode()).port
            if port and not self.server.offline:
                with socket.create_connection(("127.0.0.1", port)) as server:
                    server.sendall(first)
                    self._pass_on({self.request: server, server: self.request})

    def _pass_on(self, other_end):
        for end in other_end:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            for end in select.select(other_end, [], [])[0]:
                data = end.recv(65536)
                if not data or self.server.offline:
                    return
                other_end[end].sendall(data)
