"""The prices of Preference's infractions."""

from collections.abc import Iterator

from referee.numbers import exact
from referee.preference.bids import TRICKS, Bid
from referee.preference.bullet import WHISTS_PER_POINT, as_given
from referee.preference.contract import undertricks
from referee.preference.entries import Ruling
from referee.preference.reasons import Cannot, Why
from referee.preference.rules import Rules
from referee.reasons import Impossible
from referee.table import Account, Agreed, Posting

LOOK_AT_TALON = 5
FORFEIT_UNDERTRICKS = 2
# A misnamed contract may be withdrawn with this many cards of the suit, or fewer.
MISNAMED_SUIT_CARDS = 2

_FORFEITS = ("wrong-card-count", "refused-to-play")
_COMPENSATED = ("looked-at-talon", "exposed-talon", "wrong-card-count", "misdeal")


def is_forfeit(entry: Ruling) -> bool:
    """Whether a declarer loses his game by this ruling."""
    return entry.infraction in _FORFEITS and entry.bid is not None


def ends_the_deal(entry: Ruling) -> bool:
    return is_forfeit(entry) or (bool(entry.injured) and entry.infraction != "misdeal")


def score_ruling(entry: Ruling, rules: Rules, seated: int) -> Iterator[Posting]:
    """The rulebook's price; `table_price` adds whatever the table agreed on."""
    if entry.injured and entry.infraction not in _COMPENSATED:
        raise Impossible(Cannot.NOT_FOR_THIS_RULING(name="injured", infraction=entry.infraction))
    if entry.offender in entry.injured:
        raise Impossible(Cannot.INJURED_HIMSELF(player=entry.offender))
    if entry.infraction in _FORFEITS and not entry.bid:
        priced = entry.pool or entry.mountain or entry.whists
        if not (entry.injured or priced):
            raise Impossible(Cannot.BID_MISSING())

    if entry.bid and is_forfeit(entry):
        yield undertricks(entry.offender, entry.bid, FORFEIT_UNDERTRICKS, rules, Why.UNDERTRICKS)
    elif entry.infraction == "looked-at-talon" and entry.bid:
        yield undertricks(entry.offender, entry.bid, 1, rules, Why.UNDERTRICKS)
    elif entry.infraction == "looked-at-talon":
        yield Posting(entry.offender, Account.MOUNTAIN, LOOK_AT_TALON, Why.LOOKED_AT_TALON())
    for player, bid in entry.injured.items():
        yield compensation(player, entry.offender, bid, rules, seated)


def table_price(entry: Ruling) -> Iterator[Posting]:
    return as_given(entry, Agreed.PENALTY())


def compensation(injured: str, offender: str, bid: Bid, rules: Rules, seated: int) -> Posting:
    """What the injured player's game would have netted him: its pool points, less the defence's whists."""
    gain = exact(WHISTS_PER_POINT * rules.pool_worth * bid.value * (seated - 1), seated)
    whists = 0 if bid.is_misere else (TRICKS - bid.level) * rules.whist_price(bid)
    return Posting(
        injured, Account.WHISTS, gain - whists, Why.COMPENSATION(bid=bid, gain=gain, whists=whists), offender
    )
