"""A company as a file: its members, house rules, games and money."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import auto
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, PlainValidator

from referee.dates import read_time
from referee.debts import Debts, Money, MoneyType, as_money
from referee.games import GAMES
from referee.numbers import for_json
from referee.reasons import Code, Format, Invalid, Refusal, located
from referee.record import FORMAT, Record, are_copies, check_format, choose, read_record, replay
from referee.results import Result, result_of
from referee.roster import Roster
from referee.schema import (
    LONGEST_NOTE,
    Flag,
    Model,
    Word,
    name_key,
    read_name,
    read_object,
    read_text,
    text,
    whole,
    word,
)
from referee.standings.company import Standings
from referee.sums import read_sum
from referee.table import Table

LONGEST_COMPANY_NAME = 60
LONGEST_CURRENCY = 12
MOST_NAMES = 500  # members and their aliases together
MOST_MONEY_LINES = 20_000

A = TypeVar("A")
B = TypeVar("B")


class Unsound(Code):
    """Why a company, or a change to one, is refused."""

    IN_GAME = auto()
    IN_MEMBER = auto()
    IN_MONEY = auto()
    NO_SUCH_GAME = auto()
    PAYS_HIMSELF = auto()
    NAME_TAKEN = auto()
    TOO_MANY_NAMES = auto()
    TOO_MUCH_MONEY = auto()
    SOMEONE_ELSE = auto()
    PLAYED_TOGETHER = auto()


@dataclass(frozen=True, kw_only=True)
class CompanyRecord:
    name: str
    members: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each with his aliases
    retired: frozenset[str] = frozenset()  # those of `members` who have left: guests, under all of their names
    games: tuple[Record, ...] = ()
    money: tuple[Money, ...] = ()
    rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by kind of game
    different: tuple[tuple[str, str], ...] = ()  # names that look alike and belong to two people
    season_starts: int = 1  # a month
    id: str = ""

    def data(self) -> dict[str, Any]:
        optional = {
            "id": self.id,
            "season_starts": self.season_starts if self.season_starts > 1 else None,
            "rules": {game: dict(rules) for game, rules in self.rules.items()},
            "different": [list(pair) for pair in self.different],
        }
        return {
            "format": FORMAT,
            "company": self.name,
            **{key: value for key, value in optional.items() if value},
            "members": [self._member_data(name) for name in self.members],
            "games": [record.data() for record in self.games],
            "money": [money_data(line) for line in self.money],
        }

    def _member_data(self, name: str) -> dict[str, Any]:
        optional = {"aliases": list(self.members[name]), "retired": name in self.retired}
        return {"name": name} | {key: value for key, value in optional.items() if value}

    @property
    def roster(self) -> Roster:
        return Roster(self.members, self.retired)

    def with_each_game(self, work: Callable[[Record], B]) -> list[B]:
        """A `Refusal` from the work is raised with the number of its game."""
        return [_within(Unsound.IN_GAME, number, work, record) for number, record in enumerate(self.games, 1)]

    def settle(self) -> tuple[dict[str, Standings], Debts]:
        """The standings for each kind of game, and the debts. Of a finished game's copies, the longest counts."""
        counted: defaultdict[object, list[tuple[Record, Table]]] = defaultdict(list)
        for number, (record, sheet) in enumerate(zip(self.games, self.with_each_game(replay), strict=True)):
            if sheet.table.finished:
                namesakes = counted[record.id or number]
                copy = next((index for index, (other, _) in enumerate(namesakes) if are_copies(record, other)), None)
                if copy is None:
                    namesakes.append((record, sheet.table))
                elif sheet.table.deals >= namesakes[copy][1].deals:
                    namesakes[copy] = (record, sheet.table)
        roster = self.roster
        results = [roster.applied(result_of(table)) for namesakes in counted.values() for _, table in namesakes]
        played: dict[str, list[Result]] = {}
        for result in results:
            if result.played:
                played.setdefault(result.game, []).append(result)
        return {game: Standings(game, own) for game, own in played.items()}, Debts(roster, results, self.money)


def summary(standings: Mapping[str, Standings], debts: Debts) -> dict[str, Any]:
    """What `scorekeeper score` prints for a company."""
    return {
        "standings": {
            game: [
                {"name": one.name, "games": one.games, "wins": one.wins, "total": for_json(own.shown(one.total))}
                for one in own.players
            ]
            for game, own in standings.items()
        },
        "debts": [
            {"from": payer, "to": payee, "amount": str(as_money(coins)), "currency": currency}
            for payer, payee, coins, currency in debts.transfers
        ],
    }


def money_data(line: Money) -> dict[str, str]:
    return {
        "type": line.type.value,
        "from": line.payer,
        "to": line.payee,
        "amount": str(as_money(line.coins)).removesuffix(".00"),
        "currency": line.currency,
        **({"date": line.day.isoformat()} if line.day else {}),
        **({"note": line.note} if line.note else {}),
    }


def _read_company_name(value: object) -> str:
    if name := read_text(value, LONGEST_COMPANY_NAME):
        return name
    raise Invalid(Format.EMPTY_NAME())


_Name = Annotated[str, PlainValidator(read_name)]
_List = Annotated[tuple[Any, ...], BeforeValidator(lambda value: () if value is None else value)]


class _Member(Model):
    name: _Name
    aliases: tuple[_Name, ...] = ()
    retired: Flag = False


class _Money(Model):
    type: Annotated[MoneyType, Word]
    payer: _Name = Field(alias="from")
    payee: _Name = Field(alias="to")
    amount: Any
    currency: Annotated[str, text(LONGEST_CURRENCY)] = ""
    day: Annotated[date, PlainValidator(lambda value: read_time(value).date())] | None = Field(None, alias="date")
    note: Annotated[str, text(LONGEST_NOTE)] = ""


class _Cover(Model):
    format: Annotated[int, whole(1, 1000)] = FORMAT
    company: Annotated[str, PlainValidator(_read_company_name)]
    id: Annotated[str, text(100)] = ""
    season_starts: Annotated[int, whole(1, 12)] = 1
    rules: Any = None
    different: _List = ()
    members: _List = ()
    games: _List = ()
    money: _List = ()
    history: Any = None  # for merging copies; no figure depends on it

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        # Said before any unknown key, which a newer format would explain.
        check_format(data.get("format"))
        return data


def is_company(data: object) -> bool:
    keys = set(map(word, data)) if isinstance(data, dict) else set()
    return bool(keys & {"company", "members"}) and not keys & {"game", "players", "tournament"}


def read_company(
    data: object,
    earlier: Mapping[str, Record] | None = None,
    *,
    read: Callable[[object], Record] = read_record,
) -> CompanyRecord:
    """Read parsed JSON as a company, or raise a `Refusal`. A game may be the id of one of the `earlier` records.

    `read` reads each other game.
    """
    cover = _Cover.read(data)
    check_format(cover.format)
    if len(cover.money) > MOST_MONEY_LINES:
        raise Invalid(Unsound.TOO_MUCH_MONEY(most=MOST_MONEY_LINES))

    def read_game(game: object) -> Record:
        if not isinstance(game, str):
            return read(game)
        if not earlier or game not in earlier:
            raise Invalid(Unsound.NO_SUCH_GAME(id=game))
        return earlier[game]

    with located(key="different"):
        different = tuple(map(_read_pair, cover.different))
    members = _read_members(cover.members)
    return CompanyRecord(
        name=cover.company,
        members={member.name: member.aliases for member in members},
        retired=frozenset(member.name for member in members if member.retired),
        games=tuple(_within(Unsound.IN_GAME, number, read_game, game) for number, game in enumerate(cover.games, 1)),
        money=tuple(_within(Unsound.IN_MONEY, number, read_money, line) for number, line in enumerate(cover.money, 1)),
        rules=_read_house_rules({} if cover.rules is None else cover.rules),
        different=different,
        season_starts=cover.season_starts,
        id=cover.id,
    )


def _within(place: Unsound, number: int, read: Callable[[A], B], data: A) -> B:
    try:
        return read(data)
    except Refusal as refusal:
        raise type(refusal)(place(number=number, cause=refusal)) from None


def _read_members(members: Iterable[object]) -> list[_Member]:
    owners: dict[str, str] = {}

    def read(data: object) -> _Member:
        member = _Member.read({"name": data} if isinstance(data, str) else data)
        spellings: dict[str, str] = {}
        for name in (member.name, *member.aliases):
            if name_key(name) in owners:
                raise Invalid(Unsound.NAME_TAKEN(name=name, member=owners[name_key(name)]))
            spellings.setdefault(name_key(name), name)
        owners.update(dict.fromkeys(spellings, member.name))
        if len(owners) > MOST_NAMES:
            raise Invalid(Unsound.TOO_MANY_NAMES(most=MOST_NAMES))
        return member.model_copy(update={"aliases": tuple(spellings.values())[1:]})

    return [_within(Unsound.IN_MEMBER, number, read, data) for number, data in enumerate(members, 1)]


def read_money(data: object) -> Money:
    line = _Money.read(data)
    if name_key(line.payer) == name_key(line.payee):
        raise Invalid(Unsound.PAYS_HIMSELF(player=line.payer))
    with located(key="amount"):
        coins, currency = read_sum(line.amount, line.currency)
    return Money(line.type, line.payer, line.payee, coins, currency, line.day, line.note)


def _read_pair(names: object) -> tuple[str, str]:
    if not isinstance(names, list):
        raise Invalid(Format.NOT_A_LIST(value=names))
    if len(names) != 2:
        raise Invalid(Format.LIST_LENGTH(count=len(names), low=2, high=2))
    return read_name(names[0]), read_name(names[1])


def _read_house_rules(data: object) -> dict[str, dict[str, Any]]:
    """An option that is left out stays out, since its default may depend on the number of players."""
    found = {}
    with located(key="rules"):
        for game, given in read_object(data).items():
            with located(key=game):
                rules = choose({"": game}, "", GAMES).rules_type.read(given).model_dump(mode="json")
                found[game] = {option: rules[option] for option in read_object(given)}
    return found
