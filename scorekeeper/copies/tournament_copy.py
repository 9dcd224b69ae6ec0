"""A tournament as it travels: its file, and under the key `history` the marks of its things and the plan ahead."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Any, NamedTuple

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, PlainValidator

from referee.reasons import Invalid
from referee.schema import name_key, read_name, read_object
from referee.seating.ahead import Plan
from referee.standings.points import Scoring
from referee.standings.tournament import Adjustment, Round
from referee.tournament_record import Settings, TournamentRecord, each_table
from scorekeeper.copies import tracking
from scorekeeper.copies.company_copy import NAME, SET_UP, Name
from scorekeeper.copies.game_copy import DELETED, Damaged, GameCopy, checksum
from scorekeeper.copies.marks import Marks
from scorekeeper.copies.merge import Thing

# Beside a company's keys for the set-up and the names. They are followed by a number, and by a mark of the content.
ROUND, POINTS = "round:", "points:"
_CHECKED = ("tournament", "date", "players", "absent", "aliases", "rules", "settings", "scoring", "adjustments")


class TournamentSetUp(NamedTuple):
    name: str
    day: date | None
    settings: Settings
    scoring: Scoring
    rules: Mapping[str, Any]

    @classmethod
    def of(cls, record: TournamentRecord) -> "TournamentSetUp":
        # The order of the keys is not kept by every database, and would change a fingerprint.
        scoring = record.scoring.model_copy(update={"places": dict(sorted(record.scoring.places.items()))})
        return cls(record.name, record.day, record.settings, scoring, record.rules)


class SeatedRound(NamedTuple):
    """Beginning to play it is a change, so that a copy which has taken the round back is not followed unasked."""

    games: tuple[str, ...]  # their ids
    final: bool
    begun: bool


def keyed_values(record: TournamentRecord, rounds: Mapping[int, SeatedRound]) -> dict[str, Any]:
    values: dict[str, Any] = {SET_UP: TournamentSetUp.of(record)}
    values |= {NAME + name_key(player): Name(player, retired=player in record.absent) for player in record.players}
    values |= {NAME + name_key(alias): Name(alias, name_key(player)) for alias, player in record.aliases.items()}
    values |= {f"{ROUND}{number}": round for number, round in rounds.items() if round.games}
    seen = Counter[Adjustment]()
    for adjustment in record.adjustments:
        seen[adjustment] += 1
        values[POINTS + tracking.fingerprint([adjustment, seen[adjustment]])] = adjustment
    return values


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


_Figure = Annotated[int, Field(ge=-(10**18), le=10**18)] | Annotated[str, Field(pattern=r"^-?\d{1,60}/[1-9]\d{0,60}$")]
_Results = Annotated[list[tuple[Annotated[str, PlainValidator(read_name)], _Figure]], Field(max_length=20)]


class Correction(_Strict):
    before: _Results
    after: _Results
    made_at: Annotated[AwareDatetime, Field(strict=False)]


class Extras(_Strict):
    """They come along where the tournament is new, and are never merged."""

    company: str = ""  # its id
    plan: Annotated[Plan, PlainValidator(Plan.read)] | None = None
    corrections: dict[str, Annotated[list[Correction], Field(max_length=100)]] = {}  # by the game's id


class _History(Extras):
    check: str
    marks: dict[str, str] = {}


@dataclass(frozen=True, kw_only=True, eq=False)
class TournamentCopy:
    record: TournamentRecord  # without its rounds
    rounds: Sequence[Round[GameCopy]]
    things: Mapping[str, Thing[Any]]
    extras: Extras = field(default_factory=Extras)

    @property
    def games(self) -> list[GameCopy]:
        return [game for round in self.rounds for game in round.tables]

    def data(self, written: Callable[[GameCopy], object] = GameCopy.data) -> dict[str, Any]:
        data = self.record.data(each_table(self.rounds, lambda game, _place: written(game)))
        marks = {
            key: DELETED * (thing.value is None) + str(thing.marks)
            for key, thing in sorted(self.things.items())
            if thing.value is None or thing.marks != tracking.first_marks(key, thing.value)
        }
        plan = self.extras.plan and self.extras.plan.model_dump(mode="json")
        extras = self.extras.model_dump(mode="json", exclude={"plan"}) | {"plan": plan}
        history = {"check": _checksum(data, self.rounds), "marks": marks, **extras}
        return data | {"history": {key: value for key, value in history.items() if value}}


def _checksum(data: Mapping[str, Any], rounds: Sequence[Round[GameCopy]]) -> str:
    return checksum([data.get(key) for key in _CHECKED], list(seated_rounds(rounds).items()))


def seated_rounds(rounds: Sequence[Round[GameCopy]]) -> dict[int, SeatedRound]:
    return {
        number: SeatedRound(
            tuple(game.record.id for game in round.tables),
            round.final,
            any(game.record.entries for game in round.tables),
        )
        for number, round in enumerate(rounds, 1)
    }


def tournament_copy(record: TournamentRecord, rounds: Sequence[Round[GameCopy]], data: object) -> TournamentCopy:
    """`record` and `rounds` were read from `data`. Raises a `Refusal`."""
    values = keyed_values(record, seated_rounds(rounds))
    things = {key: Thing(value, tracking.first_marks(key, value)) for key, value in values.items()}
    given, extras = read_object(data), Extras()
    if given.get("history") is not None:
        try:
            extras = history = _History.model_validate(given["history"])
            if history.check == _checksum(given, rounds):
                things |= _marked(values, history.marks)
        except (ValueError, TypeError, LookupError):
            raise Invalid(Damaged.HISTORY()) from None
    return TournamentCopy(record=replace(record, rounds=()), rounds=rounds, things=things, extras=extras)


def _marked(values: Mapping[str, Any], marks: Mapping[str, str]) -> dict[str, Thing[Any]]:
    things = {}
    for key, written in marks.items():
        is_deleted = written.startswith(DELETED) and key.startswith((NAME, ROUND, POINTS))
        if key in values or (is_deleted and key.isprintable() and len(key) < 200):
            things[key] = Thing(values.get(key), Marks.read(written.removeprefix(DELETED)))
    return things
