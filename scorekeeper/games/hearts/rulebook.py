"""The rules of Hearts."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from referee.hearts.rules import QUEEN_OF_SPADES, QUEEN_POINTS
from referee.hearts.table import HeartsTable
from referee.hearts.taken import named_cards
from scorekeeper.games.hearts.wording import PASSES, layout_words, moon_words, worth_words
from scorekeeper.games.kind import kind_of
from scorekeeper.rulebook.parts import (
    Chapter,
    Example,
    Options,
    Part,
    Rule,
    Source,
    example,
    example_names,
    infractions,
    rule,
)
from scorekeeper.wording import fill

RULEBOOK, CUSTOM, OURS = Source.RULEBOOK, Source.CUSTOM, Source.OURS

# By the number of players: who says so of the deck, and of the passes.
_SOURCES = {2: (RULEBOOK, OURS), 3: (RULEBOOK, CUSTOM), 4: (RULEBOOK, RULEBOOK), 5: (CUSTOM, OURS), 6: (CUSTOM, OURS)}
_FORBIDDEN_BY_THE_BOOK = ("early-heart", "wrong-first-lead", "looked-at-pass")


def as_seated(table: HeartsTable) -> HeartsTable:
    """After a join or a leave, the deck, the passes and the sun are those of the new number of players."""
    return replace(table, rules=table.rules_in_force, first_count=len(table.seats))


def chapters(table: HeartsTable) -> Iterator[Chapter]:
    table = as_seated(table)
    option = Options(table)
    yield Chapter("scoring", _("Scoring"), list(_scoring(table, option)))
    yield Chapter("deal", _("Dealing and passing"), list(_deal(table, option)))
    yield Chapter("play", pgettext("of the cards", "Play"), list(_play(option)))
    yield Chapter("end", _("The end"), list(_end(table, option)))
    yield infractions(table, CUSTOM, dict.fromkeys(_FORBIDDEN_BY_THE_BOOK, RULEBOOK))


def _scoring(table: HeartsTable, option: Options) -> Iterator[Part]:
    rules, layout = table.rules, table.layout
    usual = rules.variant == "standard" and rules.queen_points == QUEEN_POINTS
    title = "" if rules.variant == "standard" else option("variant", CUSTOM).title
    yield Rule(title, [worth_words(layout)], RULEBOOK if usual else CUSTOM, house=not usual)
    if rules.variant == "standard":
        yield replace(rule(CUSTOM, kind_of(table).options["variant"].help), unused=True)
    yield replace(option("moon", RULEBOOK if rules.moon == "add" else CUSTOM), lines=moon_words(rules, layout))
    sun = option("sun", CUSTOM, _("Take every trick, and this is scored instead of the moon, in the same way."))
    yield replace(sun, unused=rules.moon == "none")
    yield option(
        "jack_of_diamonds",
        RULEBOOK if rules.jack_of_diamonds in (0, -11) else CUSTOM,
        _("A bonus for its taker, also when somebody else shoots the moon. A moon counts without it."),
    )
    yield option("no_trick_bonus", CUSTOM)
    yield example_round(table)


def example_round(table: HeartsTable) -> Example:
    """The first takes the spades and two hearts, the second the rest."""
    layout, (first, second, *_others) = table.layout, example_names()
    takers = {card: first if place < len(layout.spades) + 2 else second for place, card in enumerate(layout.worths)}
    points = {name: sum(layout.worths[card] for card in takers if takers[card] == name) for name in (first, second)}
    cards = {name: [card for card in named_cards(layout) if takers[card] == name] for name in (first, second)}
    return example(table, {"type": "round", "points": points, "cards": cards, "jack": second})


def _deal(table: HeartsTable, option: Options) -> Iterator[Part]:
    count = len(table.seats)
    deck, own_deck = _SOURCES[count][0], "removed" in option.house
    words = fill(_("With {count:players}: {layout}"), count=count, layout=layout_words(table.layout))
    yield Rule("", [words], CUSTOM if own_deck else deck, own_deck)
    yield from passing(table, option)
    yield rule(
        OURS,
        _(
            "A player may join, starting with the highest total at the table, or leave, keeping the total but with no "
            "chance to win. The deck and the passes are then those of the new number of players, from the start of "
            "the cycle."
        ),
    )
    yield rule(RULEBOOK, _("The deal goes clockwise."))


def passing(table: HeartsTable, option: Options) -> Iterator[Rule]:
    passes, own = table.layout.passes, "passes" in option.house
    source = CUSTOM if own else _SOURCES[len(table.seats)][1]
    if set(passes) == {"none"}:
        yield Rule("", [f"{PASSES['none']}."], source, own)
        return
    yield rule(RULEBOOK, _("Before play, pass three cards face down, and only then look at the three that you get."))
    cycle = " → ".join(PASSES[way].lower() for way in passes)
    yield Rule("", [fill(_("The pass changes each round, then starts over: {passes}."), passes=cycle)], source, own)


def _play(option: Options) -> Iterator[Part]:
    yield rule(
        RULEBOOK,
        _(
            "You must follow suit if you can; if not, any card will do. There are no trumps. The highest card of the "
            "suit led takes the trick, and its player leads next."
        ),
    )
    yield rule(
        RULEBOOK,
        _(
            "You may lead a heart once hearts are broken, that is, one has fallen in a trick, or when you have "
            "nothing else. With only hearts and the {queen} before then, lead the queen."
        ),
        queen=QUEEN_OF_SPADES,
    )
    yield option("first_trick_ban", CUSTOM)
    yield option("queen_breaks_hearts", CUSTOM)


def the_end(table: HeartsTable, option: Options) -> Rule:
    rules = table.rules
    if rules.rounds:
        return option("rounds", CUSTOM, _("The lowest score after {count:rounds} wins."), count=rules.rounds)
    words = _("When anyone has {target} or more after a round, the lowest score wins.")
    return option("target", RULEBOOK, words, target=rules.target)


def _end(table: HeartsTable, option: Options) -> Iterator[Part]:
    yield the_end(table, option)
    yield option("tie", CUSTOM)
    yield option("exact_target_halves", CUSTOM)
    yield option("partners", CUSTOM)


TERMS = (
    (pgettext_lazy("glossary", "Moon"), gettext_lazy("In Hearts, taking all the hearts and the queen of spades.")),
    (pgettext_lazy("glossary", "Sun"), gettext_lazy("In Hearts, taking every trick.")),
)
