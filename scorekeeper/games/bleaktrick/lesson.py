"""Bleaktrick for somebody who has never played it."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from referee.bleaktrick.play import Situation
from referee.bleaktrick.scoring import follow_tricks
from referee.bleaktrick.table import BleaktrickTable
from referee.cards import read_cards
from referee.tricks import taker
from scorekeeper.games.bleaktrick.rulebook import endings, example_tricks, next_round, points_table, swap_words
from scorekeeper.games.bleaktrick.wording import deck_words
from scorekeeper.rulebook.parts import Chapter, Options, Part, Rule, example, example_names
from scorekeeper.rulebook.teaching import line, steps, trick
from scorekeeper.wording import fill


def lesson(table: BleaktrickTable) -> Iterator[Chapter]:
    goal = _("The highest score wins. You score the cards that you win with, but one player’s points count as a minus.")
    ends = [replace(rule, title="") for rule in endings(table, Options(table))]
    return steps(
        (_("The goal"), [line(goal)]),
        (_("The cards and the deal"), [Rule("", [f"{deck_words(len(table.seats))} {swap_words(table)}"])]),
        (_("A trick"), _trick(table)),
        (_("Scoring"), _scoring(table)),
        (_("The end"), [next_round(), *ends]),
    )


def _trick(table: BleaktrickTable) -> Iterator[Part]:
    yield line(
        _(
            "The dealer plays any card. Clockwise, everyone adds one, of the same suit if they have it. The highest "
            "card of that suit wins this trick. The winner keeps only that card, in a pile, and plays first next time."
        )
    )
    cards = read_cards("5C 8C 10H" if len(table.seats) == 3 else "5C 8C AC 10H")
    words = _("{last} cannot follow suit, so the {thrown} cannot win. {taker} wins and keeps the {best}.")
    yield trick(cards, taker(cards, height=Situation().height), words)


def _scoring(table: BleaktrickTable) -> Iterator[Part]:
    yield line(
        _(
            "The threshold starts each round at {threshold}. Win a trick with that value or lower, and your card is "
            "the bleak card and its value the new threshold, until another player wins with one as low or lower."
        ),
        threshold=table.rules.threshold,
    )
    yield line(
        _(
            "When the hands are empty, add up your pile. "
            "Whoever has the bleak card by then scores the whole pile as a minus."
        )
    )
    yield replace(points_table(table, Options(table)), title="", source=None, house=False)
    tricks = example_tricks(table)
    worked = example(table, {"type": "round", "tricks": tricks})
    yield replace(worked, title=_("An example"), told=worked.told._replace(details=" ".join(_owners(table, tricks))))


def _owners(table: BleaktrickTable, tricks: list[tuple[str, int]]) -> Iterator[str]:
    """Each time that the bleak card changes hands."""
    seats, owner = example_names()[: len(table.seats)], None
    for count, (winner, value) in enumerate(tricks, 1):
        if follow_tricks(tricks[:count], table.rules, seats).owner != owner:
            words = _("Later {player} wins with {value} and takes it over.")
            first = _("{player} wins with {value} and gets the bleak card.")
            yield fill(words if owner else first, player=winner, value=value)
            owner = winner
