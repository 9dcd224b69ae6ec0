"""The server's settings, less everything that belongs to a network, a disk or other people."""

import os
from pathlib import Path
from typing import Any

from scorekeeper import settings as server
from scorekeeper.hosting.paths import PACKAGE
from scorekeeper.settings import *  # noqa: F403

ON_PHONE = True
HAS_SERVER = os.environ.get("SCOREKEEPER_HAS_SERVER") == "1"
FORCE_SCRIPT_NAME = os.environ.get("SCOREKEEPER_PATH", "/")
ROOT_URLCONF = "scorekeeper.phone.inside.urls"
CONTENT_SECURITY_POLICY = server.WORKER_SECURITY_POLICY
RATE_LIMITS = dict.fromkeys(server.RATE_LIMITS, 10**9)

_UNUSED = ("whitenoise.", "scorekeeper.middleware.CompressionMiddleware")
MIDDLEWARE = [name for name in server.MIDDLEWARE if not name.startswith(_UNUSED)]
MIDDLEWARE += [
    "scorekeeper.phone.reminder.ReminderMiddleware",
    "scorekeeper.phone.inside.waiting.CopyMiddleware",
]

# The app of template_partials only sets these loaders, but imports all of Django's admin to do it.
INSTALLED_APPS = [name for name in server.INSTALLED_APPS if name != "template_partials"]
_SOURCES = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
_engine: dict[str, Any] = server.TEMPLATES[0]
_options = {"loaders": [("template_partials.loader.Loader", [("django.template.loaders.cached.Loader", _SOURCES)])]}
TEMPLATES = [_engine | {"APP_DIRS": False, "OPTIONS": _engine["OPTIONS"] | _options}]

DATABASE_FILE = Path("/data/games.sqlite3")
EMPTY_DATABASE = PACKAGE / "empty.sqlite3"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATABASE_FILE,
        "CONN_MAX_AGE": None,
        # The file lies in memory. worker/django.js makes it durable, and needs every change to be in this one file.
        "OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"},
    }
}

STATIC_URL = f"{FORCE_SCRIPT_NAME}static/"
STATIC_ROOT = PACKAGE  # holds only the manifest; the worker serves the files
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"}}
