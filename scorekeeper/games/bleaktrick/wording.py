"""Words for the postings, refusals, warnings and entries of Bleaktrick."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.bleaktrick.entries import Round
from referee.bleaktrick.play import DEALT, DECK
from referee.bleaktrick.scoring import Cannot, Why
from referee.bleaktrick.table import Odd
from referee.entries import Entry
from referee.reasons import Code
from scorekeeper.wording import Words, fill, values

REASONS: Mapping[Code, Words] = {
    Why.PILE: gettext_lazy("the pile {cards} is worth {points:sum}"),
    Why.BLEAK_PILE: gettext_lazy("the pile {cards} is worth {points:sum}, negative for the bleak card"),
    Cannot.TRICKS_OR_PILES: gettext_lazy("A round needs either its tricks in order or its piles, and not both."),
    Cannot.WRONG_TRICK_COUNT: gettext_lazy("That makes {count:tricks}, and a round has {due}."),
    Cannot.TOO_MANY_OF_A_VALUE: gettext_lazy("That makes {count:cards} of the value {value}, and the deck has four."),
    Cannot.OWNER_WITHOUT_LOW_CARD: gettext_lazy(
        "{player} cannot own the bleak card: the pile has no card of {threshold} or lower."
    ),
    Cannot.LOW_CARD_WITHOUT_OWNER: gettext_lazy(
        "{player} has a card of {threshold} or lower, so somebody must own the bleak card."
    ),
    Cannot.LAST_TRICK_NOT_NAMED: gettext_lazy("Say who won the last trick."),
    Cannot.LAST_TRICK_WITHOUT_PILE: gettext_lazy("{player} has an empty pile, and so cannot have the last trick."),
    Cannot.OWNER_DISAGREES: gettext_lazy("By the tricks, the bleak card’s owner is not {player}."),
    Cannot.LAST_TRICK_DISAGREES: gettext_lazy("By the tricks, the last trick’s winner is not {player}."),
    Odd.NO_ORDER_GIVES_THE_OWNER: gettext_lazy(
        "No order of the tricks leaves the bleak card with {player}. With these piles it can only be: {owners}."
    ),
    Odd.ROUND_LEFT_UNFINISHED: gettext_lazy("The round before this one was left unfinished, and scores nothing."),
}


def headline(entry: Entry, _table: object) -> list[str]:
    assert isinstance(entry, Round)
    if entry.tricks is None:
        piles = {player: " ".join(map(str, pile)) or "—" for player, pile in (entry.piles or {}).items()}
        last = [fill(_("last trick: {player}"), player=entry.last_trick)] if entry.last_trick else []
        return [_("By piles"), values.counts(piles), *last]
    tricks = ", ".join(f"{values.written(winner)}\u00a0{value}" for winner, value in entry.tricks)
    return [_("Round in play") if entry.unfinished else _("Trick by trick"), tricks]


def deck_words(players: int) -> str:
    words = _(
        "Take out the jacks, queens and kings: the deck has {deck:cards}, ace (a one) to ten. Each gets {each}, and "
        "{unused} are set aside."
    )
    return fill(words, deck=len(DECK), each=DEALT // players, unused=len(DECK) - DEALT)
