"""Which lines make up each game, and that game as a record."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any

from referee.currencies import currency_key
from referee.dates import noon_of
from referee.entries import Entry, FinalResult
from referee.games import GAMES
from referee.reasons import Format, Invalid, Refusal
from referee.record import Record, check_length, read_rules, replay
from referee.results import Result, result_of
from referee.rules import BaseRules
from referee.schema import name_key, read_whole
from referee.sheet import as_stored
from referee.sums import split_sum
from scorekeeper.spreadsheets import FROM_A_SHEET
from scorekeeper.spreadsheets.faults import Fault, Unusable
from scorekeeper.spreadsheets.figures import Figures, is_blank
from scorekeeper.spreadsheets.grids import Cell
from scorekeeper.spreadsheets.lines import Line
from scorekeeper.spreadsheets.totals import without_totals

Group = list[Line]


@dataclass(frozen=True, slots=True)
class SheetGame:
    row: int
    record: Record
    result: Result
    miscounted: int = 0  # rounds that do not add up
    second_id: str = ""  # of a pad, if another game has its first


class Unfit(Exception):
    """Its arguments are the `Fault`s of one game."""


def long_results(lines: Sequence[Line], game: str) -> Iterator[Group]:
    groups: dict[object, Group] = {}
    for line in lines:
        groups.setdefault((line.day, line.game, line.table), []).append(line)
    for group in groups.values():
        start = 0
        while start < len(group):
            count = len(group) if group[0].game else _first_game(group[start : start + 20], game)
            yield group[start : start + count]
            start += count


def _first_game(lines: Sequence[Line], game: str) -> int:
    """How many of a day's lines it has, if games have no numbers: it ends before a name comes again, and adds up."""
    table, seen = GAMES[game], set[str]()
    sums: list[Decimal] = []
    for line in lines:
        names = {name_key(name) for name, _figure in line.figures}
        if names & seen:
            break
        seen |= names
        sums.append(sum((figure for _name, figure in line.figures), sums[-1] if sums else Decimal()))
    if table.results_are_balances:
        fitting = [count for count in table.seat_counts if count <= len(sums) and abs(sums[count - 1]) <= count]
        return min(
            fitting, key=lambda count: (len(lines) - count == 1, abs(sums[count - 1]), -count), default=len(sums)
        )
    return len(sums)


def rounds_of_long(lines: Sequence[Line]) -> list[Line]:
    """The lines of each round as one, as a wide pad has them."""
    rounds: dict[object, Line] = {}
    before, run = None, 0
    for line in lines:
        if not line.round and before:
            line.round = before.round
        # With no game's number, a round's number comes again in the next game.
        run += bool(before and not line.game and line.round != before.round)
        own = rounds.setdefault((line.day, line.game, line.round, run), replace(line, figures=[]))
        own.figures += line.figures
        if line.fault and not own.fault:
            own.fault, own.row = line.fault, line.row
        before = line
    found = list(rounds.values())
    if all(line.game and line.round.isdecimal() for line in found):
        games = {key: place for place, key in enumerate(dict.fromkeys((line.day, line.game) for line in found))}
        found.sort(key=lambda line: (games[line.day, line.game], int(line.round)))
    return found


def pads(rounds: Sequence[Line], game: str) -> list[Group]:
    """A game ends where its number changes, the rounds are counted anew or the headings are written again.

    With no numbers it can also end at its totals, or at an empty row unless there are many of those.
    """
    gaps_count = 3 * sum(line.follows_a_gap for line in rounds) < len(rounds)
    if not any(line.round for line in rounds) and all(one.game != other.game for one, other in pairwise(rounds)):
        rounds = [replace(line, game="", round=line.game) for line in rounds]  # its "No." counts the rounds
    groups: list[Group] = []

    def starts_anew(line: Line) -> bool:
        if line.follows_totals and line.follows_a_gap:
            return True
        is_apart = line.follows_totals or (gaps_count and line.follows_a_gap)
        return is_apart and GAMES[game].starts_anew(as_rows([*groups[-1][-100:], line]))

    for line in rounds:
        before = groups[-1][-1] if groups else None
        if before and before.is_bare and line.round:  # it may be the totals
            before = next((one for one in reversed(groups[-1][-5:]) if not one.is_bare), before)
        if before is None or line.game != before.game or line.follows_headings:
            groups.append([line])
        elif line.round.isdecimal() and before.round.isdecimal():
            anew = int(line.round) < int(before.round) or line.round == before.round == "1"
            groups += [[]] if anew else []
            groups[-1].append(line)
        elif (line.day != before.day and not line.game) or starts_anew(line):
            groups.append([line])
        else:
            groups[-1].append(line)
    return [_without_totals(group) for group in groups]


def as_rows(pad: Group) -> list[dict[str, int]]:
    return [{name: int(figure) for name, figure in line.figures} for line in pad]


def _without_totals(pad: Group) -> Group:
    """And without the noughts that running totals may start from."""
    if len(pad) > 1 and not pad[0].fault and not any(figure for _name, figure in pad[0].figures):
        pad = pad[1:]
    if len(pad) > 1 and pad[-1].is_bare and pad[-1].figures == pad[-2].figures and not pad[-2].is_bare:
        return pad[:-1]
    return without_totals(pad)


@lru_cache(maxsize=100)
def _rules(game: str, players: int, **terms: Any) -> BaseRules:
    return read_rules(game, terms, players)


@dataclass
class GameMaker:
    """For the games of one sheet, in order. With no `terms` they make no debts; a row's own stake comes first."""

    game: str
    figures: Figures
    terms: Mapping[str, Any]
    seating: Sequence[str] = ()  # the players' columns

    def __post_init__(self) -> None:
        self._seen = Counter[str]()

    def from_results(self, lines: Group) -> SheetGame:
        """Raises `Unfit`."""
        _check(lines)
        first = lines[0]
        try:
            totals = _by_name(first.row, [figure for line in lines for figure in line.figures])
            self._check_count(totals)
            own = self._own_terms(first.stake) if self.terms and not is_blank(first.stake) else {}
            note = next((line.note for line in lines if line.note), "")
            places = {name: first.places[name_key(name)] for name in totals if name_key(name) in first.places}
            entry = FinalResult.model_construct(totals=totals, places=places, note=note)
            rules = _rules(self.game, len(totals), **{**self.terms, **own})
            return self._game(first, totals, rules, [entry])
        except Refusal as refusal:
            raise Unfit(Fault(first.row, refusal.reason)) from None

    def from_pad(self, lines: Group) -> SheetGame:
        """Raises `Unfit`."""
        _check(lines)
        spelt: dict[str, str] = {}
        rounds = []
        for line in lines:
            figures = _by_name(line.row, line.figures)
            try:
                own = {spelt.setdefault(name_key(name), name): figure for name, figure in figures.items()}
                rounds.append({name: read_whole(figure, -100_000, 100_000) for name, figure in own.items()})
            except Refusal as refusal:
                raise Unfit(Fault(line.row, refusal.reason)) from None
        seats = {name_key(name): seat for seat, name in enumerate(self.seating)}
        players = sorted(spelt.values(), key=lambda name: seats.get(name_key(name), 0))
        # The id goes by the first round alone, so that the same pad with more rounds is the same game.
        opening = {name: Decimal(rounds[0].get(name, 0)) for name in players}
        try:
            self._check_count(opening)
            check_length(len(rounds) + 1, [])
            rules, entries = GAMES[self.game].from_pad(_rules(self.game, len(opening)), tuple(opening), rounds)
            game = self._game(lines[0], opening, rules, entries)
            first_rounds = [sorted((name_key(name), figure) for name, figure in row.items()) for row in rounds[:3]]
            return replace(game, second_id=_as_an_id(json.dumps([game.record.id, first_rounds])))
        except Refusal as refusal:
            raise Unfit(Fault(lines[min(refusal.entry or 1, len(lines)) - 1].row, refusal.reason)) from None

    def _own_terms(self, stake: Cell) -> dict[str, Any]:
        """A row's stake, in the currency that is written beside it."""
        usual = self.terms.get("currency", "")
        figure, written = split_sum(stake, usual) if isinstance(stake, str) else (stake, "")
        currency = written if written and currency_key(written) != currency_key(usual) else usual
        return {"stake": self.figures.read(figure), "currency": currency}

    def _check_count(self, players: dict[str, Decimal]) -> None:
        counts = GAMES[self.game].seat_counts
        if len(players) not in counts:
            raise Invalid(Format.PLAYER_COUNT(count=len(players), low=counts[0], high=counts[-1]))

    def _game(self, first: Line, figures: dict[str, Decimal], rules: BaseRules, entries: Sequence[Entry]) -> SheetGame:
        record = Record(
            game=self.game,
            players=tuple(figures),
            rules=rules,
            entries=tuple(entries),
            day=first.day,
            # The same wherever the sheet is brought in, so that those copies know each other.
            started_at=noon_of(first.day) if first.day else None,
        )
        sheet = replay(record)
        miscounted = sum(bool(line.warnings) for line in sheet.lines)
        record = replace(record, id=self._id(record, figures), entries=tuple(as_stored(sheet)))
        return SheetGame(first.row, record, result_of(sheet.table), miscounted)

    def _id(self, record: Record, figures: dict[str, Decimal]) -> str:
        """Imported games have these ids: never change how they are made. Two games that went alike stay two."""
        shares = sorted((name_key(name), round(figure * 100)) for name, figure in figures.items())
        content = json.dumps([record.game, record.entries[0].type, str(record.day), shares])
        self._seen[content] += 1
        return _as_an_id(f"{content} {self._seen[content]}")


def _as_an_id(content: str) -> str:
    return FROM_A_SHEET + hashlib.sha256(content.encode()).hexdigest()[:30]


def _check(lines: Group) -> None:
    if faults := [Fault(line.row, line.fault) for line in lines if line.fault]:
        raise Unfit(*faults)


def _by_name(row: int, figures: Sequence[tuple[str, Decimal]]) -> dict[str, Decimal]:
    seen = set()
    for name, _figure in figures:
        if name_key(name) in seen:
            raise Unfit(Fault(row, Unusable.TWICE(player=name)))
        seen.add(name_key(name))
    return dict(figures)
