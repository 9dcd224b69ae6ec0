from django.apps import AppConfig
from django.contrib.staticfiles import apps as staticfiles
from django.db.backends.signals import connection_created
from django.urls import register_converter

from scorekeeper.hosting.environment import limit_waiting
from scorekeeper.hosting.paths import bundled
from scorekeeper.hosting.translations import compile_catalogues

# At import, because Django reads the catalogues before it calls `ready`. A wheel has only compiled ones.
compile_catalogues(bundled("locale"))


class Serial:
    """A number that fits every database's integer."""

    regex = "[0-9]{1,9}"
    to_python = int
    to_url = str


register_converter(Serial, "serial")


class ScorekeeperConfig(AppConfig):
    name = "scorekeeper"
    default = True

    def ready(self) -> None:
        connection_created.connect(limit_waiting)


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    # Of django-htmx's files only htmx 2 is used; the others would slow every start down.
    ignore_patterns = [*staticfiles.StaticFilesConfig.ignore_patterns, "ext", "htmax-*", "htmx-4*", "htmx-2.js"]
