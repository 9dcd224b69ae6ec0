"""Words for open hands and the solver."""

from collections.abc import Mapping

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.preference.bids import Bid
from referee.preference.pasted import Unreadable
from referee.preference.position import Unplayable
from referee.preference.solver import Limit
from referee.reasons import Code
from scorekeeper.wording import Words, fill

REASONS: Mapping[Code, Words] = {
    Unplayable.NO_SUIT: _("The contract {bid} names no suit. Add the trumps, or NT for no trumps."),
    Unplayable.UNEQUAL_HANDS: _("The hands are unequal. With the current trick, their lengths are {sizes}."),
    Unplayable.HAND_SIZE: _("A hand holds from 1 to 10 cards, not {count}."),
    Unplayable.ILLEGAL_CARD: _("{card} cannot be played to this trick. {duty}"),
    Unplayable.NOT_IN_HAND: _("{card} is not in the hand whose turn it is."),
    Unplayable.HANDS_EMPTY: _("{card} comes after the last trick."),
    Unplayable.TOO_MANY_TAKEN: _("The declarer cannot have taken {taken} of the tricks played so far ({played})."),
    Unreadable.HAND_COUNT: _("A deal has three hands. Give each its own line or a name. Hands found: {count}."),
    Unreadable.TOO_MANY_CARDS: _("The text has more cards than the deck. Paste one deal, without its play."),
    Unreadable.NO_SUIT: _("Some cards in {text:quoted} have no suit. Write them as ♠AK ♥10, or as AS KS 10H."),
    Unreadable.WHOSE_RANKS: _(
        "It is unclear which cards in {text:quoted} are of which suit. Write them as ♠AK ♥10, with a dash for a void."
    ),
    Unreadable.UNCLEAR_SUITS: _("A Т in {text:quoted} may be the ace or clubs. Write the suits as signs."),
    Unreadable.SMALL_CARD: _("An x may be the ten or any small card. Write the card itself."),
    Unreadable.UNKNOWN_NAME: _("{name:quoted} holds no hand in this deal. The hands are: {players}."),
    Unreadable.SEAT_TWICE: _("Two hands are given to one seat: {name:quoted}."),
    Unreadable.UNCLEAR_SEATS: _("The seats are unclear. Call the hands West, East and South, going clockwise."),
    Unreadable.MAY_BE_A_REMARK: _(
        "{value:quoted} may or may not name a card that was led. Take it out, or write the card after “Table:”."
    ),
    Unreadable.TRICK_TWICE: _("The text has other cards on the table than “trick” has. Give them in one place."),
    Unreadable.TWO_READINGS: _(
        "The text can be read in more than one way: with {one}, or with {other}. Write each suit’s sign, and 10 or A "
        "in place of T."
    ),
    Unreadable.WITH_OR_WITHOUT: _(
        "The text can be read with {cards}, or without. Write every card, the ten as 10, and a void as a dash."
    ),
    Limit.OUT_OF_TIME: _("No verdict within the limit of {seconds} s. Play a trick and ask again."),
    Limit.OUT_OF_MEMORY: _("No verdict within the memory limit (positions: {positions}). Play a trick and ask again."),
}


def fate(contract: Bid, tricks: int) -> str:
    """What becomes of the contract if the declarer takes `tricks` in the whole deal."""
    if contract.is_misere:
        return gettext("The misère is caught.") if tricks else gettext("The misère cannot be caught.")
    if tricks >= contract.level:
        return fill(gettext("The contract of {bid} is made."), bid=contract)
    return fill(
        gettext("The contract of {bid} fails: {short:undertricks}."), bid=contract, short=contract.level - tricks
    )
