"""The statistics of one game, or of many."""

from collections import Counter
from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from referee.numbers import exact
from referee.preference import statistics
from referee.results import Counts, counts_of, tallies_of
from referee.sheet import Sheet
from scorekeeper.scoreboard.statistics import NOTHING, Block, block

RECORD_COUNTS = {
    "miseres_made": gettext_lazy("Most misères made"),
    "made.10": gettext_lazy("Most tens made"),
    "clean_all_passes": gettext_lazy("Most clean all-passes"),
}


def _made_of_bid(made: int, bid: int) -> str:
    return f"{made}/{bid}" if bid else NOTHING


def _at_level(level: int) -> Callable[[statistics.Tally], str]:
    return lambda own: _made_of_bid(own.made[level], own.bid[level])


def counts(sheet: Sheet) -> dict[str, Counts]:
    return counts_of(statistics.tally(sheet))


def career(counts: Mapping[str, Counts]) -> list[Block]:
    return _blocks(tallies_of(statistics.Tally, counts))


def blocks(sheet: Sheet) -> list[Block]:
    return _blocks(statistics.tally(sheet))


def _blocks(tallies: Mapping[str, statistics.Tally]) -> list[Block]:
    levels = sorted(sum((own.bid for own in tallies.values()), Counter[int]()))
    return [
        block(
            _("Contracts"),
            tallies,
            {
                **{str(level): _at_level(level) for level in levels},
                pgettext("contracts", "All"): lambda own: _made_of_bid(own.made.total(), own.bid.total()),
            },
            _("By level: 2/3 means three bid and two of them made."),
        ),
        block(
            _("Misères"),
            tallies,
            {
                pgettext("misères", "Bid"): lambda own: own.miseres,
                pgettext("misères", "Made"): lambda own: own.miseres_made,
                pgettext("misères", "Tricks taken"): lambda own: own.misere_tricks,
            },
        ),
        block(
            pgettext("statistics", "Whisting"),
            tallies,
            {
                pgettext("whists", "Made"): lambda own: own.whists_made,
                pgettext("whists", "Failed"): lambda own: own.whists_failed,
                pgettext("whists", "Half-whists"): lambda own: own.half_whists,
            },
            _("A whist fails when the whister writes to the mountain for missing tricks."),
        ),
        block(
            _("All-passes"),
            tallies,
            {
                pgettext("all-passes", "Played"): lambda own: own.all_passes,
                pgettext("column", "Tricks"): lambda own: own.all_pass_tricks,
                pgettext("column", "Average"): lambda own: (
                    exact(own.all_pass_tricks, own.all_passes) if own.all_passes else NOTHING
                ),
                pgettext("all-passes", "Clean"): lambda own: own.clean_all_passes,
            },
            _("An all-pass is clean for a player who takes no trick."),
        ),
    ]
