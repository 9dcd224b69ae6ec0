"""The table: everything that the entries so far have made true. Writing an entry gives a line and a new table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, ClassVar, NamedTuple, Self

from referee.entries import Dealt, End, Entry, FinalResult, Join, NewDealer
from referee.numbers import Number, add_up, exact
from referee.reasons import Code, Impossible, Reason
from referee.rules import BaseRules
from referee.schema import Amounts


class Account(StrEnum):
    POOL = auto()
    MOUNTAIN = auto()
    WHISTS = auto()
    POINTS = auto()
    RESULT = auto()


class Posting(NamedTuple):
    """An amount written to one of a player's accounts, and why. Whists are written `on` an opponent."""

    player: str
    account: Account
    amount: Number
    reason: Reason
    on: str | None = None


class Agreed(Code):
    """Reasons for amounts that the table sets itself."""

    ADJUSTMENT = auto()
    PENALTY = auto()


class Seating(Code):
    NOT_AT_TABLE = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    TOO_FEW_LEFT = auto()
    NEIGHBOUR_GONE = auto()


class Afterwards(Code):
    """About a result that is written down afterwards."""

    AS_WRITTEN = auto()
    SHARE_OF_THE_GAP = auto()
    NO_FIGURE = auto()
    NO_PLACE = auto()
    NOT_ZERO = auto()
    AFTER_PLAY = auto()
    IS_THE_WHOLE_GAME = auto()


class Late(Code):
    AFTER_THE_END = auto()
    JOINS_AFTER_THE_END = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """An entry as scored. `dealer` is who dealt it; `table` is the table after it.

    `remarks` say what its amounts alone do not show, such as what a ruling in play did to a deal.
    """

    entry: Entry
    dealer: str
    postings: tuple[Posting, ...]
    warnings: tuple[Reason, ...]
    table: "Table"
    remarks: tuple[Reason, ...] = ()


class Outcome(NamedTuple):
    table: "Table"
    postings: Iterable[Posting] = ()
    warnings: Iterable[Reason] = ()
    remarks: Iterable[Reason] = ()


class Limit(NamedTuple):
    """A number in the rules that ends the game, and how far the game has come towards it."""

    value: int
    reached: Number
    in_deals: bool = False


class Seat(NamedTuple):
    """A newcomer's place: on whose left it is, and everyone's seats with him among them."""

    neighbour: str
    seats: tuple[str, ...]
    warnings: list[Reason]


def ranks_by(order: Mapping[str, Any]) -> dict[str, int]:
    """Places from the lowest value up; a shared win ranks 1, 1, 3."""
    return {player: 1 + sum(other < own for other in order.values()) for player, own in order.items()}


@dataclass(frozen=True, kw_only=True)
class Table(ABC):
    """A game is one subclass of this, listed in `referee.games`."""

    game: ClassVar[str]
    seat_counts: ClassVar[range]
    rules_type: ClassVar[type[BaseRules]]
    entry_types: ClassVar[Mapping[str, type[Entry]]]
    lowest_wins: ClassVar[bool] = False
    # Whether what one wins the others lose, so that results add up over games. Otherwise they only decide who wins.
    results_are_balances: ClassVar[bool] = False
    has_pad: ClassVar[bool] = False  # whether a game can be read from a row of figures for each round

    rules: BaseRules
    seats: tuple[str, ...]
    dealer: str
    last_dealer: str | None = None
    deals: int = 0
    carried_over: bool = False  # figures were written in by hand, as from a paper sheet
    written_down: Mapping[str, Number] = field(default_factory=dict)  # the results, if the game has nothing else
    written_places: Mapping[str, int] = field(default_factory=dict)  # if those results do not give the order
    stopped: bool = False
    in_play: tuple[Entry, ...] = ()  # the rulings that wait for the deal being played

    @classmethod
    @abstractmethod
    def start(cls, rules: Any, players: tuple[str, ...], dealer: str) -> Self:
        """The table before the first deal."""

    @classmethod
    def from_pad(
        cls, rules: Any, players: tuple[str, ...], rows: Sequence[Mapping[str, int]]
    ) -> tuple[BaseRules, list[Entry]]:
        """If it `has_pad`: the rules and entries of a game that ends where these rows do."""
        raise NotImplementedError

    @classmethod
    def sound_rounds(cls, rows: Sequence[Mapping[str, int]]) -> int:
        """How many of these rows add up, if they are read as a pad."""
        return 0

    @classmethod
    def is_final(cls, row: Mapping[str, int]) -> bool:
        """Whether these figures would by themselves end a game."""
        return False

    @classmethod
    def starts_anew(cls, rows: Sequence[Mapping[str, int]]) -> bool:
        """Whether the last of a pad's rows looks like the first round of another game."""
        return False

    @abstractmethod
    def score(self, entry: Entry) -> Outcome:
        """Score one of this game's own entries, with its dealer already in place."""

    @property
    @abstractmethod
    def results(self) -> Mapping[str, Number]:
        """What decides the game, for everyone who has played, clockwise."""

    @property
    def played_out(self) -> bool:
        """Whether the rules end the game here."""
        return any(limit.reached >= limit.value for limit in self.limits.values())

    @property
    @abstractmethod
    def limits(self) -> dict[str, Limit]:
        """What ends the game, by the name of its option."""

    @property
    def finished(self) -> bool:
        return self.stopped or self.played_out

    @property
    def rules_in_force(self) -> BaseRules:
        """The rules as they apply to those now seated, and so to a rematch."""
        return self.rules

    @property
    def minutes(self) -> int | None:
        """How long the game lasts, if it is played by the clock."""
        return None

    @property
    def own_results(self) -> Mapping[str, Number]:
        """What each has made himself, exactly, even where partners are ranked together."""
        return self.results

    @property
    def shown_results(self) -> Mapping[str, Number]:
        """`own_results` as the result page writes them."""
        return self.own_results

    @property
    def coins(self) -> Mapping[str, int]:
        """The money that each wins or loses, in hundredths of `currency`."""
        return {}

    @property
    def currency(self) -> str:
        return ""

    @classmethod
    def best_lowest(cls, results: Mapping[str, Number]) -> Mapping[str, Number]:
        """With their signs changed in a game where the highest wins."""
        return results if cls.lowest_wins else {player: -result for player, result in results.items()}

    @property
    def order(self) -> Mapping[str, Any]:
        """What each player is ranked by. The lowest comes first."""
        return self.best_lowest(self.results)

    @property
    def ranks(self) -> dict[str, int]:
        return ranks_by(self.written_places or self.order)

    @property
    def leaders(self) -> list[str]:
        return [player for player, rank in self.ranks.items() if rank == 1]

    @property
    def winners(self) -> list[str]:
        """A game that stops before anything was played has none."""
        return self.leaders if self.finished and (self.deals or self.carried_over) else []

    def summary(self) -> dict[str, Any]:
        """The figures that `scorekeeper score` prints."""
        return {"game": self.game, "finished": self.finished, "winners": self.winners, "dealer": self.dealer}

    def bare(self) -> Self:
        """The table without whatever only tells how its entries were tapped."""
        return self

    def without_prizes(self) -> Self:
        """The table without what the end of the game has added to its last deal."""
        return self

    def write(self, entry: Entry) -> Line:
        """Score `entry`, or raise `Impossible`."""
        table = self.dealt_as(entry)
        if isinstance(entry, End):
            outcome = table.stop()
        elif self.written_down:
            raise Impossible(Afterwards.IS_THE_WHOLE_GAME())
        elif isinstance(entry, FinalResult):
            outcome = table._write_down(entry.totals, entry.places)
        else:
            outcome = Outcome(table) if isinstance(entry, NewDealer) else table.score(entry)
        after, postings = outcome.table, tuple(outcome.postings)
        if entry.type == "adjustment" and postings:
            after = replace(after, carried_over=True)
        warnings = (*self._too_late(entry), *outcome.warnings)
        return Line(entry, table.dealer, postings, warnings, after, tuple(outcome.remarks))

    def _write_down(self, totals: Amounts, places: Mapping[str, int]) -> Outcome:
        if self.deals or self.carried_over or self.in_play or any(self.results.values()):
            raise Impossible(Afterwards.AFTER_PLAY())
        self.check_seated([*totals, *places])
        if missing := [player for player in self.results if player not in totals]:
            raise Impossible(Afterwards.NO_FIGURE(player=missing[0]))
        if places and (missing := [player for player in self.seats if player not in places]):
            raise Impossible(Afterwards.NO_PLACE(player=missing[0]))
        figures = {player: exact(totals[player]) for player in self.seats}
        postings = [Posting(name, Account.RESULT, figure, Afterwards.AS_WRITTEN()) for name, figure in figures.items()]
        if self.results_are_balances and (gap := add_up(figures.values())):
            # Each figure may have been rounded by up to one.
            if not -len(figures) <= gap <= len(figures):
                raise Impossible(Afterwards.NOT_ZERO(gap=gap, most=len(figures)))
            share = exact(-gap, len(figures))
            postings += [Posting(name, Account.RESULT, share, Afterwards.SHARE_OF_THE_GAP(gap=gap)) for name in figures]
            figures = {player: exact(figure + share) for player, figure in figures.items()}
        placed = {player: places[player] for player in self.seats if places}
        return Outcome(replace(self.with_results(figures), written_places=placed), postings)

    def with_results(self, figures: Mapping[str, Number]) -> Self:
        return replace(self, written_down=figures, carried_over=True, stopped=True)

    def step_of_totals(self) -> int | None:
        """What the sum of all totals is a multiple of, unless a round was miscounted or a penalty given."""
        return None

    def dealt_as(self, entry: Entry) -> Self:
        return self.dealt_by(entry.dealer) if isinstance(entry, Dealt) and entry.dealer else self

    def _too_late(self, entry: Entry) -> list[Reason]:
        if entry.ends_deal and self.finished:
            return [Late.AFTER_THE_END()]
        if entry.newcomer and self.finished:
            return [Late.JOINS_AFTER_THE_END(player=entry.newcomer)]
        return []

    def stop(self) -> Outcome:
        return Outcome(replace(self, stopped=True))

    def dealt_by(self, dealer: str) -> Self:
        self.check_seated([dealer])
        return self if dealer == self.dealer else replace(self, dealer=dealer)

    def check_seated(self, players: Iterable[str | None]) -> None:
        for player in players:
            if player is not None and player not in self.seats:
                raise Impossible(Seating.NOT_AT_TABLE(player=player))

    def left_of(self, player: str) -> tuple[str, ...]:
        """Everyone clockwise, from the player's left round to himself."""
        after = self.seats.index(player) + 1
        return self.seats[after:] + self.seats[:after]

    def right_of(self, player: str) -> str:
        return self.left_of(player)[-2]

    @property
    def usual_neighbour(self) -> str:
        """On whose left a newcomer sits, unless the table says otherwise."""
        return self.last_dealer if self.last_dealer in self.seats else self.right_of(self.dealer)

    def seat(self, entry: Join) -> Seat:
        """Where a newcomer sits, or `Impossible`."""
        if entry.player in self.seats:
            raise Impossible(Seating.ALREADY_SEATED(player=entry.player))
        if len(self.seats) + 1 not in self.seat_counts:
            raise Impossible(Seating.TABLE_FULL(count=len(self.seats)))
        neighbour, warnings = self._neighbour(entry.after), []
        if entry.after not in (None, neighbour):
            warnings.append(Seating.NEIGHBOUR_GONE(player=entry.player, gone=entry.after, neighbour=neighbour))
        place = self.seats.index(neighbour) + 1
        return Seat(neighbour, (*self.seats[:place], entry.player, *self.seats[place:]), warnings)

    def _neighbour(self, wanted: str | None) -> str:
        """An earlier entry may have been corrected so that `wanted` has left. The chair beside his is still there."""
        circle = list(self.results)
        if wanted is None or wanted not in circle:
            return self.usual_neighbour
        chair = circle.index(wanted)
        return next(circle[chair - step] for step in range(len(circle)) if circle[chair - step] in self.seats)

    def without(self, player: str) -> Self:
        """The table once `player` has got up, or `Impossible`."""
        self.check_seated([player])
        seats = tuple(other for other in self.seats if other != player)
        if len(seats) not in self.seat_counts:
            raise Impossible(Seating.TOO_FEW_LEFT())
        return replace(self, seats=seats, dealer=self.left_of(player)[0] if player == self.dealer else self.dealer)
