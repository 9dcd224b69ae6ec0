"""The entries that every game has."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from referee.schema import LONGEST_NOTE, Amounts, ByPlayer, Model, Player, Word, name_key, text, whole

LOWEST_PLACE = 100


class Entry(Model):
    """One fact about what happened at the table."""

    # Whether the entry is a deal of the cards, and so counts in the numbering that players use.
    is_deal: ClassVar[bool] = False

    type: str
    note: Annotated[str, text(LONGEST_NOTE)] = ""

    def data(self) -> dict[str, Any]:
        """The entry as the record format writes it."""
        return {"type": self.type} | self.model_dump(mode="json", exclude_defaults=True)

    def renamed(self, names: Mapping[str, str]) -> Self:
        return self.read(self.data(), {name_key(old): new for old, new in names.items()})

    @property
    def ends_deal(self) -> bool:
        """Whether the cards are gathered after this entry: it is a deal, or a ruling that takes a deal's place."""
        return self.is_deal

    @property
    def waits_for_deal(self) -> bool:
        """Whether this is a ruling in play, which is scored with the next deal."""
        return False

    @property
    def in_progress(self) -> bool:
        """Whether this is a deal that is written as it is played, and is not over."""
        return False

    def begins(self, other: "Entry") -> bool:
        """Whether this is a deal in progress, and `other` is that deal at the same or a later moment."""
        return False

    def ends_like(self, other: "Entry") -> bool:
        """Whether this deal is written a trick at a time, and its latest trick may be what `other` has added."""
        return False

    @property
    def newcomer(self) -> str | None:
        """The player whom this entry brings to the table."""
        return None


class Dealt(Entry):
    """An entry that belongs to one deal, and may say who dealt it."""

    dealer: Player | None = None


class End(Entry):
    type: Annotated[Literal["end"], Word] = "end"


class NewDealer(Dealt):
    """The table hands the next deal to somebody else."""

    type: Annotated[Literal["new-dealer"], Word] = "new-dealer"
    dealer: Player


class Join(Entry):
    type: Annotated[Literal["join"], Word] = "join"
    player: Player
    after: Player | None = None  # on whose left he sits

    @property
    def newcomer(self) -> str:
        return self.player


class Leave(Entry):
    type: Annotated[Literal["leave"], Word] = "leave"
    player: Player


class PointsAdjustment(Entry):
    type: Annotated[Literal["adjustment"], Word] = "adjustment"
    points: Amounts = {}


class FinalResult(Entry):
    """A whole game written down afterwards, with no deals."""

    type: Annotated[Literal["result"], Word] = "result"
    totals: Amounts
    # Only where the totals do not give the order, as when partners win together.
    places: Annotated[dict[Player, Annotated[int, whole(1, LOWEST_PLACE)]], ByPlayer] = {}


COMMON_ENTRY_TYPES: dict[str, type[Entry]] = {"new-dealer": NewDealer, "end": End, "result": FinalResult}
