"""A file that a browser brings, within the limits of the web: read and scored whole before any of it is stored."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.company_record import is_company
from referee.reasons import Refusal
from referee.record import MOST_ENTRIES
from referee.tournament_record import is_tournament
from scorekeeper.company.access import out_of_reach
from scorekeeper.copies.company_copy import CompanyCopy
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.importer import Importer
from scorekeeper.copies.reader import Copy, Reader
from scorekeeper.copies.report import Doubt, Report
from scorekeeper.copies.saved_rules import are_saved_rules
from scorekeeper.copies.tournament_copy import TournamentCopy
from scorekeeper.forms.imports import too_large
from scorekeeper.imports import parser
from scorekeeper.imports.limits import LIMITS, MEGABYTE, MOST_COMPANIES, can_be_parsed
from scorekeeper.jobs.job import Progress, Queue, Steps, with_progress
from scorekeeper.storage import copies as stored_copies
from scorekeeper.storage import rates
from scorekeeper.tournaments import access as tournament_access
from scorekeeper.wording import fill, refusal_message

IMPORTS = Queue("imports")
# At the full rate, a backup of a few years' games could never be restored.
GAMES_COUNTED_AS_ONE = 10
# How the app begins the file of a game. With 5,000 entries, it may be larger than anyone else's needs to be.
_OUR_OWN = b'{\n"format": 1,\n"game": '


class Refused(Exception):
    """Its arguments are sentences for the user."""


class Imported(NamedTuple):
    sentences: Sequence[str]
    refusals: Sequence[str]
    doubts: Sequence[Doubt]
    address: str


def read(raw: bytes) -> Steps[list[Copy]]:
    """Yields after each game. Raises `Refused`."""
    inputs, reader, copies = _inputs(raw), Reader(), []
    total = sum(len(_games_in(data)) for data in inputs)
    done = entries = 0
    for number, data in enumerate(inputs, 1):
        inputs[number - 1] = None  # its copy takes its place in memory
        try:
            if isinstance(data, Refusal):
                raise data
            for game in _games_in(data):
                done, entries = done + 1, entries + _entries_in(game)
                if done > LIMITS["games"] or entries > LIMITS["entries"]:
                    raise Refused(too_large())
                if game is not data:
                    reader.read_ahead(game)
                yield Progress(done, total, fill(_("Checking the games: {done} of {total}"), done=done, total=total))
            copies.append(reader.read(data))
        except Refusal as refusal:
            cause = refusal_message(refusal)
            if len(inputs) > 1 and refusal is not data and _games_in(data) == [data]:
                cause = fill(_("Game {number} in the file is refused. {cause}"), number=number, cause=cause)
            raise Refused(cause, _("Nothing was imported.")) from None
    _check_named_games(copies)
    return copies


def _inputs(raw: bytes) -> list[object]:
    if not can_be_parsed(raw):
        raise Refused(too_large())
    inputs = []
    for data in islice(parser.read_inputs(raw), LIMITS["games"] + MOST_COMPANIES + 2):
        inputs.append(data)
        if isinstance(data, Refusal):  # it refuses the whole file
            break
    companies, rules = sum(map(is_company, inputs)), sum(map(are_saved_rules, inputs))
    one_game = (
        len(inputs) == 1
        and not companies
        and not is_tournament(inputs[0])
        and not parser.is_list(raw)
        and not raw.startswith(_OUR_OWN)
    )
    too_many = len(inputs) - companies - rules > LIMITS["games"] or companies > MOST_COMPANIES or rules > 1
    if too_many or (one_game and not isinstance(inputs[0], Refusal) and len(raw) > LIMITS["game_mb"] * MEGABYTE):
        raise Refused(too_large())
    return inputs


def _list_under(data: object, key: str) -> list[object]:
    """Before the input is read, and so whatever is wrong with it."""
    found = (value for name, value in data.items() if name.strip().lower() == key) if isinstance(data, dict) else ()
    return next((value for value in found if isinstance(value, list)), [])


def _games_in(data: object) -> list[object]:
    if is_company(data):
        return [game for game in _list_under(data, "games") if not isinstance(game, str)]
    if is_tournament(data):
        return [game for round in _list_under(data, "rounds") for game in _list_under(round, "tables")]
    return [] if are_saved_rules(data) else [data]


def _entries_in(game: object) -> int:
    return len(_list_under(game, "entries"))


def _check_named_games(copies: Sequence[Copy]) -> None:
    """Each company that names a game by its id may get a copy of it, for a few bytes of the file."""
    named = [game for copy in copies if isinstance(copy, CompanyCopy) for game in copy.games]
    if len(named) > 2 * LIMITS["games"] or sum(len(game.record.entries) for game in named) > 2 * LIMITS["entries"]:
        raise Refused(too_large())


def pay(address: str, games: int, entries: int) -> None:
    """Raises `TooOften`."""
    rates.spend_for(address, "games", math.ceil(max(games / GAMES_COUNTED_AS_ONE, entries / MOST_ENTRIES)))


def store(
    copies: Sequence[Copy], browser: str, answers: Mapping[str, str], pay: Callable[[int, int], None]
) -> Steps[Imported]:
    """Store all that needs no question. `pay` first hears how many games are new, and their entries."""
    companies = [copy for copy in copies if isinstance(copy, CompanyCopy)]
    if companies and (why := out_of_reach()):
        raise Refused(why)
    tournaments = [copy for copy in copies if isinstance(copy, TournamentCopy)]
    if not all(copy.record.settings.match for copy in tournaments) and (why := tournament_access.out_of_reach()):
        raise Refused(why)
    games = [copy for copy in copies if isinstance(copy, GameCopy)]
    holders: list[CompanyCopy | TournamentCopy] = [*companies, *tournaments]
    held = [game for holder in holders for game in holder.games]
    importer, report = Importer(browser, answers), Report()
    new_games, new_entries = importer.games.count_new([*games, *held])
    if new_games or holders:
        pay(new_games + len(tournaments), new_entries)
    # A company or a tournament takes two steps for each of its games, which may also stand on their own in the file.
    all_steps, total = len(games) + 2 * len(held), len({*games, *held})
    taken = count(1)

    def progress_after(_step: None) -> Progress:
        done = total * next(taken) // all_steps
        return Progress(done, total, fill(_("Storing the games: {done} of {total}"), done=done, total=total))

    for copy in copies:
        try:
            report.add((yield from with_progress(importer.bring(copy), progress_after)))
        except Refusal as refusal:  # together with what is kept, it would pass a limit
            report.refusals.append(refusal_message(refusal))
    if len(copies) == 1 and not (report.doubts or report.refusals):
        stored_copies.come_back(report.came_back)
    sentences = list(report.sentences(again=bool(answers)))
    return Imported(sentences, report.refusals, list(report.doubts.values()), report.address)
