"""Hearts for somebody who has never played it."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from referee.cards import Card, Suit, read_cards
from referee.hearts.rules import Layout
from referee.hearts.table import HeartsTable
from referee.tricks import taker
from scorekeeper.games.hearts.rulebook import as_seated, example_round, passing, the_end
from scorekeeper.games.hearts.wording import layout_words, moon_words, worth_words
from scorekeeper.rulebook.parts import Chapter, Options, Part, Rule, Source
from scorekeeper.rulebook.teaching import line, steps, trick

_FOLLOWING = read_cards("9C KC 7C JC 8C")


def lesson(table: HeartsTable) -> Iterator[Chapter]:
    table = as_seated(table)
    return steps(
        (
            _("The goal"),
            [line(_("Points are bad: the lowest score wins. Try not to take the cards that cost points."))],
        ),
        (_("The cards and the deal"), _deal(table)),
        (_("A trick"), _trick(table)),
        (_("Scoring"), _scoring(table)),
        (_("The end"), _end(table)),
    )


def _deal(table: HeartsTable) -> Iterator[Part]:
    dealing = _("Aces are high. Take turns to deal.")
    yield Rule("", [f"{layout_words(table.layout)} {dealing}"])
    yield Rule("", [" ".join(words for rule in passing(table, Options(table)) for words in rule.lines)])


def _trick(table: HeartsTable) -> Iterator[Part]:
    yield line(
        _(
            "Whoever holds the {card} plays it: that is the lead. Clockwise, everyone adds one card, of the same suit "
            "if they have it. The highest card of that suit takes these cards, a trick, and its player leads next."
        ),
        card=table.layout.first_lead,
    )
    cards = _example_trick(table.layout)
    words = _("Later on, {last} cannot follow suit and throws the {thrown}. {taker} takes the trick, points and all.")
    yield trick(cards, taker(cards), words)
    yield line(_("Do not lead a heart until one has been played, unless you hold nothing else."))
    if table.rules.queen_breaks_hearts:
        yield line(_("Hearts may be led once the Q♠ has been played."))
    if table.rules.first_trick_ban:
        yield line(_("No card that costs points on the first trick, unless the hand holds nothing else."))


def _example_trick(layout: Layout) -> list[Card]:
    """Clubs and then a heart, as far as the table's own deck allows."""
    heart = max(card for card in layout.deck if card.suit is Suit.HEARTS)
    others = sorted(set(layout.deck) - {heart}, key=lambda card: (card.suit is not Suit.CLUBS, card))
    cards = dict.fromkeys(card for card in (*_FOLLOWING, *others) if card in others)
    return [*list(cards)[: layout.players - 1], heart]


def _scoring(table: HeartsTable) -> Iterator[Part]:
    rules, over = table.rules, _("When the hands are empty, the round is over: look through the tricks that you took.")
    yield Rule("", [f"{over} {worth_words(table.layout)}"])
    if rules.jack_of_diamonds:
        yield line(_("The J♦ is worth taking: it scores {points}."), points=rules.jack_of_diamonds)
    if rules.no_trick_bonus:
        yield line(_("A round in which you take no trick scores {points}."), points=rules.no_trick_bonus)
    yield example_round(table)
    if rules.moon != "none":
        yield Rule(_("Shooting the moon"), moon_words(rules, table.layout))
        if rules.sun:
            yield line(_("Take every trick as well, and it is {points} instead."), points=rules.sun)


def _end(table: HeartsTable) -> Iterator[Part]:
    option = Options(table)
    yield replace(the_end(table, option), title="")
    if table.rules.tie == "play-on":
        yield line(_("If the lowest scores are equal, play on."))
    yield option("exact_target_halves", Source.CUSTOM)
    yield option("partners", Source.CUSTOM)
