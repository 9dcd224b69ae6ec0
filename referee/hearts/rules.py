"""The options of Hearts, and how the game is laid out for each number of players."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from referee.cards import Card, Suit, deck, read_card, read_cards
from referee.reasons import Code, Impossible
from referee.rules import BaseRules
from referee.schema import Flag, Word, read_whole, whole

QUEEN_OF_SPADES = read_card("QS")
JACK_OF_DIAMONDS = read_card("JD")
QUEEN_POINTS = 13


class Unfit(Code):
    PARTNERS_NEED_FOUR = auto()


@dataclass(frozen=True)
class Layout:
    players: int
    removed: tuple[Card, ...]
    passes: tuple[str, ...]

    @property
    def deck(self) -> tuple[Card, ...]:
        return tuple(card for card in deck() if card not in self.removed)

    @property
    def cards_each(self) -> int:
        return len(self.deck) // self.players

    @property
    def first_lead(self) -> Card:
        return min(card for card in self.deck if card.suit is Suit.CLUBS)

    @property
    def hearts(self) -> int:
        return 13 - sum(card.suit is Suit.HEARTS for card in self.removed)

    @property
    def points(self) -> int:
        return self.hearts + QUEEN_POINTS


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
    target: Annotated[int, whole(1, 10_000)] = 100
    rounds: Annotated[int, whole(1, 1000)] | None = None
    tie: Annotated[Literal["shared", "play-on"], Word] = "shared"
    exact_target_halves: Flag = False
    partners: Flag = False
    moon: Annotated[Literal["add", "subtract", "choice", "subtract-if-losing"], Word] = "add"
    sun: Annotated[int, whole(0, 1000)] | None = None
    jack_of_diamonds: Annotated[Literal[0, -11, -10, -5], _Bonus] = 0
    no_trick_bonus: Annotated[Literal[0, -5], _Bonus] = 0
    first_trick_ban: Flag = False
    queen_breaks_hearts: Flag = False

    def for_players(self, count: int) -> Self:
        if self.partners and count != 4:
            raise Impossible(Unfit.PARTNERS_NEED_FOUR(count=count), key="partners")
        return self.model_copy(update={"sun": self.sun_value(count)})

    def sun_value(self, count: int) -> int:
        return 2 * LAYOUTS[count].points if self.sun is None else self.sun
