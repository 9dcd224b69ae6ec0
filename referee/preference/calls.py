"""What a player can say in the bidding, and how it is written in an address."""

from dataclasses import dataclass, replace
from typing import Literal

from referee.preference.bids import CONTRACTS, MISERE, Bid
from referee.reasons import Format, Invalid


@dataclass(frozen=True, slots=True)
class Call:
    """A pass, "here", or a bid. Its text is safe in a URL: `pass`, `7NT`, `misere-no-talon`, `6S-blind`."""

    kind: Literal["pass", "here", "bid"]
    bid: Bid | None = None
    blind: bool = False
    no_talon: bool = False

    def __str__(self) -> str:
        return f"{self.bid or self.kind}{'-blind' * self.blind}{'-no-talon' * self.no_talon}"

    @property
    def is_misere(self) -> bool:
        return self.bid == MISERE

    @property
    def level(self) -> int:
        """The tricks promised; none for a pass, "here" or misère."""
        return self.bid.level if self.bid else 0


def bid_call(bid: Bid, *, blind: bool = False) -> Call:
    return Call("bid", bid, blind)


PASS = Call("pass")
HERE = Call("here")
BLIND_PASS = Call("pass", blind=True)
BLIND_HERE = Call("here", blind=True)
BLIND_MISERE = bid_call(MISERE, blind=True)
MISERE_NO_TALON = Call("bid", MISERE, no_talon=True)
# One rung for all five strains: it is only ever an answer to misère, and the strain comes with the contract.
NINE_NO_TALON = Call("bid", Bid(9), no_talon=True)

LADDER = (
    *(bid_call(bid) for bid in CONTRACTS if bid.level < 9),
    bid_call(MISERE),
    *(bid_call(bid) for bid in CONTRACTS if bid.level == 9),
    MISERE_NO_TALON,
    NINE_NO_TALON,
    *(bid_call(bid) for bid in CONTRACTS if bid.level == 10),
)
BLIND_LADDER = tuple(replace(call, blind=True) for call in LADDER if not call.no_talon)
CALLS = (PASS, HERE, *LADDER, BLIND_PASS, BLIND_HERE, *BLIND_LADDER)

_BY_TEXT = {str(call).lower(): call for call in CALLS}


def read_call(value: object) -> Call:
    call = _BY_TEXT.get(str(value).strip().lower())
    if call is None:
        raise Invalid(Format.NOT_A_BID(value=value))
    return call


def write_calls(calls: tuple[Call, ...]) -> str:
    return ".".join(map(str, calls))
