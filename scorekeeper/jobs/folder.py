"""What a followed job keeps in the data folder, where any of the server's processes finds it.

Not in the database: a result may be megabytes of somebody's games, which must neither hold up saves nor reach backups.
"""

import pickle
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorekeeper.jobs.runner import KEPT_FOR, Page

# A running job's folder is touched every few seconds.
DEAD_AFTER = 20  # seconds
ROOM_FOR_A_RESULT = 100_000_000  # bytes


class JobFolder:
    def __init__(self, root: Path, token: str) -> None:
        if not re.fullmatch(r"[\w-]{22}", token, re.ASCII):
            raise ValueError("Not a job's token.")
        self.path = root / token

    def create(self, page: Page) -> bool:
        """False if the disk may have no room for the job's result."""
        try:
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
            if shutil.disk_usage(self.path.parent).free < ROOM_FOR_A_RESULT:
                return False
            self.path.mkdir()
        except OSError:
            return False
        self.keep_alive()
        return self.write("page", page)

    def write(self, name: str, value: object) -> bool:
        """False if nobody follows the job, if the disk is full, or on Windows if the file is being read."""
        draft = self.path / f"{name}.draft"
        try:
            draft.write_bytes(pickle.dumps(value))
            draft.replace(self.path / name)
        except OSError:
            return False
        return True

    def read(self, name: str) -> Any:
        try:
            return pickle.loads((self.path / name).read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            return None

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            (self.path / "stop").touch()

    def keep_alive(self) -> None:
        with suppress(OSError):
            (self.path / "alive").touch()

    def is_alive(self) -> bool:
        return _age(self.path / "alive") < DEAD_AFTER

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


def remove_old(root: Path) -> None:
    for path in root.glob("*"):
        if min(_age(path), _age(path / "alive")) > KEPT_FOR:
            shutil.rmtree(path, ignore_errors=True)


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return float("inf")
