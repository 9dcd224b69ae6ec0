"""`scorekeeper restore`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from scorekeeper.cli import to_postgresql
from scorekeeper.cli.database import prepare_database
from scorekeeper.hosting import backups, holdings, sqlite_file
from scorekeeper.hosting.paths import alone_in, is_served
from scorekeeper.wording import fill


class Refused(Exception):
    """Its text is for the user."""


def add_arguments(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("file", metavar="FILE", nargs="?", type=Path, help=_("by default the backup that holds all"))
    either.add_argument("--list", action="store_true", help=_("only show what each backup holds"))


def run(arguments: Namespace) -> int:
    file = backups.database_file()
    try:
        if file is None:
            _fill_postgresql(arguments.file)
        elif arguments.list:
            _list(file)
        else:
            with alone_in(settings.DATA_FOLDER):
                _restore(file, arguments.file)
    except Refused as refusal:
        sys.stdout.flush()
        print(refusal, file=sys.stderr)
        return 1
    return 0


def _restore(file: Path, chosen: Path | None) -> None:
    _check_stopped()
    copy = chosen or _fullest(file, _list(file))
    _check_sound(copy)
    aside = backups.restore(file, copy)
    print(fill(_("Restored from {file}."), file=copy))
    print(_contents(file))
    if aside:
        print(fill(_("The former database is kept as {file}."), file=aside))


def _fill_postgresql(chosen: Path | None) -> None:
    if chosen is None:
        raise Refused(_("On PostgreSQL, name a SQLite file to move in. For a dump, use pg_restore."))
    _check_stopped()
    _check_sound(chosen)
    prepare_database()
    if not to_postgresql.is_empty():
        raise Refused(_("The PostgreSQL database is not empty, so nothing was moved into it."))
    to_postgresql.load(chosen)
    print(fill(_("Restored from {file}."), file=chosen))
    print(_contents(chosen))


def _check_stopped() -> None:
    if settings.DATA_FOLDER.exists() and is_served(settings.DATA_FOLDER):
        raise Refused(_("The server is running. Stop it first."))


def _check_sound(copy: Path) -> None:
    if fault := sqlite_file.damage(copy):
        raise Refused(fill(_("{file} is damaged: {fault}. Nothing was written to it."), file=copy, fault=fault))
    if not sqlite_file.is_ours(copy):
        raise Refused(fill(_("{file} is not a Scorekeeper database."), file=copy))


def _list(file: Path) -> list[Path]:
    """Print what the database and each of its copies hold. Returns the sound ones."""
    sound = []
    for listed in filter(Path.exists, [file, *backups.newest_first(file), *backups.replaced_files(file)]):
        if fault := sqlite_file.damage(listed):
            about = fill(_("Damaged: {fault}."), fault=fault)
        else:
            about = _contents(listed)
            sound.append(listed)
        print(f"{listed}\n    {about}")
    return sound


def _contents(file: Path) -> str:
    held = holdings.of(file)
    words = _("Games: {games}. Entries: {entries}. Groups: {companies}. Money lines: {money_lines}.")
    played = fill(_("Last played: {time} UTC."), time=held.last_played) if held.last_played else ""
    return f"{fill(words, **held._asdict())} {played}".strip()


def _fullest(file: Path, sound: list[Path]) -> Path:
    copies = [copy for copy in sound if copy != file]
    if not copies:
        raise Refused(fill(_("There is no usable backup in {folder}."), folder=backups.folder_of(file)))
    for copy in sorted(copies, key=lambda copy: holdings.of(copy).changes, reverse=True):
        if all(holdings.has_all_of(copy, other) for other in sound if other != copy):
            return copy
    raise Refused(
        _("Each backup lacks something that another of these files holds. Name one: scorekeeper restore FILE")
    )
