"""A short game for learning to read a bullet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.preference.rules import Rules
from referee.sheet import Sheet
from referee.table import Account
from scorekeeper.games.preference.bullet.accounts import figure, running_totals
from scorekeeper.games.preference.rulebook.shared import example_options
from scorekeeper.rulebook.parts import example_names, example_sheet
from scorekeeper.wording import fill
from scorekeeper.wording.lines import Told, tell

PLAYERS = 3


class Step(NamedTuple):
    """A deal, and the sheet once it is written."""

    told: Told
    sheet: Sheet


def example_game(rules: Rules) -> Sheet:
    """A made contract, a failed one, a second figure in one pool, and an all-pass."""
    anna, boris, vera = example_names()[:PLAYERS]
    contracts = (
        (anna, "6H", {boris: "whist", vera: "whist"}, {anna: 6, boris: 3, vera: 1}),
        (boris, "7D", {vera: "whist", anna: "pass"}, {boris: 6}),
        (anna, "8C", {boris: "pass", vera: "whist"}, {anna: 8}),
    )
    return example_sheet(
        "preference",
        rules.model_dump(mode="json") | example_options(rules) | {"count_down": False},
        PLAYERS,
        *(
            {"type": "contract", "declarer": declarer, "bid": bid, "defence": defence, "tricks": tricks}
            for declarer, bid, defence, tricks in contracts
        ),
        {"type": "all-pass", "tricks": {anna: 2, boris: 3, vera: 5}},
    )


def steps(sheet: Sheet) -> list[Step]:
    return [Step(tell(line), replace(sheet, lines=sheet.lines[:count])) for count, line in enumerate(sheet.lines, 1)]


def readings(sheet: Sheet) -> Iterator[str]:
    """One cell of each kind, read aloud: the one with the most figures in it."""
    sentences = {
        Account.MOUNTAIN: _("Nearest the center is the mountain, for penalties. {player} has {last} there."),
        Account.POOL: _(
            "Next comes the pool, for games won. On paper each new total follows the last after a dot, and only the "
            "last counts: {player} would have “{run}”, which means {last}."
        ),
        Account.WHISTS: _(
            "At the edge are the whists, a cell for each opponent. {player} has {last:whists} in the cell marked "
            "“{on}”, and that opponent owes them."
        ),
    }
    runs = running_totals(sheet)
    for account, words in sentences.items():
        cell = max((cell for cell in runs if cell[1] is account), key=lambda cell: len(runs[cell]))
        yield fill(words, player=cell[0], on=cell[2], run=".".join(map(figure, runs[cell])), last=runs[cell][-1])
