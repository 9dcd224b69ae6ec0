"""Words for the reasons that all games share."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.reasons import Format
from referee.table import Account, Agreed, Late, Posting, Seating
from scorekeeper.services.revisions import Stopped
from scorekeeper.wording import fill

REASONS = {
    Format.UNKNOWN_KEY: gettext_lazy("The key {name:quoted} is not known."),
    Format.KEY_TWICE: gettext_lazy("The key {name:quoted} is given twice."),
    Format.MISSING: gettext_lazy("{name:quoted} is missing."),
    Format.UNKNOWN_VALUE: gettext_lazy("{value:quoted} is not known; it can be: {allowed}."),
    Format.NOT_AN_OBJECT: gettext_lazy("Expected an object in curly brackets, found {value:quoted}."),
    Format.NOT_A_LIST: gettext_lazy("Expected a list in square brackets, found {value:quoted}."),
    Format.NOT_TEXT: gettext_lazy("Expected text, found {value:quoted}."),
    Format.NOT_A_FLAG: gettext_lazy("Expected true or false, found {value:quoted}."),
    Format.NOT_A_NUMBER: gettext_lazy("{value:quoted} is not a number."),
    Format.NOT_WHOLE: gettext_lazy("{value:quoted} is not a whole number."),
    Format.NOT_A_TIME: gettext_lazy("{value:quoted} is not a date and time such as 2026-03-14T19:30."),
    Format.NOT_A_CARD: gettext_lazy("{value:quoted} is not a card. Write the rank and the suit: 7S, 10H, Q♦."),
    Format.NOT_A_BID: gettext_lazy("{value:quoted} is not a contract. They run from 6S to 10NT."),
    Format.AMBIGUOUS_NUMBER: gettext_lazy("{value:quoted} could mean {one} or {other}. Write it as one of those."),
    Format.OUT_OF_RANGE: gettext_lazy("{value:quoted} is out of range; it must be from {low} to {high}."),
    Format.TOO_MANY_DECIMALS: gettext_lazy("{value:quoted} has too many decimals; the limit is {most}."),
    Format.LIST_LENGTH: gettext_lazy("The list’s length is {count}; the least is {low} and the most is {high}."),
    Format.TEXT_TOO_LONG: gettext_lazy("{value:quoted} is too long; the limit is {most} characters."),
    Format.UNPRINTABLE: gettext_lazy("The text holds a character that cannot be printed: {character}."),
    Format.EMPTY_NAME: gettext_lazy("A name is empty."),
    Format.SAME_NAME: gettext_lazy("{one:quoted} and {other:quoted} are the same name. Tell the two players apart."),
    Format.UNKNOWN_PLAYER: gettext_lazy("No player is called {player:quoted}."),
    Format.PLAYER_COUNT: gettext_lazy("This game is for {low} to {high} players, not {count}."),
    Format.TOO_MANY_ENTRIES: gettext_lazy("A game can hold {most} entries at most."),
    Format.NEWER_FORMAT: gettext_lazy("The record is in format {format}, and this version reads format {known}."),
    Agreed.ADJUSTMENT: gettext_lazy("an adjustment"),
    Agreed.PENALTY: gettext_lazy("the price that the table agreed on"),
    Seating.NOT_AT_TABLE: gettext_lazy("{player} is not at the table at this point."),
    Late.AFTER_THE_END: gettext_lazy("Played after the end of the game."),
    Stopped.GAME_GONE: gettext_lazy("The game was deleted, or its link was replaced."),
    Stopped.SHEET_MOVED_ON: gettext_lazy("The sheet has changed in the meantime. Look at it, then try again."),
    Stopped.TOO_MANY_CHANGES: gettext_lazy("A game can be changed {most} times at most. Export it and import it anew."),
}


def posting_words(posting: Posting) -> str:
    """Such as "Boris: 8 whists on Anna, 4 tricks at 2"."""
    if posting.account is Account.WHISTS:
        words = _("{player}: {amount:whists} on {on}, {reason}")
    elif posting.account is Account.POINTS:
        words = _("{player}: {amount:signed}, {reason}")
    elif posting.account is Account.POOL:
        words = _("{player}: {amount} to the pool, {reason}")
    elif posting.amount < 0:
        return fill(
            _("{player}: {amount} off the mountain, {reason}"), **posting._replace(amount=-posting.amount)._asdict()
        )
    else:
        words = _("{player}: {amount} to the mountain, {reason}")
    return fill(words, **posting._asdict())
