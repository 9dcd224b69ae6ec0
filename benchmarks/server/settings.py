"""The real settings, with the benchmark's own routes and tracing in front of the app's."""

from scorekeeper import settings
from scorekeeper.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.server.urls"
MIDDLEWARE = ["benchmarks.server.tracing.traced", *settings.MIDDLEWARE]
