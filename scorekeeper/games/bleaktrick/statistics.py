"""The statistics of one game, or of many."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from referee.bleaktrick import statistics
from referee.results import Counts, counts_of, tallies_of
from referee.sheet import Sheet
from scorekeeper.scoreboard.statistics import Block, block

RECORD_COUNTS = {"bleak_cards": gettext_lazy("Most bleak cards")}


def counts(sheet: Sheet) -> dict[str, Counts]:
    return counts_of(statistics.tally(sheet))


def career(counts: Mapping[str, Counts]) -> list[Block]:
    return _blocks(tallies_of(statistics.Tally, counts))


def blocks(sheet: Sheet) -> list[Block]:
    return _blocks(statistics.tally(sheet))


def _blocks(tallies: Mapping[str, statistics.Tally]) -> list[Block]:
    return [
        block(
            _("Rounds"),
            tallies,
            {
                pgettext("column", "Bleak cards"): lambda own: own.bleak_cards,
                pgettext("column", "Points in those rounds"): lambda own: own.bleak_points,
                pgettext("column", "Tricks"): lambda own: own.tricks,
            },
            _("The bleak card counts for whoever holds it at the end of a round."),
        )
    ]
