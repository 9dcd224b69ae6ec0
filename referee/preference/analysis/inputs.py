"""What is asked about a deal. Seats are 0 to 2 from first hand, who leads."""

from collections.abc import Iterable
from enum import auto
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from referee.cards import Card, Hand, read_cards
from referee.preference.analysis.prices import Prices
from referee.preference.bids import CONTRACTS, MISERE, SIX_SPADES, TRICKS, AnyBid, Bid
from referee.preference.pasted import read_deal
from referee.preference.position import DECK, Seat, Unplayable
from referee.preference.rules import Rules
from referee.reasons import Code, Format, Impossible, Invalid, located
from referee.schema import Model, length, read_whole, whole
from referee.tricks import check_cards

TALON = 2
TWELVE = TRICKS + TALON
USUAL_LAYOUTS = 400
MOST_LAYOUTS = 10_000

Cards = tuple[Card, ...]


class Unfit(Code):
    DECLARERS_COUNT = auto()
    DEFENDERS_COUNT = auto()
    TALON_COUNT = auto()
    DISCARD_COUNT = auto()
    TALON_NOT_HELD = auto()
    DISCARD_NOT_HELD = auto()
    BELOW_THE_BID = auto()


class Choice(NamedTuple):
    """What a declarer decides with twelve cards in his hand."""

    discard: Cards
    contract: Bid


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))


def without(cards: Iterable[Card], gone: Cards) -> Cards:
    return tuple(card for card in cards if card not in gone)


class Inquiry(Model):
    """What a review and the odds both need to know."""

    declarer: Seat
    contract: AnyBid | None = None
    discard: Hand | None = None
    at_least: AnyBid | None = None  # the winning bid
    rules: Rules = Field(default_factory=Rules)
    players: Annotated[int, whole(2, 5)] = 3
    factor: Annotated[int, whole(1, 32)] = 1  # for blind play and a bomb

    @property
    def twelve(self) -> Cards:
        raise NotImplementedError

    @property
    def own(self) -> Choice | None:
        return Choice(in_order(self.discard), self.contract) if self.discard and self.contract else None

    @property
    def winning_bid(self) -> Bid:
        return self.at_least or (MISERE if self.contract == MISERE else SIX_SPADES)

    @property
    def contracts(self) -> tuple[Bid, ...]:
        """Those open to the declarer. A misère is bid before the talon is seen, so it is all or none of them."""
        bid = self.winning_bid
        return (MISERE,) if bid.is_misere else CONTRACTS[CONTRACTS.index(Bid(bid.level, bid.strain or "S")) :]

    def prices(self) -> Prices:
        return Prices(self.rules, self.players, self.factor)

    def _check_together(self, *names: str) -> None:
        missing = [name for name in names if getattr(self, name) is None]
        if 0 < len(missing) < len(names):
            raise Invalid(Format.MISSING(name=missing[0]))

    def _check_choice(self) -> None:
        if self.discard is not None:
            with located(key="discard"):
                check_cards(self.discard, DECK)
                if len(self.discard) != TALON:
                    raise Impossible(Unfit.DISCARD_COUNT(count=len(self.discard)))
                if strangers := without(self.discard, self.twelve):
                    raise Impossible(Unfit.DISCARD_NOT_HELD(card=strangers[0]))
        if self.contract and not self.contract.is_misere and not self.contract.strain:
            raise Impossible(Unplayable.NO_SUIT(bid=self.contract), key="contract")
        if self.contract and self.contract not in self.contracts:
            raise Impossible(Unfit.BELOW_THE_BID(contract=self.contract, bid=self.winning_bid), key="contract")


class WholeDeal(Inquiry):
    """The input of a review."""

    hands: Annotated[tuple[Hand, ...], length(3, 3)]
    talon: Hand = ()
    taken: Annotated[int, whole(0, TRICKS)] | None = None

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """`hands` may be one text: the whole deal as it was pasted."""
        if not isinstance(data.get("hands"), str):
            return data
        if "declarer" not in data:
            raise Invalid(Format.MISSING(name="declarer"))
        with located(key="declarer"):
            declarer = read_whole(data["declarer"], 0, 2)
        with located(key="hands"):
            hands, _trick, _north, discard = read_deal(data["hands"], declarer=declarer)
        with located(key="talon"):
            talon = read_cards(data.get("talon", ()))
        pasted = {"discard": discard} if discard and "contract" in data else {}
        return pasted | data | {"hands": hands if talon and not discard else with_the_rest(hands, declarer)}

    @property
    def twelve(self) -> Cards:
        return in_order({*self.hands[self.declarer], *self.talon})

    @property
    def defenders(self) -> tuple[Cards, Cards]:
        """From the declarer's left."""
        return self.hands[(self.declarer + 1) % 3], self.hands[(self.declarer + 2) % 3]

    @model_validator(mode="after")
    def _possible(self) -> Self:
        held = self.hands[self.declarer]
        has_talon = len(held) == TWELVE
        check_cards([card for cards in (*self.hands, () if has_talon else self.talon) for card in cards], DECK)
        check_cards(self.talon, DECK)
        if len(held) not in (TRICKS, TWELVE):
            raise Impossible(Unfit.DECLARERS_COUNT(count=len(held)))
        for seat, hand in enumerate(self.hands):
            if seat != self.declarer and len(hand) != TRICKS:
                raise Impossible(Unfit.DEFENDERS_COUNT(hand=seat + 1, count=len(hand)))
        if len(self.talon) != TALON and (self.talon or not has_talon):
            raise Impossible(Unfit.TALON_COUNT(count=len(self.talon)))
        if has_talon and (strangers := without(self.talon, held)):
            raise Impossible(Unfit.TALON_NOT_HELD(card=strangers[0]))
        self._check_choice()
        self._check_together("contract", "discard", *["taken"] * (self.taken is not None))
        return self


def with_the_rest(hands: tuple[Cards, ...], declarer: int) -> tuple[Cards, ...]:
    """The two cards that three full hands leave were the declarer's, as his talon or as his discard."""
    if any(len(hand) != TRICKS for hand in hands):
        return hands
    rest = without(DECK, sum(hands, ()))
    return tuple(hand + rest if seat == declarer else hand for seat, hand in enumerate(hands))


class OneHand(Inquiry):
    """The input of the odds: twelve cards, or ten with their discard and contract."""

    hand: Hand
    layouts: Annotated[int, whole(1, MOST_LAYOUTS)] = USUAL_LAYOUTS
    seed: Annotated[int, whole(0, 1_000_000)] = 0

    @property
    def has_discarded(self) -> bool:
        return len(self.hand) == TRICKS

    @property
    def twelve(self) -> Cards:
        return in_order((*self.hand, *(self.discard or ())) if self.has_discarded else self.hand)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        check_cards(self.twelve, DECK)
        if len(self.hand) not in (TRICKS, TWELVE):
            raise Impossible(Unfit.DECLARERS_COUNT(count=len(self.hand)))
        self._check_choice()
        if self.has_discarded and self.discard is None:
            raise Invalid(Format.MISSING(name="discard"))
        self._check_together("contract", "discard")
        return self
