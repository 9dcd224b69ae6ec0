"""A company as it travels: its file, and under the key `history` the marks of its things and what was undone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, PlainValidator

from referee.company_record import LONGEST_CURRENCY, MOST_MONEY_LINES, CompanyRecord, money_data, read_money
from referee.dates import read_time
from referee.debts import Money
from referee.games import GAMES
from referee.reasons import Invalid
from referee.record import choose
from referee.schema import name_key, read_name, read_object, text
from scorekeeper.copies import tracking
from scorekeeper.copies.game_copy import DELETED, Damaged, GameCopy, checksum
from scorekeeper.copies.marks import Marks
from scorekeeper.copies.merge import Thing

# The keys of a company's things. All but the first are followed by a name's key, a kind of game or a game's id.
SET_UP, NAME, RULES, GAME = "set-up", "name:", "rules:", "game:"
MONEY = "money:"  # and a request key, where a line is stored beside them
COUNTED = True  # a game's value
_CHECKED = ("company", "season_starts", "rules", "members", "money")


class CompanySetUp(NamedTuple):
    name: str
    season_starts: int


class Name(NamedTuple):
    text: str
    alias_of: str = ""  # the key of a member's name
    retired: bool = False


class MoneyLine(NamedTuple):
    """An undone line still says what it was, since the ledger shows it and can restore it."""

    money: Money
    undone: bool = False


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


_Time = Annotated[AwareDatetime, Field(strict=False)]
_Coins = Annotated[int, Field(ge=-(10**18), le=10**18)]


class Settled(_Strict):
    currency: Annotated[str, text(LONGEST_CURRENCY)]
    coins: Annotated[dict[Annotated[str, PlainValidator(read_name)], _Coins], Field(max_length=100)]


class Correction(_Strict):
    before: Settled
    after: Settled
    made_at: _Time


class ErasedGame(_Strict):
    kind: str
    record_id: Annotated[str, text(100)]
    started_at: _Time
    erased_at: _Time
    settled: Settled
    corrections: Annotated[list[Correction], Field(fail_fast=True)]
    money_kept: bool


class Past(_Strict):
    """The ledger's lines that only explain. They come along when a company is restored, and are never merged."""

    corrections: dict[str, Annotated[list[Correction], Field(fail_fast=True)]] = {}  # by the game's id
    erased: Annotated[list[ErasedGame], Field(fail_fast=True)] = []

    def times(self) -> Iterator[datetime]:
        for erased in self.erased:
            yield from (erased.started_at, erased.erased_at, *(one.made_at for one in erased.corrections))
        yield from (one.made_at for own in self.corrections.values() for one in own)


@dataclass(frozen=True, kw_only=True, eq=False)
class CompanyThings:
    """What is merged of a company, apart from its games' own contents."""

    keyed: Mapping[str, Thing[Any]]
    money: Sequence[Thing[MoneyLine]]
    different: Sequence[tuple[str, str]] = ()
    tables: Mapping[str, Sequence[str]] = field(default_factory=dict)  # who played, by the key of each counted game
    marked: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class CompanyCopy:
    record: CompanyRecord  # without its games
    games: Sequence[GameCopy]
    things: CompanyThings
    past: Past = field(default_factory=Past)
    unnamed: frozenset[str] = frozenset()  # the ids that were made up for games which had none of their own

    def data(self, games: Iterable[object] | None = None) -> dict[str, Any]:
        """`games` stands for its games in the file; by default they are written out."""
        data = self.record.data() | {"games": [game.data() for game in self.games] if games is None else list(games)}
        lines = [(thing.value, thing.marks) for thing in self.things.money if thing.value]
        history = {
            "check": checksum([data.get(key) for key in _CHECKED]),
            "marks": {
                key: DELETED * (thing.value is None) + str(thing.marks)
                for key, thing in sorted(self.things.keyed.items())
                if thing.value is None or thing.marks != tracking.first_marks(key, thing.value)
            },
            "money": ",".join(DELETED * line.undone + str(marks) for line, marks in lines),
            "undone": [money_data(line.money) for line, _marks in lines if line.undone],
            "past": self.past.model_dump(mode="json", exclude_defaults=True),
        }
        return data | {"history": {key: value for key, value in history.items() if value}}


def keyed_values(record: CompanyRecord, game_ids: Iterable[str]) -> dict[str, Any]:
    values: dict[str, Any] = {SET_UP: CompanySetUp(record.name, record.season_starts)}
    for member, aliases in record.members.items():
        values[NAME + name_key(member)] = Name(member, retired=member in record.retired)
        values |= {NAME + name_key(alias): Name(alias, name_key(member)) for alias in aliases}
    values |= {RULES + kind: dict(rules) for kind, rules in record.rules.items()}
    return values | {GAME + game_id: COUNTED for game_id in game_ids}


def money_by_content(lines: Sequence[MoneyLine]) -> list[Thing[MoneyLine]]:
    """Marks for lines that have none. Equal lines are told apart by their count, the standing ones first."""
    seen, things = Counter[Money](), {}
    for index, line in sorted(enumerate(lines), key=lambda pair: pair[1].undone):
        seen[line.money] += 1
        marks = tracking.first_marks(str(seen[line.money]), line.money)
        things[index] = Thing(line, tracking.changed_to(marks, line) if line.undone else marks)
    return [things[index] for index in range(len(lines))]


class _History(_Strict):
    check: str
    marks: dict[str, Any] = {}
    money: str = ""
    undone: Annotated[list[Any], Field(max_length=MOST_MONEY_LINES)] = []
    past: Past = Field(default_factory=Past)


def company_copy(record: CompanyRecord, games: Sequence[GameCopy], data: object) -> CompanyCopy:
    """`record` and `games` were read from `data`. Raises a `Refusal`."""
    values = keyed_values(record, (game.record.id for game in games))
    things = CompanyThings(
        keyed={key: Thing(value, tracking.first_marks(key, value)) for key, value in values.items()},
        money=(),
        different=record.different,
        tables={GAME + game.record.id: game.record.players for game in games},
        marked=False,
    )
    given, past = read_object(data), Past()
    if given.get("history") is not None:
        try:
            history = _History.model_validate(given["history"])
            past = _checked(history.past)
            if history.check == checksum([given.get(key) for key in _CHECKED]):
                things = _marked(things, record.money, history)
        except (ValueError, TypeError, LookupError, AttributeError):
            raise Invalid(Damaged.HISTORY()) from None
    if not things.marked:
        things = replace(things, money=money_by_content([MoneyLine(line) for line in record.money]))
    return CompanyCopy(record=replace(record, games=()), games=games, things=things, past=past)


def _checked(past: Past) -> Past:
    for time in past.times():
        read_time(time.isoformat())
    for erased in past.erased:
        erased.kind = choose({"game": erased.kind}, "game", GAMES).game
    return past


def _marked(things: CompanyThings, standing: Sequence[Money], history: _History) -> CompanyThings:
    keyed = dict(things.keyed)
    for key, written in history.marks.items():
        marks = Marks.read(written.removeprefix(DELETED))
        if key in keyed:
            keyed[key] = replace(keyed[key], marks=marks)
        elif written.startswith(DELETED) and key.startswith((NAME, GAME)) and key.isprintable() and len(key) < 200:
            keyed[key] = Thing(None, marks)
    written_lines = history.money.split(",", MOST_MONEY_LINES) if history.money else []
    lines = {False: list(reversed(standing)), True: [read_money(line) for line in reversed(history.undone)]}
    money = []
    for written in written_lines:
        undone = written.startswith(DELETED)
        money.append(Thing(MoneyLine(lines[undone].pop(), undone), Marks.read(written.removeprefix(DELETED))))
    if any(lines.values()):
        raise ValueError("money")
    return replace(things, keyed=keyed, money=money, marked=True)
