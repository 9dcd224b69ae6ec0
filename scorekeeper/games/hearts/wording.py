"""Words for the postings, refusals, warnings and entries of Hearts."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from referee.entries import Entry
from referee.hearts.entries import Round
from referee.hearts.play import HeartsAllowed, HeartsDuty
from referee.hearts.rules import LAYOUTS, Layout, Rules, Unfit
from referee.hearts.scoring import Cannot, Odd, Why, queen_holder, shooter
from referee.hearts.table import HeartsTable
from referee.reasons import Code
from scorekeeper.wording import Words, fill, values

REASONS: Mapping[Code, Words] = {
    HeartsAllowed.ONLY_POINTS: gettext_lazy(
        "The hand holds only penalty cards, so {card} may go even on the first trick."
    ),
    HeartsAllowed.ONLY_HEARTS: gettext_lazy(
        "Hearts are not broken, but the hand holds nothing else, so {card} may be led."
    ),
    HeartsAllowed.HEARTS_BROKEN: gettext_lazy("Hearts are broken, so {card} may be led."),
    HeartsAllowed.FIRST_LEAD: gettext_lazy("{card} is the card that leads the first trick."),
    HeartsDuty.NO_POINTS_ON_THE_FIRST_TRICK: gettext_lazy(
        "A card that costs points may go on the first trick only from a hand that holds nothing else."
    ),
    HeartsDuty.HEARTS_NOT_BROKEN: gettext_lazy(
        "Hearts are not broken yet, so one may be led only from a hand that holds nothing else."
    ),
    HeartsDuty.FIRST_LEAD: gettext_lazy("The first trick must be led with {card}."),
    Why.HEARTS: "{hearts:hearts}",
    Why.QUEEN: gettext_lazy("the Q♠"),
    Why.QUEEN_AND_HEARTS: gettext_lazy("the Q♠ and {hearts:hearts}"),
    Why.TAKEN: gettext_lazy("the Q♠, or all the hearts"),
    Why.CARDS: gettext_lazy("{cards} for {worths:sum}"),
    Why.CARDS_AND_HEARTS: gettext_lazy("{cards} for {worths:sum}, and {hearts:hearts}"),
    Why.CALLED_OUT: gettext_lazy("as counted at the table"),
    Why.AS_WRITTEN: gettext_lazy("as written"),
    Why.HIGHEST_TOTAL: gettext_lazy("a newcomer starts with the highest total, {total}"),
    Why.NEW_LAYOUT: "{layout:layout}",
    Why.MOON_ADDED: gettext_lazy("{player} shoots the moon"),
    Why.MOON_SUBTRACTED: gettext_lazy("the moon, taken off the shooter’s score"),
    Why.SUN_ADDED: gettext_lazy("{player} shoots the sun"),
    Why.SUN_SUBTRACTED: gettext_lazy("the sun, taken off the shooter’s score"),
    Why.JACK: gettext_lazy("the J♦"),
    Why.NO_TRICKS: gettext_lazy("no tricks"),
    Why.EXACT_TARGET: gettext_lazy("landing exactly on {target} halves the score"),
    Why.REVOKE: gettext_lazy("all the round’s points, for a revoke"),
    Cannot.WRONG_TOTAL: gettext_lazy("That makes {total:points}, and a round has {due}."),
    Cannot.NOBODY_HAS_THE_QUEEN: gettext_lazy("Nobody has {worth} or more, but somebody must have taken the Q♠."),
    Cannot.QUEEN_WITH_TOO_FEW: gettext_lazy("{player} has {points:points}, but the Q♠ alone is {worth}."),
    Cannot.CARDS_WITH_TOO_FEW: gettext_lazy("{player} has {points:points}, but took {cards}, which is {worth}."),
    Cannot.SUN_WITHOUT_MOON: gettext_lazy("A sun is every trick, so one player must have all the points."),
    Cannot.NO_TRICKS_BUT_CARDS: gettext_lazy("{player} has scoring cards, and so at least one trick."),
    Cannot.JACK_IN_A_SUN: gettext_lazy("In a sun the shooter takes every card, so {player} cannot have the J♦."),
    Odd.JACK_NOT_NAMED: gettext_lazy("The round does not say who took the J♦, so nobody scores it."),
    Odd.MOON_NOT_CHOSEN: gettext_lazy("The round does not say what the shooter chose, so the moon is added."),
    Odd.MOON_NOT_A_CHOICE: gettext_lazy("In this game the shooter does not choose how a moon is scored."),
    Odd.NO_CARDS_MAKE_THE_POINTS: gettext_lazy("No split of the cards gives these points. Count them again."),
    Odd.MISCOUNTED: gettext_lazy("That makes {total:points}, and a round has {due}. It is kept as written."),
    Unfit.UNEVEN_DECK: gettext_lazy("That leaves {cards:cards}, which {count:players} cannot share equally."),
    Unfit.NOTHING_TO_PLAY_WITH: gettext_lazy("Leave a club to lead, a heart, and at least {least:cards} for each."),
    Unfit.PARTNERS_NEED_FOUR: gettext_lazy("Partners need four players, not {count}."),
}

PASSES = {
    "left": gettext_lazy("Pass 3 cards left"),
    "right": gettext_lazy("Pass 3 cards right"),
    "across": gettext_lazy("Pass 3 cards across"),
    "scatter": gettext_lazy("Pass 1 card to each player"),
    "none": gettext_lazy("No passing"),
}


def headline(entry: Entry, table: HeartsTable | None) -> list[str]:
    assert isinstance(entry, Round)
    if table and (moon := shooter(entry, table.rules)):
        return [fill(_("{player} shoots the sun") if entry.sun else _("{player} shoots the moon"), player=moon)]
    # Away from its table, a round is read by the usual layout if it adds up to that.
    layouts = (
        [table.layout] if table else [usual for usual in LAYOUTS.values() if usual.points == sum(entry.points.values())]
    )
    queen = queen_holder(entry, layouts[0]) if layouts else entry.queen
    return [fill(_("Q♠: {player}"), player=queen) if queen else _("Round"), values.counts(entry.points)]


def worth_words(layout: Layout) -> str:
    """What the cards cost."""
    hearts = _("its rank (jack 11, queen 12, king 13, ace 14)") if layout.variant == "spot" else "1"
    spades = "".join(f", {values.card(card)}\u00a0=\u00a0{worth}" for card, worth in layout.spades.items())
    return fill(
        _("Penalty points: each heart = {hearts}{spades}. That makes {total} in a round."),
        hearts=hearts,
        spades=spades,
        total=layout.points,
    )


def moon_words(rules: Rules, layout: Layout) -> list[str]:
    moons = {
        "add": _("Take all the hearts and the queen, and everyone else gets {points:points} while you get none."),
        "subtract": _("Take all the hearts and the queen, and your score drops by {points}."),
        "choice": _(
            "Take all the hearts and the queen, and choose: add {points} to everyone else, "
            "or take {points} off your score."
        ),
        "subtract-if-losing": _(
            "Take all the hearts and the queen, and everyone else gets {points:points}. If that would end the game "
            "with you not lowest, before any jack is counted, your score drops by {points} instead."
        ),
        "none": _("Taking every card that costs points is scored like any other round."),
    }
    lines = [fill(moons[rules.moon], points=layout.points)]
    if len(layout.spades) > 1 and rules.moon != "none":
        lines.append(_("In Black Maria a moon needs the K♠ and the A♠ too."))
    return lines


def layout_words(layout: Layout) -> str:
    """Which cards to take out, how many each gets and which card leads."""
    if layout.removed == LAYOUTS[2].removed:
        deck = _("Take out the twos to fives.")
    else:
        deck = fill(_("Take out {cards}."), cards=layout.removed) if layout.removed else _("Use all 52 cards.")
    return f"{deck} " + fill(
        _("Each gets {count:cards}; {card} leads."), count=layout.cards_each, card=layout.first_lead
    )


NOUNS: Mapping[str, Callable[[Any], str]] = {
    "hearts": values.counted(lambda count: ngettext("{count} heart", "{count} hearts", count)),
    "layout": layout_words,
}


def next_deal_words(table: HeartsTable) -> list[str]:
    return [f"{PASSES[table.passing]}."]
