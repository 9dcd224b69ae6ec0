"""The statistics of one game, or of many."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from referee.hearts import statistics
from referee.results import Counts, counts_of, tallies_of
from referee.sheet import Sheet
from scorekeeper.scoreboard.statistics import Block, block

RECORD_COUNTS = {"moons": gettext_lazy("Most moons"), "queens": gettext_lazy("Most queens taken")}


def counts(sheet: Sheet) -> dict[str, Counts]:
    return counts_of(statistics.tally(sheet))


def career(counts: Mapping[str, Counts]) -> list[Block]:
    return _blocks(tallies_of(statistics.Tally, counts))


def blocks(sheet: Sheet) -> list[Block]:
    return _blocks(statistics.tally(sheet))


def _blocks(tallies: Mapping[str, statistics.Tally]) -> list[Block]:
    columns: dict[str, Callable[[statistics.Tally], int]] = {
        pgettext("column", "Queens"): lambda own: own.queens,
        pgettext("column", "Moons"): lambda own: own.moons,
        pgettext("column", "Clean rounds"): lambda own: own.clean_rounds,
    }
    if any(own.suns for own in tallies.values()):
        columns[pgettext("column", "Suns")] = lambda own: own.suns
    if any(own.jacks for own in tallies.values()):
        columns[pgettext("column", "Jacks")] = lambda own: own.jacks
    help = _("A round is clean for a player who takes no heart and no queen, unless somebody shoots the moon.")
    return [block(_("Rounds"), tallies, columns, help)]
