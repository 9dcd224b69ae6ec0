"""The rules of Bleaktrick."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from referee.bleaktrick.rules import TRICKS_IN_A_ROUND, VALUES
from referee.bleaktrick.table import BleaktrickTable
from referee.cards import ACE
from scorekeeper.games.bleaktrick.wording import deck_words
from scorekeeper.rulebook.parts import (
    Chapter,
    Grid,
    Options,
    Part,
    Rule,
    Source,
    example,
    example_names,
    infractions,
    row,
    rule,
)
from scorekeeper.wording import fill, values

PUBLISHER, OURS = Source.PUBLISHER, Source.OURS

# Each trick of the example: the winner's seat, and the card.
_TRICKS = ((0, 10), (1, 7), (2, 9), (0, 8), (2, 5), (1, 10), (2, 3), (0, 6), (1, 9), (0, 9), (1, 8))


def chapters(table: BleaktrickTable) -> Iterator[Chapter]:
    option = Options(table)
    yield Chapter("play", pgettext("of the cards", "Play"), list(_play(table)))
    yield Chapter("bleak-card", _("The bleak card"), list(_bleak_card(table, option)))
    yield Chapter("scoring", _("Scoring"), list(_scoring(table, option)))
    yield Chapter("end", _("The end"), list(_end(table, option)))
    if (penalties := infractions(table, OURS, {})).parts:
        yield penalties


def _scoring(table: BleaktrickTable, option: Options) -> Iterator[Part]:
    yield rule(
        PUBLISHER,
        _("After a round, add up your pile; low cards are worth most. The bleak card’s owner scores it as a minus."),
    )
    yield rule(OURS, _("The minus covers the owner’s whole pile. With no bleak card, every pile is a plus."))
    yield points_table(table, option)
    yield rule(OURS, _("The publisher gives no points table, so the default one is our own. Any game can change it."))
    yield example(table, {"type": "round", "tricks": example_tricks(table)})


def points_table(table: BleaktrickTable, option: Options) -> Grid:
    cards = [values.rank(ACE if value == 1 else value) for value in VALUES]
    points = row(_("Points"), map(table.rules.points, VALUES))
    return Grid(_("Points table"), [_("Card"), *cards], [points], OURS, "card_points" in option.house)


def example_tricks(table: BleaktrickTable) -> list[tuple[str, int]]:
    names = example_names()
    return [(names[seat], value) for seat, value in _TRICKS[: TRICKS_IN_A_ROUND[len(table.seats)]]]


def _bleak_card(table: BleaktrickTable, option: Options) -> Iterator[Part]:
    yield option(
        "threshold",
        PUBLISHER,
        _(
            "Each round the threshold starts at {threshold}. Win a trick with a card no higher than the threshold, "
            "and you own the bleak card: that card is now the bleak card, and its value the threshold."
        ),
        threshold=table.rules.threshold,
    )
    yield rule(PUBLISHER, _("If you own it already, winning with a lower card changes nothing."))


def swap_words(table: BleaktrickTable) -> str:
    count = len(table.seats)
    words = [
        _("Everyone swaps one card, face down, with each neighbor."),
        _("Then everyone discards one.") if count == 3 else "",
        fill(_("A round has {tricks:tricks}."), tricks=TRICKS_IN_A_ROUND[count]),
    ]
    return " ".join(filter(None, words))


def _play(table: BleaktrickTable) -> Iterator[Part]:
    yield Rule("", [deck_words(len(table.seats))], PUBLISHER)
    yield rule(OURS, _("The ace is the lowest card, a one."))
    yield Rule("", [swap_words(table)], PUBLISHER)
    yield rule(
        PUBLISHER,
        _(
            "You must follow suit if you can; if not, any card will do. There are no trumps. The highest card of the "
            "suit led takes the trick, and its player leads next."
        ),
    )
    yield rule(PUBLISHER, _("The first lead is the dealer’s. Of each trick, only the winning card goes to your pile."))
    yield next_round()


def next_round() -> Rule:
    return rule(
        PUBLISHER,
        _(
            "Whoever takes the last trick deals the following round. "
            "The bleak card’s owner may then peek at two of the cards left aside."
        ),
    )


def endings(table: BleaktrickTable, option: Options) -> Iterator[Rule]:
    rules = table.rules
    if rules.rounds:
        yield option("rounds", PUBLISHER, _("The highest score after {count:rounds} wins."), count=rules.rounds)
    if rules.target:
        words = _("When anyone has {target} or more after a round, the highest score wins.")
        yield option("target", PUBLISHER, words, target=rules.target)


def _end(table: BleaktrickTable, option: Options) -> Iterator[Part]:
    yield from endings(table, option)
    yield rule(OURS, _("Unless you agree otherwise, play one round for each player. Equal scores share the win."))


TERMS = (
    (
        pgettext_lazy("glossary", "Bleak card"),
        gettext_lazy("In Bleaktrick, the card that turns its owner’s pile into a minus."),
    ),
    (pgettext_lazy("glossary", "Pile"), gettext_lazy("In Bleaktrick, the cards with which a player has won tricks.")),
    (
        pgettext_lazy("glossary", "Threshold"),
        gettext_lazy("In Bleaktrick, the highest value that can become the bleak card."),
    ),
)
