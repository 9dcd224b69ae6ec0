"""The real settings, with a scratch data folder and static files that need no collecting."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["SCOREKEEPER_DATA"] = tempfile.mkdtemp(prefix="scorekeeper-tests-")
atexit.register(shutil.rmtree, os.environ["SCOREKEEPER_DATA"], ignore_errors=True)
# The processes that share a run inherit this from the first.
SHARED_FOLDER = Path(os.environ.setdefault("SCOREKEEPER_TEST_RUN", os.environ["SCOREKEEPER_DATA"]), "shared")
for name in ("SCOREKEEPER_URL", "SCOREKEEPER_DEBUG", "DATABASE_URL"):
    os.environ.pop(name, None)
# Never DATABASE_URL itself: a developer's own database must not meet the tests by accident.
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from scorekeeper.settings import *  # noqa: E402, F403
from scorekeeper.settings import DATA_FOLDER, DATABASES, STATIC_ROOT  # noqa: E402

os.environ.pop("DATABASE_URL", None)
STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads cannot share an in-memory database's locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
