"""Calling the `scorekeeper` command inside the tests' own process, which is many times quicker than a new one."""

import io
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import CompletedProcess
from unittest import mock

from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler

from scorekeeper import cli
from scorekeeper.hosting import environment
from scorekeeper.hosting.paths import alone_in

# pytest-django's guard on databases; tests/conftest.py hands it over.
database_blocker = None


def as_input(stdin):
    return stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()


def call(*words, stdin=b""):
    """A command that needs no database. `stdin` is bytes, or data to send as JSON. The result's output is text."""
    given = io.TextIOWrapper(io.BytesIO(as_input(stdin)))
    out, err = io.TextIOWrapper(io.BytesIO()), io.TextIOWrapper(io.BytesIO())
    with mock.patch.dict(os.environ), mock.patch.multiple("sys", stdin=given, stdout=out, stderr=err):
        try:
            status = cli.main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    return CompletedProcess(words, status, *(stream.detach().getvalue().decode() for stream in (out, err)))


def call_on(data, *words, stdin=b"", url=""):
    """A command on the database at `url`, or else on the one in the folder `data`."""
    if words[0] == "import" and not url:
        give_an_empty_database(data)
    with mock.patch.dict(os.environ, DATABASE_URL=url):
        database = environment.database(data)

    def run():
        connections["default"] = ConnectionHandler({"default": database})["default"]
        try:
            return call(*words, stdin=stdin)
        finally:
            connections.close_all()

    # Each thread has connections of its own, and Django refuses to work in the one where Playwright's loop runs.
    with database_blocker.unblock(), ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def give_an_empty_database(data):
    """To a folder that never had one. Copying it saves running every migration."""
    if any(path.name.startswith(("games", "backups")) for path in Path(data).glob("*")):
        return
    empty = settings.SHARED_FOLDER / "empty"
    with alone_in(settings.SHARED_FOLDER):
        if not empty.exists():
            empty.mkdir()
            assert call_on(empty, "export").returncode == 0
    Path(data).mkdir(parents=True, exist_ok=True)
    shutil.copy(empty / "games.sqlite3", data)
