"""A tournament as its pages and its protocol read it, whether it is stored or in a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from django.utils.functional import cached_property

from referee.numbers import Number
from referee.seating import plans
from referee.seating.ahead import NextRound, Plan, next_round
from referee.standings.points import Scored
from referee.standings.tournament import Entrant, Played, Round, Sitting, Standings
from referee.tournament_record import FEWEST_ENTRANTS, TournamentRecord
from scorekeeper.games.kind import KINDS, Kind
from scorekeeper.tournaments.wording import round_name


class Correction(NamedTuple):
    made_at: datetime
    changes: Sequence[tuple[str, Number | None, Number | None]]  # a player, and his figure before and after


@dataclass(frozen=True)
class StoredSitting(Sitting):
    """A game that was deleted has no players."""

    game_pk: int = 0
    begun: bool = False
    deals: int = 0
    percent: int | None = None  # of the way to its end
    is_open: bool = False  # its table's link can still change it
    reopened: bool = False
    corrections: Sequence[Correction] = ()


S = TypeVar("S", bound=Sitting)


class Seat(NamedTuple):
    player: str
    scored: Scored | None


@dataclass(frozen=True)
class ShownTable(Generic[S]):
    round: int
    number: int
    sitting: S
    seats: Sequence[Seat]  # clockwise from the first dealer

    @property
    def by_place(self) -> list[Seat]:
        return sorted(self.seats, key=lambda seat: seat.scored.rank if seat.scored else 0)

    @property
    def lacks_a_result(self) -> bool:
        return self.sitting.finished and not self.sitting.result


@dataclass(frozen=True)
class ShownRound(Generic[S]):
    number: int
    final: bool
    is_leg: bool
    tables: Sequence[ShownTable[S]]

    @property
    def name(self) -> str:
        return round_name(self.number, self.final, self.is_leg)

    @property
    def finished(self) -> bool:
        return all(table.sitting.finished for table in self.tables)

    def table_of(self, player: str) -> ShownTable[S] | None:
        return next((table for table in self.tables if player in table.sitting.players), None)


class Row(NamedTuple):
    place: int
    entrant: Entrant
    by_round: Sequence[Played | None]


@dataclass(frozen=True)
class Overview(Generic[S]):
    """It holds no words, so that one serves every language. With `provisional`, running tables count as they stand."""

    record: TournamentRecord
    sittings: Sequence[Round[S]]
    plan: Plan | None = None
    provisional: bool = False

    @property
    def kind(self) -> Kind:
        return KINDS[self.record.game]

    @property
    def is_match(self) -> bool:
        return self.record.settings.match

    @cached_property
    def official(self) -> "Overview[S]":
        return Overview(self.record, self.sittings, self.plan)

    @cached_property
    def standings(self) -> Standings:
        return self.record.standings(self.sittings, self.provisional)

    @cached_property
    def rows(self) -> list[Row]:
        rows = []
        for entrant, place in self.standings.places.items():
            played = {one.round: one for one in entrant.played}
            rows.append(Row(place, entrant, [played.get(round.number) for round in self.rounds]))
        return rows

    @cached_property
    def has_figures(self) -> bool:
        return bool(self.standings.at_table or self.record.adjustments)

    @cached_property
    def is_provisional(self) -> bool:
        return any(entrant.is_provisional for entrant in self.standings.by_name.values())

    def row_of(self, player: str) -> Row | None:
        return next((row for row in self.rows if row.entrant.name == player), None)

    @cached_property
    def rounds(self) -> list[ShownRound[S]]:
        rounds = []
        for number, round in enumerate(self.sittings, 1):
            numbered = enumerate(round.tables, 1)
            tables = [self._shown(number, table, sitting) for table, sitting in numbered if sitting.players]
            rounds.append(ShownRound(number, round.final, self.is_match, tables))
        return rounds

    def _shown(self, round: int, table: int, sitting: S) -> ShownTable[S]:
        scored = {one.player: one for one in self.standings.at_table.get((round, table), ())}
        return ShownTable(round, table, sitting, [Seat(player, scored.get(player)) for player in sitting.players])

    @property
    def current(self) -> ShownRound[S] | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def resting(self) -> list[str]:
        """Those who are here and have no seat in the current round."""
        seated = {player for table in self.past[-1] for player in table} if self.past else set()
        return [player for player in self.record.present if player not in seated]

    @cached_property
    def past(self) -> list[plans.Round[str]]:
        return [tuple(table.sitting.players for table in round.tables) for round in self.rounds]

    @cached_property
    def coming(self) -> NextRound | None:
        return next_round(self.record, self.sittings)

    @cached_property
    def planned(self) -> list[plans.Round[str]]:
        return self.plan.ahead(self.record, self.coming) if self.plan and self.coming else []

    @cached_property
    def rounds_ahead(self) -> list[ShownRound[Sitting]]:
        rounds = []
        for number, planned in enumerate(self.planned, len(self.rounds) + 1):
            tables = [
                ShownTable(number, table, Sitting(players, None, False), [Seat(player, None) for player in players])
                for table, players in enumerate(planned, 1)
            ]
            rounds.append(ShownRound(number, False, self.is_match, tables))
        return rounds

    @cached_property
    def without_a_result(self) -> list[tuple[ShownRound[S], ShownTable[S]]]:
        return [(round, table) for round in self.rounds for table in round.tables if table.lacks_a_result]

    @cached_property
    def is_over(self) -> bool:
        return self.coming is None and all(round.finished for round in self.rounds)

    @property
    def winners(self) -> list[str]:
        decided = self.is_over and self.has_figures and not self.without_a_result
        return [row.entrant.name for row in self.rows if row.place == 1] if decided else []

    @property
    def is_hidden(self) -> bool:
        """From everybody but the organizer."""
        return self.record.settings.hidden and not self.winners

    @property
    def shows_results(self) -> bool:
        """Whether the sum of results can differ from the points."""
        return self.record.scoring.by != "sum" or bool(self.record.adjustments or self.first_of_the_final)

    @property
    def first_of_the_final(self) -> int | None:
        """The number of a round."""
        return next((round.number for round in self.rounds if round.final), None)


class StoredOverview(Overview[StoredSitting]):
    """With what the organizer can do next."""

    @property
    def _current_sittings(self) -> list[StoredSitting]:
        return [table.sitting for table in self.current.tables] if self.current else []

    @property
    def most_tables(self) -> int:
        """Enough for everybody on the list, whether he has come yet or not."""
        entered = max(FEWEST_ENTRANTS, len(self.record.players))
        needed = len(plans.table_sizes(entered, self.record.settings.table, self.kind.table.seat_counts))
        return max([needed, *(len(round.tables) for round in self.sittings[-1:])])

    @property
    def can_swap(self) -> bool:
        return not all(sitting.begun or sitting.finished for sitting in self._current_sittings)

    @property
    def can_close(self) -> bool:
        return any(sitting.is_open or not sitting.finished for sitting in self._current_sittings)

    @property
    def can_take_back(self) -> bool:
        return not any(sitting.begun for sitting in self._current_sittings)

    @cached_property
    def left_out_of_the_final(self) -> list[str]:
        """Those who are here and stand no lower than a finalist did, by a tie or by a later correction."""
        if not (self.current and self.current.final and self.current.tables):
            return []
        before = self.record.standings(self.sittings[: (self.first_of_the_final or 1) - 1])
        places = {entrant.name: place for entrant, place in before.places.items()}
        last = max(places.get(player, len(places)) for table in self.past[-1] for player in table)
        return [player for player in self.resting if places[player] <= last]

    @property
    def changed_earlier(self) -> list[tuple[ShownRound[StoredSitting], ShownTable[StoredSitting]]]:
        """The tables of earlier rounds that were corrected or reopened."""
        tables = ((round, table) for round in self.rounds[:-1] for table in round.tables)
        return [(round, table) for round, table in tables if table.sitting.corrections or not table.sitting.finished]
