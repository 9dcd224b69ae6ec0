"""The options of Hearts, and how the game is laid out for each number of players."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import auto
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator

from referee.cards import Card, Cards, Suit, deck, read_card, read_cards
from referee.reasons import Code, Impossible, located
from referee.rules import BaseRules
from referee.schema import Flag, Word, length, read_whole, whole
from referee.tricks import check_cards

QUEEN_OF_SPADES = read_card("QS")
JACK_OF_DIAMONDS = read_card("JD")
QUEEN_POINTS = 13
BLACK_MARIA = {read_card("KS"): 10, read_card("AS"): 7}
CARDS_PASSED = 3

Variant = Literal["standard", "black-maria", "spot"]
Pass = Literal["left", "right", "across", "scatter", "none"]


class Unfit(Code):
    PARTNERS_NEED_FOUR = auto()
    UNEVEN_DECK = auto()
    NOTHING_TO_PLAY_WITH = auto()


@dataclass(frozen=True)
class Layout:
    """The deck, what its cards cost and the cycle of passes, for one number of players."""

    players: int
    removed: tuple[Card, ...]
    passes: tuple[Pass, ...]
    variant: Variant = "standard"
    queen_points: int = QUEEN_POINTS

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return tuple(card for card in deck() if card not in self.removed)

    @property
    def cards_each(self) -> int:
        return len(self.deck) // self.players

    @property
    def first_lead(self) -> Card:
        return min(card for card in self.deck if card.suit is Suit.CLUBS)

    @cached_property
    def spades(self) -> Mapping[Card, int]:
        """The spades that cost points, the queen first."""
        worths = {QUEEN_OF_SPADES: self.queen_points} | (BLACK_MARIA if self.variant == "black-maria" else {})
        return {card: worth for card, worth in worths.items() if worth and card in self.deck}

    @cached_property
    def worths(self) -> Mapping[Card, int]:
        """Every card that costs points."""
        hearts = (card for card in self.deck if card.suit is Suit.HEARTS)
        return {**self.spades, **{card: card.rank if self.variant == "spot" else 1 for card in hearts}}

    @property
    def queen(self) -> int:
        """What the Q♠ costs; nothing if she is not in the deck."""
        return self.spades.get(QUEEN_OF_SPADES, 0)

    @property
    def hearts(self) -> int:
        return len(self.worths) - len(self.spades)

    @cached_property
    def points(self) -> int:
        return sum(self.worths.values())


LAYOUTS = {
    layout.players: layout
    for layout in (
        Layout(2, deck(2, 5), ("across", "none")),
        Layout(3, read_cards("2D"), ("left", "right", "none")),
        Layout(4, (), ("left", "right", "across", "none")),
        Layout(5, read_cards("2C 2D"), ("left", "right", "none")),
        Layout(6, read_cards("2C 3C 2D 3D"), ("left", "right", "across", "none")),
    )
}

_Bonus = BeforeValidator(lambda value: read_whole(value, -100, 100))


class Rules(BaseRules):
    later_options = frozenset({"variant", "queen_points", "removed", "passes"})

    target: Annotated[int, whole(1, 10_000)] = 100
    rounds: Annotated[int, whole(1, 1000)] | None = None
    tie: Annotated[Literal["shared", "play-on"], Word] = "shared"
    exact_target_halves: Flag = False
    partners: Flag = False
    variant: Annotated[Variant, Word] = "standard"
    queen_points: Annotated[int, whole(0, 100)] = QUEEN_POINTS
    moon: Annotated[Literal["add", "subtract", "choice", "subtract-if-losing", "none"], Word] = "add"
    sun: Annotated[int, whole(0, 1000)] | None = None
    jack_of_diamonds: Annotated[Literal[0, -11, -10, -5], _Bonus] = 0
    no_trick_bonus: Annotated[Literal[0, -5], _Bonus] = 0
    removed: Cards | None = None
    passes: Annotated[tuple[Annotated[Pass, Word], ...], length(1, 20)] | None = None
    first_trick_ban: Flag = False
    queen_breaks_hearts: Flag = False

    def for_players(self, count: int) -> Self:
        if self.partners and count != 4:
            raise Impossible(Unfit.PARTNERS_NEED_FOUR(count=count), key="partners")
        with located(key="removed"):
            _check_deck(self.layout(count))
        return self.model_copy(update={"sun": self.sun_value(count)})

    @classmethod
    def lasting(cls, deals: int, players: int) -> dict[str, Any]:
        return {"rounds": deals}

    def differences(self, count: int) -> list[str]:
        """A sun that is twice the moon is no house rule, whatever the moon is worth."""
        others = [option for option in super().differences(count) if option != "sun"]
        return others if self.sun_is_usual(count) else [*others, "sun"]

    def layout(self, count: int) -> Layout:
        return _layout(count, self.removed, self.passes, self.variant, self.queen_points)

    def sun_value(self, count: int) -> int:
        return 2 * self.layout(count).points if self.sun is None else self.sun

    def sun_is_usual(self, count: int) -> bool:
        return self.sun_value(count) == 2 * self.layout(count).points

    def reseated(self, first_count: int, count: int) -> Self:
        """The rules in force once `first_count` players have become `count`: the usual deck and passes for them."""
        if count == first_count:
            return self
        sun = None if self.sun_is_usual(first_count) else self.sun
        return self.model_copy(update={"removed": None, "passes": None, "sun": sun}).for_players(count)


@lru_cache(maxsize=256)
def _layout(
    count: int, removed: tuple[Card, ...] | None, passes: tuple[Pass, ...] | None, variant: Variant, queen_points: int
) -> Layout:
    usual = LAYOUTS[count]
    return replace(
        usual,
        removed=usual.removed if removed is None else removed,
        passes=passes or usual.passes,
        variant=variant,
        queen_points=queen_points,
    )


def _check_deck(layout: Layout) -> None:
    check_cards(layout.removed, deck())
    if len(layout.deck) % layout.players:
        raise Impossible(Unfit.UNEVEN_DECK(cards=len(layout.deck), count=layout.players))
    suits = {card.suit for card in layout.deck}
    if layout.cards_each < CARDS_PASSED or not suits >= {Suit.CLUBS, Suit.HEARTS}:
        raise Impossible(Unfit.NOTHING_TO_PLAY_WITH(least=CARDS_PASSED))
