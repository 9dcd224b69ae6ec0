"""From the inputs of a file, a link or a phone to copies. Nothing is stored here."""

import hashlib
import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from itertools import count

from referee.company_record import CompanyRecord, is_company, read_company
from referee.reasons import Refusal
from referee.record import Record, are_copies, read_record
from referee.tournament_record import each_table, game_id, is_tournament, read_tournament
from scorekeeper.copies.company_copy import CompanyCopy, company_copy
from scorekeeper.copies.game_copy import GameCopy, game_copy, with_id
from scorekeeper.copies.packed import packed
from scorekeeper.copies.saved_rules import SavedRules, are_saved_rules, read_saved_rules
from scorekeeper.copies.tournament_copy import TournamentCopy, tournament_copy

Copy = GameCopy | CompanyCopy | TournamentCopy | SavedRules
NAMESAKE = "~"  # with a number, after an id that another game has too


def namesake_id(record_id: str, taken: Container[str]) -> str:
    ids = (f"{first_id(record_id)[:90]}{NAMESAKE}{number}" for number in count(2))
    return next(new for new in ids if new not in taken)


def first_id(record_id: str) -> str:
    stem, mark, number = record_id.rpartition(NAMESAKE)
    return stem if mark and number.isdecimal() else record_id


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _id_from_content(record: Record, occurrence: int = 0) -> str:
    """Games that were imported have such ids: never change how they are made."""
    # A start with no time gave its game an id before it gave it a date.
    record = replace(record, day=None) if record.started_at else record
    digest = _digest(record.data() | {"rules": record.rules.fingerprint()})
    return str(uuid.UUID(int=int(digest[:32], 16) ^ occurrence))


def _read_game(data: object) -> tuple[Record, GameCopy]:
    """The record as it was written is needed only to make an id of, and is kept in little memory."""
    record = read_record(data)
    copy = game_copy(record, data)
    return copy.record if record.id else packed(record), copy


class Reader:
    """For the inputs of one file, in order: a company may name by its id a game that stands before it.

    What has no id gets one from its content, to be known next time, or with `always_new` one that nothing else has.
    """

    def __init__(self, always_new: bool = False) -> None:
        self._always_new = always_new
        self._earlier: dict[str, GameCopy] = {}
        self._read_ahead: dict[int, tuple[Record, GameCopy]] = {}  # by the identity of the data

    def read_ahead(self, game: object) -> None:
        """One game of the company or tournament that is read next, for a reader that works in short steps."""
        # That will refuse it again, and say which of its games it is.
        with suppress(Refusal):
            self._read_ahead[id(game)] = _read_game(game)

    def read(self, data: object) -> Copy:
        """Every game is scored too. Raises a `Refusal`."""
        if are_saved_rules(data):
            return read_saved_rules(data)
        if is_tournament(data):
            return self._tournament(data)
        if is_company(data):
            return self._company(data)
        record, copy = _read_game(data)
        if record.id:
            self._earlier[record.id] = copy
            return copy
        return with_id(copy, str(uuid.uuid4()) if self._always_new else _id_from_content(record))

    def _game(self, data: object) -> tuple[Record, GameCopy]:
        return self._read_ahead.pop(id(data)) if id(data) in self._read_ahead else _read_game(data)

    def _tournament(self, data: object) -> TournamentCopy:
        copies: dict[int, GameCopy] = {}

        def read(game: object) -> Record:
            _record, copy = self._game(game)
            copies[id(copy.record)] = copy
            return copy.record

        record, taken = read_tournament(data, read), set[str]()
        if not record.id:
            rounds = each_table(record.rounds, lambda game, _place: _id_from_content(game))
            from_content = uuid.UUID(_digest(record.data(rounds))[:32])
            record = replace(record, id=str(uuid.uuid4() if self._always_new else from_content))

        def named(game: Record, place: tuple[int, int]) -> GameCopy:
            copy = copies[id(game)]
            if not game.id or game.id in taken:
                copy = with_id(copy, game_id(record.id, place[0], game.players))
            taken.add(copy.record.id)
            self._earlier[copy.record.id] = copy
            return copy

        return tournament_copy(record, each_table(record.rounds, named), data)

    def _company(self, data: object) -> CompanyCopy:
        copies = {id(copy.record): copy for copy in self._earlier.values()}
        seen, unnamed = Counter[str](), set[str]()

        def read(game: object) -> Record:
            record, copy = self._game(game)
            if not record.id:
                # Two evenings that went alike stay two.
                content = _id_from_content(record)
                copy = with_id(copy, _id_from_content(record, seen[content]) if seen[content] else content)
                seen[content] += 1
                unnamed.add(copy.record.id)
            copies[id(copy.record)] = copy
            return copy.record

        record = read_company(data, {name: copy.record for name, copy in self._earlier.items()}, read=read)
        games = _each_once([copies[id(game)] for game in record.games])
        if not record.id:
            record = replace(record, id=str(uuid.uuid4()) if self._always_new else _company_id(record))
        return replace(company_copy(record, games, data), unnamed=frozenset(unnamed))


def _company_id(record: CompanyRecord) -> str:
    content = _digest([replace(record, games=()).data(), [game.id for game in record.games]])
    return str(uuid.UUID(content[:32]))


def _each_once(games: list[GameCopy]) -> list[GameCopy]:
    """Of a game and its copies the longest stays. A different game that has the same id gets another."""
    namesakes: defaultdict[str, list[GameCopy]] = defaultdict(list)
    for game in games:
        known = namesakes[game.record.id]
        copies = (index for index, one in enumerate(known) if one is game or are_copies(one.record, game.record))
        index = next(copies, None)
        if index is None:
            known.append(game)
        elif (game.finished, len(game.record.entries)) >= (known[index].finished, len(known[index].record.entries)):
            known[index] = game
    found, taken = [], set(namesakes)
    for record_id, (first, *others) in namesakes.items():
        found.append(first)
        for game in others:
            free = namesake_id(record_id, taken)
            taken.add(free)
            found.append(with_id(game, free))
    return found
