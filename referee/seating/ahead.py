"""What is still to be seated in a tournament, and the plan that is kept for its mixed rounds."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, Self

from pydantic import PlainValidator, model_validator

from referee.games import GAMES
from referee.schema import Model, check_distinct, length, read_name, whole
from referee.seating import plans
from referee.standings.tournament import Round
from referee.tournament_record import FEWEST_ENTRANTS, MOST_ROUNDS, TournamentRecord

_Name = Annotated[str, PlainValidator(read_name)]


class NextRound(NamedTuple):
    number: int
    final: bool
    mixed: int  # how many mixed rounds are left, this one first; none if it is seated by standing


def next_round(record: TournamentRecord, rounds: Sequence[Round[Any]]) -> NextRound | None:
    settings, number = record.settings, len(rounds) + 1
    if any(round.final for round in rounds):
        return None
    if number > settings.rounds:
        return NextRound(number, final=True, mixed=0) if settings.finalists else None
    first_not_mixed = min(settings.rounds + 1, settings.by_standing_from or settings.rounds + 1)
    return NextRound(number, final=False, mixed=max(0, first_not_mixed - number))


class Plan(Model):
    """Mixed rounds from the round `first` on. It is kept, since all of them were chosen to go together."""

    first: Annotated[int, whole(1, MOST_ROUNDS)]
    players: tuple[_Name, ...]
    rounds: Annotated[tuple[tuple[tuple[_Name, ...], ...], ...], length(1, MOST_ROUNDS)]

    @model_validator(mode="after")
    def _seats_nobody_twice(self) -> Self:
        for tables in self.rounds:
            check_distinct([player for table in tables for player in table])
        return self

    def left(self, record: TournamentRecord, coming: NextRound) -> list[plans.Round[str]]:
        """Its rounds that have not begun, under the names that the players have now."""
        left = self.rounds[max(0, coming.number - self.first) :][: coming.mixed]
        return [tuple(tuple(record.roster.find(name) or name for name in table) for table in one) for one in left]

    def ahead(self, record: TournamentRecord, coming: NextRound) -> list[plans.Round[str]]:
        """The mixed rounds that are left, or none if somebody has come or gone, or the settings have changed."""
        find, present = record.roster.find, record.present
        if coming.number < self.first or len(present) < FEWEST_ENTRANTS or {*map(find, self.players)} != {*present}:
            return []
        rounds = self.left(record, coming)
        sizes = plans.table_sizes(len(present), record.settings.table, GAMES[record.game].seat_counts)

        def fits(tables: plans.Round[str]) -> bool:
            seated = {player for table in tables for player in table}
            return list(map(len, tables)) == sizes and len(seated & {*present}) == sum(sizes)

        return rounds if len(rounds) == coming.mixed and all(map(fits, rounds)) else []


def swapped(tables: plans.Round[str], one: str, other: str) -> plans.Round[str]:
    """Each takes the other's chair. One of the two may have had none."""
    in_place_of = {one: other, other: one}
    return tuple(tuple(in_place_of.get(player, player) for player in table) for table in tables)
