"""Running the real command and the real server, on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "scorekeeper"]
# Loopback must never go through a proxy from the environment.
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(data, **more):
    kept = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return kept | {"SCOREKEEPER_DATA": str(data), **more}


def run_command(data, *words, stdin=b"", **env):
    """`stdin` is bytes, or data to send as JSON. The result's output is text."""
    raw = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
    done = subprocess.run(
        [*COMMAND, *map(str, words)], input=raw, capture_output=True, env=environment(data, **env), cwd=ROOT
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`scorekeeper serve` as a context manager. It can be killed and started again on the same port and data."""

    def __init__(self, data, command=COMMAND, **env):
        self.data, self.command, self.env, self.port = Path(data), command, env, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data / f"server-{self.port}.log"

    def start(self):
        self.data.mkdir(parents=True, exist_ok=True)
        words = [*self.command, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        with self.log.open("wb") as log:
            env = environment(self.data, **self.env)
            self.process = subprocess.Popen(words, env=env, stdout=log, stderr=log, cwd=self.data)
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/health/", timeout=5).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def store(self, record):
        """Put a record into the server's database; returns its keep and watch addresses."""
        done = run_command(self.data, "import", "-", "--json", stdin=record, **self.env)
        assert done.returncode == 0, done.stdout + done.stderr
        links = json.loads(done.stdout)
        return self.url + links["keep"], self.url + links["watch"]

    __enter__ = start

    def __exit__(self, *_error):
        self.kill()
