"""`scorekeeper export`"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from scorekeeper.cli.batch import write_whole
from scorekeeper.cli.database import prepare_database
from scorekeeper.company.storage import companies
from scorekeeper.copies.backups import everything
from scorekeeper.exports.records import as_lines, compact
from scorekeeper.hosting import backups
from scorekeeper.jobs.job import run_to_end
from scorekeeper.storage import games
from scorekeeper.tournaments.storage import tournaments
from scorekeeper.wording import fill


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="FILE", default="-", help=_("the file to write; by default standard output")
    )


def run(arguments: Namespace) -> int:
    prepare_database()
    if arguments.output == "-":
        # PowerShell before 7.4 garbles anything but ASCII on its way into a file, from WSL and ssh too.
        for line in _everything():
            print(compact(json.loads(line), ascii_only=True))
        return 0
    path, database = Path(arguments.output), backups.database_file()
    if database and path.exists() and path.samefile(database):
        print(fill(_("{file} is the database itself. Name another file with -o."), file=path), file=sys.stderr)
        return 1
    try:
        write_whole(path, "".join(f"{line}\n" for line in _everything()).encode())
    except OSError as error:
        print(fill(_("Cannot write {file}: {cause}"), file=path, cause=error.strerror), file=sys.stderr)
        return 1
    return 0


def _everything() -> Iterator[str]:
    kept = list(companies.oldest_first().filter(deleted_at=None))
    events = list(tournaments.oldest_first().filter(deleted_at=None))
    return as_lines(run_to_end(everything(games.not_deleted(), kept, events)))
