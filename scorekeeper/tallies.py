"""A game's statistics, arranged for the templates: a block for each subject, with a row for each player."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.bleaktrick import statistics as bleaktrick
from referee.hearts import statistics as hearts
from referee.numbers import Number, exact
from referee.preference import statistics as preference
from referee.sheet import Sheet
from scorekeeper.wording import values

T = TypeVar("T")
NOTHING = "–"


class Block(NamedTuple):
    title: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]
    help: str


def _block(
    title: str, tallies: Mapping[str, T], columns: Mapping[str, Callable[[T], Number | str]], help: str = ""
) -> Block:
    rows = [(player, [values.written(cell(own)) for cell in columns.values()]) for player, own in tallies.items()]
    return Block(title, list(columns), rows, help)


def _made_of_bid(made: int, bid: int) -> str:
    return f"{made}/{bid}" if bid else NOTHING


def _at_level(level: int) -> Callable[[preference.Tally], str]:
    return lambda own: _made_of_bid(own.made[level], own.bid[level])


def _preference(sheet: Sheet) -> list[Block]:
    tallies = preference.tally(sheet)
    levels = sorted(sum((own.bid for own in tallies.values()), Counter[int]()))
    return [
        _block(
            _("Contracts"),
            tallies,
            {
                **{str(level): _at_level(level) for level in levels},
                pgettext("contracts", "All"): lambda own: _made_of_bid(own.made.total(), own.bid.total()),
            },
            _("By level: 2/3 means three bid and two of them made."),
        ),
        _block(
            _("Misères"),
            tallies,
            {
                pgettext("misères", "Bid"): lambda own: own.miseres,
                pgettext("misères", "Made"): lambda own: own.miseres_made,
                pgettext("misères", "Tricks taken"): lambda own: own.misere_tricks,
            },
        ),
        _block(
            pgettext("statistics", "Whisting"),
            tallies,
            {
                pgettext("whists", "Made"): lambda own: own.whists_made,
                pgettext("whists", "Failed"): lambda own: own.whists_failed,
                pgettext("whists", "Half-whists"): lambda own: own.half_whists,
            },
            _("A whist fails when the whister writes to the mountain for missing tricks."),
        ),
        _block(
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


def _hearts(sheet: Sheet) -> list[Block]:
    tallies = hearts.tally(sheet)
    columns: dict[str, Callable[[hearts.Tally], int]] = {
        pgettext("column", "Queens"): lambda own: own.queens,
        pgettext("column", "Moons"): lambda own: own.moons,
        pgettext("column", "Clean rounds"): lambda own: own.clean_rounds,
    }
    if any(own.suns for own in tallies.values()):
        columns[pgettext("column", "Suns")] = lambda own: own.suns
    if any(own.jacks for own in tallies.values()):
        columns[pgettext("column", "Jacks")] = lambda own: own.jacks
    help = _("A round is clean for a player who takes no heart and no queen, unless somebody shoots the moon.")
    return [_block(_("Rounds"), tallies, columns, help)]


def _bleaktrick(sheet: Sheet) -> list[Block]:
    return [
        _block(
            _("Rounds"),
            bleaktrick.tally(sheet),
            {
                pgettext("column", "Bleak cards"): lambda own: own.bleak_cards,
                pgettext("column", "Points in those rounds"): lambda own: own.bleak_points,
                pgettext("column", "Tricks"): lambda own: own.tricks,
            },
            _("The bleak card counts for whoever holds it at the end of a round."),
        )
    ]


_BLOCKS = {"preference": _preference, "hearts": _hearts, "bleaktrick": _bleaktrick}


def blocks(sheet: Sheet) -> list[Block]:
    return _BLOCKS[sheet.table.game](sheet)
