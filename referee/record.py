"""The game record: the format for export, import and the commands."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator

from referee.dates import read_time
from referee.entries import Entry, Join
from referee.games import GAMES
from referee.reasons import Format, Invalid, located
from referee.rules import BaseRules
from referee.schema import Model, check_distinct, name_key, read_name, read_object, text, whole, word
from referee.sheet import Sheet
from referee.table import Table

FORMAT = 1
MOST_ENTRIES = 5000
MOST_PLAYERS = 10  # in one game, counting those who join late
LONGEST_TITLE = 100

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Record:
    """`players` are those who sat down first; anyone else arrives by an entry.

    `started_at` never changes, since copies know each other by it. `day` is the date that somebody gave the game.
    """

    game: str
    players: tuple[str, ...]
    rules: BaseRules
    entries: Sequence[Entry] = ()
    first_dealer: str | None = None
    title: str = ""
    started_at: datetime | None = None
    day: date | None = None
    id: str = ""

    @property
    def played_on(self) -> date | datetime | None:
        """A time is for the reader to put in his own zone."""
        return self.day or self.started_at

    @property
    def everyone(self) -> tuple[str, ...]:
        newcomers = (entry.newcomer for entry in self.entries if entry.newcomer)
        return tuple(dict.fromkeys([*self.players, *newcomers]))

    def opening(self) -> Table:
        return GAMES[self.game].start(self.rules, self.players, self.first_dealer or self.players[0])

    def data(self) -> dict[str, Any]:
        """The record as JSON data. Every option is written out, so a later change of a default rescores nothing."""
        optional = {
            "id": self.id,
            "title": self.title,
            "started_at": self.started_at and self.started_at.isoformat(),
            "date": self.day and self.day.isoformat(),
            "first_dealer": self.first_dealer,
        }
        return {
            "format": FORMAT,
            "game": self.game,
            **{key: value for key, value in optional.items() if value},
            "players": list(self.players),
            "rules": self.rules.model_dump(mode="json"),
            "entries": list(self._entries_data()),
        }

    def _entries_data(self) -> Iterator[dict[str, Any]]:
        known = set(self.players)
        for entry in self.entries:
            data = entry.data()
            if isinstance(entry, Join):
                # The neighbour's own join may have been deleted, and a record cannot name a stranger.
                if entry.after not in known:
                    data.pop("after", None)
                known.add(entry.player)
            # Nor can it give him nothing, which is all that a later entry may have written for him.
            yield {key: value if key == "position" else _among(known, value) for key, value in data.items()}


def _among(players: Container[str], value: Any) -> Any:
    """A table of figures by name, without the noughts of those who are not among the players."""
    if not isinstance(value, dict):
        return value
    figures = {name: _among(players, figure) for name, figure in value.items()}
    return {name: figure for name, figure in figures.items() if name in players or figure}


def written_by_the_app(record: Record) -> bool:
    """Nobody types a start to the microsecond."""
    return bool(record.started_at and record.started_at.microsecond)


def are_copies(one: Record, other: Record) -> bool:
    """Whether two records with one id are one game. In a hand-written file, different games may have the same."""
    if (one.game, one.id) != (other.game, other.id) or not one.id:
        return False
    pairs = zip(one.entries, other.entries, strict=False)
    alike = [_what_happened(mine) == _what_happened(theirs) for mine, theirs in pairs]
    if one.started_at == other.started_at and written_by_the_app(one):
        return all(alike[:1])
    typed = {record.started_at for record in (one, other) if record.started_at and not written_by_the_app(record)}
    return len(typed) < 2 and one.players == other.players and all(alike)


def _what_happened(entry: Entry) -> dict[str, Any]:
    """Without what the app writes in of its own accord."""
    return {key: value for key, value in entry.data().items() if key not in ("dealer", "after")}


_Name = Annotated[str, PlainValidator(read_name)]


def check_format(number: object) -> None:
    """Refuse a file from a later version. What is no whole number is left to the file's reader."""
    if type(number) is int and number > FORMAT:
        raise Invalid(Format.NEWER_FORMAT(format=number, known=FORMAT))


class _Cover(Model):
    """A record's top level; what depends on the game is read afterwards."""

    format: Annotated[int, whole(1, 1000)] = FORMAT
    game: Any
    players: tuple[_Name, ...]
    rules: Any = None
    entries: tuple[Any, ...] = ()
    first_dealer: _Name | None = None
    title: Annotated[str, text(LONGEST_TITLE)] = ""
    started_at: Annotated[datetime, PlainValidator(read_time)] | None = None
    date: Annotated[datetime, PlainValidator(read_time)] | None = None
    id: Annotated[str, text(100)] = ""
    history: Any = None  # for merging copies; no score depends on it

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        # Said before any unknown key, which a newer format would explain.
        check_format(data.get("format"))
        if not data.keys() <= cls.model_fields.keys() and not _resembles_a_record(data):
            raise Invalid(Format.NOT_A_RECORD())
        return data


def _resembles_a_record(data: Mapping[str, Any]) -> bool:
    """Whether an unknown key is a slip in one of our records, and not a sign of another program's file."""
    game, players = word(data.get("game")), data.get("players")
    marks = [
        type(data.get("format")) is int,
        isinstance(players, list) and all(isinstance(name, str) for name in players),
        isinstance(data.get("rules"), dict),
        isinstance(data.get("entries"), list),
    ]
    return sum(marks) >= (1 if isinstance(game, str) and game in GAMES else 3)


def choose(data: Mapping[str, Any], key: str, choices: Mapping[str, T]) -> T:
    """What `data[key]` names among `choices`."""
    if key not in data:
        raise Invalid(Format.MISSING(name=key))
    name = word(data[key])
    if not isinstance(name, str) or name not in choices:
        raise Invalid(Format.UNKNOWN_VALUE(value=data[key], allowed=", ".join(choices)), key=key)
    return choices[name]


def check_length(count: int, last_types: Iterable[object]) -> None:
    """A game that is full can still be stopped, once. `last_types` are those of its last two entries."""
    stopped = [word(name) == "end" for name in last_types] == [False, True]
    if count > MOST_ENTRIES + stopped:
        raise Invalid(Format.TOO_MANY_ENTRIES(most=MOST_ENTRIES))


def _type_of(entry: object) -> object:
    return entry.get("type") if isinstance(entry, dict) else None


def read_entry(game: str, data: object, players: Mapping[str, str] | None = None) -> Entry:
    fields = read_object(data)
    return choose(fields, "type", GAMES[game].entry_types).read(fields, players)


def read_rules(game: str, data: object, players: int) -> BaseRules:
    with located(key="rules"):
        return GAMES[game].rules_type.read({} if data is None else data).for_players(players)


def read_record(data: object) -> Record:
    """Read parsed JSON as a record, or raise a `Refusal`. Whether its entries are possible, `replay` decides."""
    if not isinstance(data, dict):
        raise Invalid(Format.NOT_A_RECORD())
    cover = _Cover.read(data)
    table = choose({"game": cover.game}, "game", GAMES)
    check_format(cover.format)
    if len(cover.players) not in table.seat_counts:
        low, high = table.seat_counts[0], table.seat_counts[-1]
        raise Invalid(Format.PLAYER_COUNT(count=len(cover.players), low=low, high=high))
    check_length(len(cover.entries), map(_type_of, cover.entries[-2:]))
    check_distinct(list(cover.players))
    known = {name_key(name): name for name in cover.players}
    if cover.first_dealer and name_key(cover.first_dealer) not in known:
        raise Invalid(Format.UNKNOWN_PLAYER(player=cover.first_dealer), key="first_dealer")
    return Record(
        game=table.game,
        players=cover.players,
        rules=read_rules(table.game, cover.rules, len(cover.players)),
        first_dealer=cover.first_dealer and known[name_key(cover.first_dealer)],
        entries=tuple(_read_entries(table.game, cover.entries, known)),
        title=cover.title,
        started_at=cover.started_at,
        day=_day(cover),
        id=cover.id,
    )


def _day(cover: _Cover) -> date | None:
    """A start with no time is a date too, and the same one in every time zone."""
    if cover.date:
        return cover.date.date()
    start = cover.started_at
    return start.date() if start and start.timetz() == time() else None


def _read_entries(game: str, entries: Iterable[object], known: dict[str, str]) -> Iterator[Entry]:
    for number, data in enumerate(entries, 1):
        with located(entry=number):
            if word(read_object(data).get("type")) == "join" and (newcomer := read_entry(game, data).newcomer):
                known.setdefault(name_key(newcomer), newcomer)
                if len(known) > MOST_PLAYERS:
                    raise Invalid(Format.PLAYER_COUNT(count=len(known), low=2, high=MOST_PLAYERS))
            entry = read_entry(game, data, known)
        yield entry


def replay(record: Record) -> Sheet:
    """Score a record, or raise `Impossible` with the number of the entry at fault."""
    return Sheet(record.opening()).rewritten(0, record.entries)
