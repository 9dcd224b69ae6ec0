"""A company's file as a job, and the steps that every backup takes."""

from collections.abc import Callable, Collection, Iterable

from django.utils.translation import gettext as _

from scorekeeper.company.models import Company
from scorekeeper.company.storage import copies
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.exports.parts import company_parts
from scorekeeper.exports.records import game_line
from scorekeeper.jobs.job import Progress, Queue, Steps
from scorekeeper.wording import fill

BACKUPS = Queue("backups")


def of_company(company: Company) -> Steps[list[bytes]]:
    copy = yield from copies.copy_of(company, {})
    line = yield from lines_of(copy.games)
    return (yield from files_of(company_parts(copy, line)))


def lines_of(games: Collection[GameCopy]) -> Steps[Callable[[GameCopy], str]]:
    """Writing the games out is nearly all of the work, so it is done here, one in a step."""
    lines, total = {}, len(games)
    for done, game in enumerate(games, 1):
        lines[game] = game_line(game)
        yield Progress(done, total, fill(_("Writing the games: {done} of {total}"), done=done, total=total))
    return lines.__getitem__


def files_of(parts: Iterable[str]) -> Steps[list[bytes]]:
    files = []
    for part in parts:
        files.append(part.encode())
        yield Progress(1, 1)
    return files
