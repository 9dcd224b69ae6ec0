"""The `scorekeeper` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import io
import os
import sqlite3
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NamedTuple

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.games.kind import KINDS


class Command(NamedTuple):
    module: str
    help: object  # a lazy text
    needs_database: bool = False


COMMANDS = {
    "serve": Command("scorekeeper.cli.serve", gettext_lazy("Run the app."), needs_database=True),
    "score": Command("scorekeeper.cli.score", gettext_lazy("Score game records, groups and tournaments.")),
    "pdf": Command("scorekeeper.cli.pdf", gettext_lazy("Print a game record or a tournament’s protocol as a PDF.")),
    "check": Command(
        "scorekeeper.cli.check", gettext_lazy("Replay a deal card by card and find the first illegal card.")
    ),
    "seat": Command("scorekeeper.cli.seat", gettext_lazy("Plan who sits where, with as few repeats as can be found.")),
    "import": Command(
        "scorekeeper.cli.importing",
        gettext_lazy("Store games, groups and tournaments, and print their links."),
        needs_database=True,
    ),
    "export": Command(
        "scorekeeper.cli.exporting",
        gettext_lazy("Print every stored game, group and tournament as JSON Lines."),
        needs_database=True,
    ),
    "links": Command(
        "scorekeeper.cli.links",
        gettext_lazy("List every stored game, group and tournament with its links."),
        needs_database=True,
    ),
    "restore": Command(
        "scorekeeper.cli.restore", gettext_lazy("Replace the database with a backup."), needs_database=True
    ),
    "build-app": Command("scorekeeper.cli.build_app", gettext_lazy("Write the app for phones as static files.")),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command = COMMANDS.get(words[0]) if words else None
    try:
        _set_up_django(database=bool(command and command.needs_database))
        arguments = _parser(words[0] if words else "").parse_args(words)
        with translation.override(arguments.language):
            return int(arguments.run(arguments))
    except BrokenPipeError:  # such as `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except (OSError, DatabaseError, sqlite3.Error, ImproperlyConfigured) as error:
        print(f"scorekeeper: {error}", file=sys.stderr)
        return 1


def _set_up_django(database: bool) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = os.environ.get("DJANGO_SETTINGS_MODULE") or "scorekeeper.settings"
    if not database:
        # These commands sign and store nothing, so they need no data folder and no database driver.
        os.environ.setdefault("SCOREKEEPER_SECRET_KEY", "unused")
        os.environ.pop("DATABASE_URL", None)
    django.setup()


def _parser(chosen: str) -> argparse.ArgumentParser:
    about = _("The score sheet and referee for games with real cards.")
    parser = argparse.ArgumentParser("scorekeeper", description=about)
    parser.add_argument("--version", action="version", version=version("scorekeeper"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    of_games = {name: Command(*about) for kind in KINDS.values() for name, about in kind.commands.items()}
    for name, command in (COMMANDS | of_games).items():
        subparser = commands.add_parser(name, help=str(command.help), description=str(command.help))
        subparser.add_argument("--language", choices=["en", "ru"], default="en", help=_("the language of the output"))
        if name == chosen:
            module = import_module(command.module)
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser
