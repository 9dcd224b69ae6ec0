"""The real settings, with the benchmark's own routes in front of the app's."""

from scorekeeper.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.server.urls"
