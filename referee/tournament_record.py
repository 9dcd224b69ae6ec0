"""A tournament as a file: its players, its settings, who sat where, and the judge's points."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from enum import auto
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, PlainValidator

from referee.dates import read_time
from referee.games import GAMES
from referee.numbers import exact
from referee.reasons import Code, Format, Invalid, Refusal, located
from referee.record import FORMAT, Record, check_format, choose, read_record, read_rules, replay
from referee.roster import Roster
from referee.rules import BaseRules
from referee.schema import (
    Amount,
    Flag,
    Model,
    check_distinct,
    length,
    name_key,
    read_name,
    read_object,
    text,
    whole,
    word,
)
from referee.standings.points import Scoring
from referee.standings.tournament import Adjustment, Round, Sitting, Standings, result_so_far

LONGEST_TOURNAMENT_NAME = 60
LONGEST_REASON = 200
FEWEST_ENTRANTS = 3  # to seat a round
MOST_ENTRANTS = 200
MOST_ROUNDS = 20  # before the final
MOST_TABLES = MOST_ENTRANTS // 2  # in one round
MOST_ADJUSTMENTS = 1000

T = TypeVar("T")
S = TypeVar("S", bound=Sitting)


class Unruly(Code):
    """Why a tournament, or a change to one, is refused."""

    IN_ROUND = auto()
    AT_TABLE = auto()
    IN_ADJUSTMENT = auto()
    ANOTHER_GAME = auto()
    NOT_ENTERED = auto()
    AT_TWO_TABLES = auto()
    TOO_MANY_ENTRANTS = auto()
    TOO_FEW_ENTRANTS = auto()


class Settings(Model):
    """How the next rounds are seated and played. No figure depends on these."""

    table: Annotated[int, whole(3, 4)] = 4
    rounds: Annotated[int, whole(1, MOST_ROUNDS)] = 3  # before the final
    deals: Annotated[int, whole(1, 300)] | None = None  # that each plays in a round; without it the game's own ending
    minutes: Annotated[int, whole(1, 1440)] | None = None  # on the room's clock
    by_standing_from: Annotated[int, whole(2, MOST_ROUNDS)] | None = None  # a round
    finalists: Annotated[int, whole(FEWEST_ENTRANTS, MOST_ENTRANTS)] | None = None
    hidden: Flag = False  # only the organizer sees the figures before the end
    match: Flag = False  # one table plays legs, and nobody organizes it


@dataclass(frozen=True, kw_only=True)
class TournamentRecord:
    name: str
    game: str
    players: tuple[str, ...]
    absent: frozenset[str] = frozenset()  # those of `players` who have not come, or have left
    aliases: Mapping[str, str] = field(default_factory=dict)  # a name that was corrected → the player
    settings: Settings = field(default_factory=Settings)
    scoring: Scoring = field(default_factory=Scoring)
    rules: Mapping[str, Any] = field(default_factory=dict)  # without what follows from the size of a table
    rounds: Sequence[Round[Record]] = ()
    adjustments: tuple[Adjustment, ...] = ()
    day: date | None = None
    id: str = ""

    @property
    def present(self) -> list[str]:
        return [player for player in self.players if player not in self.absent]

    @property
    def played_on(self) -> date | None:
        """Its own date, or else that of its first game."""
        games = (table for round in self.rounds for table in round.tables)
        days = (game.day or (game.started_at and game.started_at.date()) for game in games)
        return self.day or next(days, None)

    @cached_property
    def roster(self) -> Roster:
        others: dict[str, list[str]] = {player: [] for player in self.players}
        for alias, player in self.aliases.items():
            others[player].append(alias)
        return Roster(others)

    def with_players(self, names: Iterable[str]) -> "TournamentRecord":
        """These are present too. A name that nobody has is a new player's. Raises a `Refusal`."""
        known = {name: self.roster.find(name) for name in names}
        players = (*self.players, *(name for name, player in known.items() if player is None))
        if len(players) > MOST_ENTRANTS:
            raise Invalid(Unruly.TOO_MANY_ENTRANTS(most=MOST_ENTRANTS))
        check_distinct(list(players))
        return replace(self, players=players, absent=self.absent - set(known.values()))

    def renamed(self, old: str, new: str) -> "TournamentRecord":
        """The old name stays his, since another copy may have games under it. Raises a `Refusal`."""
        if self.roster.find(new) not in (None, old):
            raise Invalid(Format.SAME_NAME(one=self.roster.who(new), other=new))
        aliases = {alias: new if player == old else player for alias, player in self.aliases.items()} | {old: new}
        return replace(
            self,
            players=tuple(new if player == old else player for player in self.players),
            absent=frozenset(new if player == old else player for player in self.absent),
            aliases={alias: player for alias, player in aliases.items() if name_key(alias) != name_key(new)},
        )

    def rules_at(self, players: int) -> BaseRules:
        """For a table of this size. Raises a `Refusal` if the rules cannot be played there."""
        ending = GAMES[self.game].rules_type.lasting(self.settings.deals, players) if self.settings.deals else {}
        return read_rules(self.game, dict(self.rules) | ending, players)

    def sitting(self, sitting: S) -> S:
        """With each player under his own name."""
        roster, result = self.roster, sitting.result
        return replace(
            sitting, players=tuple(map(roster.who, sitting.players)), result=result and roster.applied(result)
        )

    def sittings(self) -> list[Round[Sitting]]:
        """Scores every game, and raises a `Refusal` that names its round and table."""

        def scored(record: Record) -> Sitting:
            table = replay(record).table
            return self.sitting(Sitting(record.everyone, result_so_far(table), table.finished))

        return each_table(self.rounds, lambda record, _place: scored(record))

    @property
    def judges_points(self) -> list[Adjustment]:
        """The adjustments, with each player under his own name."""
        return [one._replace(player=self.roster.who(one.player)) for one in self.adjustments]

    def standings(self, rounds: Sequence[Round[Sitting]], provisional: bool = False) -> Standings:
        return Standings(self.present, self.scoring, rounds, self.judges_points, provisional)

    def check_seats(self, rounds: Sequence[Round[Sequence[str]]]) -> None:
        """Raises a `Refusal` for a stranger, and for a player at two tables of one round."""
        tables: dict[tuple[int, str], int] = {}

        def check(names: Sequence[str], place: tuple[int, int]) -> None:
            for name in names:
                player = self.roster.find(name)
                if player is None:
                    raise Invalid(Unruly.NOT_ENTERED(player=name))
                if (place[0], player) in tables:
                    raise Invalid(Unruly.AT_TWO_TABLES(player=player, table=tables[place[0], player]))
                tables[place[0], player] = place[1]

        each_table(rounds, check)

    def data(self, rounds: Iterable[Round[object]] | None = None) -> dict[str, Any]:
        """`rounds` stands for its rounds in the file; by default they are written out."""
        rounds = each_table(self.rounds, lambda record, _place: record.data()) if rounds is None else rounds
        optional = {
            "id": self.id,
            "date": self.day and self.day.isoformat(),
            "absent": [player for player in self.players if player in self.absent],
            "aliases": dict(self.aliases),
            "rules": dict(self.rules),
        }
        return {
            "format": FORMAT,
            "tournament": self.name,
            "game": self.game,
            "players": list(self.players),
            **{key: value for key, value in optional.items() if value},
            "settings": {name: value for name, value in self.settings.model_dump(mode="json").items() if value},
            "scoring": self.scoring.data(),
            "rounds": [({"final": True} if one.final else {}) | {"tables": list(one.tables)} for one in rounds],
            "adjustments": [_Adjustment.of(one).model_dump(mode="json") for one in self.adjustments],
        }


def game_id(tournament_id: str, round: int, players: Sequence[str]) -> str:
    """Copies that seat a round alike start the same games, which they can then merge. Never change how it is made."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "\n".join([tournament_id, str(round), *map(name_key, players)])))


def each_table(rounds: Sequence[Round[Any]], work: Callable[[Any, tuple[int, int]], T]) -> list[Round[T]]:
    """`work` also gets the numbers of the round and the table, and a `Refusal` from it is raised with them."""
    done = []
    for number, round in enumerate(rounds, 1):
        tables = []
        for table, given in enumerate(round.tables, 1):
            with _within(Unruly.AT_TABLE, round=number, table=table):
                tables.append(work(given, (number, table)))
        done.append(Round(tuple(tables), round.final))
    return done


@contextmanager
def _within(place: Unruly, **numbers: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(place(**numbers, cause=refusal)) from None


_Name = Annotated[str, PlainValidator(read_name)]
_List = Annotated[tuple[Any, ...], BeforeValidator(lambda value: () if value is None else value)]


class _Adjustment(Model):
    player: _Name
    points: Amount
    reason: Annotated[str, text(LONGEST_REASON)] = ""

    @classmethod
    def of(cls, adjustment: Adjustment) -> "_Adjustment":
        # It was read from decimals, so the division ends.
        points = Decimal(adjustment.points.numerator) / adjustment.points.denominator
        return cls(player=adjustment.player, points=points, reason=adjustment.reason)


class _Round(Model):
    tables: Annotated[_List, length(0, MOST_TABLES)]
    final: Flag = False


class _Cover(Model):
    format: Annotated[int, whole(1, 1000)] = FORMAT
    tournament: Annotated[str, text(LONGEST_TOURNAMENT_NAME)]
    game: Any
    players: Annotated[tuple[_Name, ...], length(2, MOST_ENTRANTS)]
    absent: tuple[_Name, ...] = ()
    aliases: dict[_Name, _Name] = {}
    id: Annotated[str, text(100)] = ""
    date: Annotated[datetime, PlainValidator(read_time)] | None = None
    rules: Any = None
    settings: Settings | None = None
    scoring: Scoring | None = None
    rounds: Annotated[_List, length(0, 2 * MOST_ROUNDS)] = ()
    adjustments: Annotated[_List, length(0, MOST_ADJUSTMENTS)] = ()
    history: Any = None  # for merging copies; no figure depends on it

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        # Said before any unknown key, which a newer format would explain.
        check_format(data.get("format"))
        return data


def is_tournament(data: object) -> bool:
    return isinstance(data, dict) and "tournament" in map(word, data)


def read_tournament(data: object, read: Callable[[object], Record] = read_record) -> TournamentRecord:
    """Read parsed JSON as a tournament, or raise a `Refusal`. `read` reads each table's game."""
    cover = _Cover.read(data)
    check_format(cover.format)
    game = choose({"game": cover.game}, "game", GAMES)
    with located(key="players"):
        check_distinct([*cover.players, *cover.aliases])
    entered = Roster(dict.fromkeys(cover.players, ()))

    def player(name: str, key: str) -> str:
        if found := entered.find(name):
            return found
        raise Invalid(Unruly.NOT_ENTERED(player=name), key=key)

    def read_table(given: object, _place: object) -> Record:
        record = read(given)
        if record.game != game.game:
            raise Invalid(Unruly.ANOTHER_GAME(found=record.game, game=game.game))
        return record

    with located(key="rules"):
        given = read_object({} if cover.rules is None else cover.rules)
        rules = game.rules_type.read(given).model_dump(mode="json", include=set(given))
    rounds = each_table(list(_read_rounds(cover.rounds)), read_table)
    record = TournamentRecord(
        name=cover.tournament,
        game=game.game,
        players=cover.players,
        absent=frozenset(player(name, "absent") for name in cover.absent),
        aliases={alias: player(name, "aliases") for alias, name in cover.aliases.items()},
        settings=cover.settings or _as_played(rounds),
        scoring=cover.scoring or Scoring(),
        rules=rules,
        rounds=rounds,
        day=cover.date and cover.date.date(),
        id=cover.id,
    )
    record.check_seats(each_table(rounds, lambda table, _place: table.everyone))
    return replace(record, adjustments=tuple(_read_adjustments(cover.adjustments, record.roster)))


def _read_rounds(rounds: Iterable[object]) -> Iterator[Round[object]]:
    for number, data in enumerate(rounds, 1):
        with _within(Unruly.IN_ROUND, round=number):
            round = _Round.read(data)
        yield Round(round.tables, round.final)


def _read_adjustments(adjustments: Iterable[object], roster: Roster) -> Iterator[Adjustment]:
    for number, data in enumerate(adjustments, 1):
        with _within(Unruly.IN_ADJUSTMENT, number=number):
            given = _Adjustment.read(data)
            if roster.find(given.player) is None:
                raise Invalid(Unruly.NOT_ENTERED(player=given.player))
        yield Adjustment(given.player, exact(given.points), given.reason)


def _as_played(rounds: Sequence[Round[Record]]) -> Settings:
    """For a file with no settings, whose rounds are all that it means to have."""
    sizes = [len(table.players) for round in rounds for table in round.tables]
    if not sizes:
        return Settings()
    before_the_final = sum(not round.final for round in rounds)
    table = 3 if sizes.count(3) > sizes.count(4) else 4
    return Settings(table=table, rounds=min(max(1, before_the_final), MOST_ROUNDS))
