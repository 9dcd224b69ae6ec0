"""Running the real command and the real server as processes of their own, on loopback."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from django.conf import settings

from scorekeeper.hosting.paths import alone_in
from tests.commands import as_input, call_on, give_an_empty_database

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "scorekeeper"]
# Loopback must never go through a proxy from the environment.
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
# Without bytecode, every process would compile the whole app again.
NOT_INHERITED = ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")
# Each of pytest's workers has ports of its own, and takes them in turn.
_FIRST_PORT = 10_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % 20 * 1000
_ports = cycle(random.sample(range(_FIRST_PORT, _FIRST_PORT + 1000), 1000))


def environment(data, **more):
    kept = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
    return kept | {"SCOREKEEPER_DATA": str(data), **more}


def run_command(data, *words, stdin=b"", **env):
    """Like `tests.commands.call`, at the price of a new Python: for when the process or its environment matters."""
    words = [*COMMAND, *map(str, words)]
    done = subprocess.run(words, input=as_input(stdin), capture_output=True, env=environment(data, **env), cwd=ROOT)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def free_port():
    """One that stays free while a server starts or is switched off: the system itself hands out only higher ones."""
    while True:
        port = next(_ports)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


class Server:
    """`scorekeeper serve` as a context manager. It can be killed and started again on the same port and data.

    Most of a first start goes on static files and migrations. So a server gets a copy of an earlier one's files unless
    it `collects`, and an empty database unless it `migrates`.
    """

    def __init__(self, data, command=COMMAND, collects=False, migrates=False, **env):
        self.data, self.command, self.env, self.port = Path(data), command, env, free_port()
        self.collects, self.migrates = collects, migrates or "DATABASE_URL" in env
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data / f"server-{self.port}.log"

    def start(self):
        self.data.mkdir(parents=True, exist_ok=True)
        own, shared = self.data / "static", settings.SHARED_FOLDER / "static"
        if not self.collects:
            _copy_once(shared, own)
        if not self.migrates:
            give_an_empty_database(self.data)
            self.migrates = True  # whatever a test does to the file from now on stays
        self._launch()
        if not self.collects:
            _copy_once(own, shared)
        return self

    def _launch(self):
        words = [*self.command, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        with self.log.open("wb") as log:
            env = environment(self.data, **self.env)
            self.process = subprocess.Popen(words, env=env, stdout=log, stderr=log, cwd=self.data)
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/health/", timeout=5).close()
                return
            except OSError:
                time.sleep(0.03)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def call(self, *words, stdin=b""):
        """Run a command on the server's database. It must succeed; returns its lines of JSON."""
        done = call_on(self.data, *words, stdin=stdin, url=self.env.get("DATABASE_URL", ""))
        assert done.returncode == 0, done.stdout + done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def store(self, record):
        """Put a record into the server's database; returns its keep and watch addresses."""
        [links] = self.call("import", "-", "--json", stdin=record)
        return self.url + links["keep"], self.url + links["watch"]

    __enter__ = start

    def __exit__(self, *_error):
        self.kill()


def _copy_once(source, target):
    with alone_in(settings.SHARED_FOLDER):
        if source.exists() and not target.exists():
            shutil.copytree(source, target)
