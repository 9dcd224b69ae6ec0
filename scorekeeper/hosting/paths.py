"""Where things are kept on disk."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.files import locks

PACKAGE = Path(__file__).resolve().parents[1]


def bundled(name: str) -> Path:
    """A folder or file that sits inside the package in a wheel, and beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).exists() else PACKAGE.parent / name


def data_folder() -> Path:
    chosen = os.environ.get("SCOREKEEPER_DATA")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("scorekeeper", False)


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Wait for other processes that are setting the folder up. The system frees the lock of one that dies."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "start.lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


@contextmanager
def serving(folder: Path) -> Iterator[None]:
    """Makes `is_served` true. Any number of processes may serve one folder."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "serve.lock").open("a+b") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


def is_served(folder: Path) -> bool:
    with (folder / "serve.lock").open("a+b") as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use. Processes that start together all end up with the same one.

    One that a power cut has emptied is made anew, which loses no game and no link.
    """
    path = folder / "secret-key"
    if key := _key_in(path):
        return key
    with alone_in(folder):
        if not _key_in(path):
            handle, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(handle, "w") as file:
                file.write(secrets.token_urlsafe(64))
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        return _key_in(path)


def _key_in(path: Path) -> str:
    with suppress(FileNotFoundError, UnicodeDecodeError):
        return path.read_text("utf-8").replace("\0", "").strip()
    return ""
