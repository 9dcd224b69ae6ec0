"""The games of a spreadsheet beside those that a company has, and as a copy of it for the importer."""

from collections import defaultdict
from collections.abc import Collection, Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from referee.company_record import CompanyRecord
from referee.numbers import Number
from referee.record import replay
from referee.results import Result
from referee.roster import Roster
from referee.schema import name_key
from referee.table import Line
from scorekeeper.company.models import Company
from scorekeeper.company.storage import company_games, members, summaries
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.copies import tracking
from scorekeeper.copies.company_copy import COUNTED, GAME, SET_UP, CompanyCopy, company_copy
from scorekeeper.copies.game_copy import GameCopy, Slot, unmarked
from scorekeeper.copies.marks import mark_of
from scorekeeper.copies.merge import Thing
from scorekeeper.spreadsheets import FROM_A_SHEET
from scorekeeper.spreadsheets.faults import Fault, Unusable
from scorekeeper.spreadsheets.games import SheetGame
from scorekeeper.storage import sheets
from scorekeeper.storage.games import latest_first

GAMES_IN_A_STEP = 100


@dataclass
class Arrival:
    """What a sheet would do to a company, or to a new one."""

    company: Company | None
    roster: Roster
    stored: Sequence[GameSummary]
    new: list[SheetGame] = field(default_factory=list)
    continued: list[SheetGame] = field(default_factory=list)  # pads that are here with other rounds
    known: int = 0
    faults: list[Fault] = field(default_factory=list)
    # New games, each with one from an earlier sheet that is like it and is not in this one.
    rivals: list[tuple[SheetGame, GameSummary]] = field(default_factory=list)

    def results(self, game: str, corrected: bool) -> list[Result]:
        """Of this kind of game, as the company would have them. The rivals go if they are `corrected`."""
        gone = {one.record.id for one in self.continued}
        gone |= {old.record_id for _new, old in self.rivals if corrected}
        kept = [one.result for one in self.stored if one.result and one.kind == game and one.record_id not in gone]
        arriving = [one.result for one in (*self.new, *self.continued)]
        return [self.roster.applied(result) for result in (*kept, *arriving) if result.played]


def home_of(games: Sequence[SheetGame], browser: str) -> Company | None:
    """The company that has most of these games already: of those that the browser keeps, or with none, of all."""
    return company_games.with_most_of({game.record.id for game in games}, FROM_A_SHEET, browser)


def meet(games: Sequence[SheetGame], company: Company | None) -> Arrival:
    """A game is there already if its id is, even as one that was taken out, or else if its date and results are."""
    if company is None:
        return Arrival(None, Roster(), [], list(games))
    stored = summaries.once_each(summaries.of_games(company_games.counted(company), summaries.token_for(keeper=False)))
    arrival, left = Arrival(company, members.roster(company), stored), {one.record_id: one for one in stored}
    gone, unknown = company_games.ids_that_left(company), []

    def people(day: date | None, result: Result) -> Hashable:
        return result.game, day, frozenset(name_key(arrival.roster.who(share.player)) for share in result.shares)

    def content(day: date | None, result: Result) -> Hashable:
        shares = ((name_key(arrival.roster.who(one.player)), round(one.result * 100)) for one in result.shares)
        return result.game, day, frozenset(shares)

    by_id = dict(left)
    for game in (_with_own_id(game, by_id, gone) for game in games):
        persons = [arrival.roster.who(name) for name in game.record.players]
        if twice := [person for person in persons if persons.count(person) > 1]:
            arrival.faults.append(Fault(game.row, Unusable.TWICE(player=twice[0])))
        elif (own := left.pop(game.record.id, None)) is None and game.record.id not in gone:
            unknown.append(game)
        elif (
            own
            and own.result
            and len(game.record.entries) > 1
            and content(None, own.result) != content(None, game.result)
        ):
            arrival.continued.append(game)
        else:
            arrival.known += 1

    alike: defaultdict[Hashable, list[GameSummary]] = defaultdict(list)
    for own in left.values():
        if own.result:
            alike[content(own.played_on, own.result)].append(own)
    for game in unknown:
        if found := alike.get(content(game.record.day, game.result)):
            del left[found.pop().record_id]
            arrival.known += 1
        else:
            arrival.new.append(game)

    def any_day(_day: date | None, result: Result) -> Hashable:
        return content(None, result)

    def any_names(day: date | None, result: Result) -> Hashable:
        return result.game, day, tuple(sorted(round(share.result * 100) for share in result.shares))

    unmatched = arrival.new
    for likeness in (people, any_day, any_names):
        earlier: defaultdict[Hashable, list[GameSummary]] = defaultdict(list)
        for own in reversed(left.values()):
            if own.result and own.record_id.startswith(FROM_A_SHEET):
                # With no dates, only the games that both have show that this is the same sheet.
                day = own.day if arrival.known or likeness is any_names else own.played_on
                earlier[likeness(day, own.result)].append(own)
        waiting, unmatched = unmatched, []
        for game in waiting:
            if found := earlier.get(likeness(game.record.day, game.result)):
                arrival.rivals.append((game, left.pop(found.pop().record_id)))
            else:
                unmatched.append(game)
    arrival.rivals.sort(key=lambda rival: rival[0].row)
    return arrival


def _with_own_id(game: SheetGame, stored: Mapping[str, GameSummary], gone: Collection[str]) -> SheetGame:
    """A pad is known by its first round. Another game that began alike is told apart by its next two."""
    if not game.second_id:
        return game
    own = stored.get(game.record.id)
    is_another = game.second_id in stored or game.second_id in gone
    if not is_another and own and own.result and own.result.shares != game.result.shares:
        theirs = sheets.load(latest_first([own.pk])[0]).sheet
        pairs = list(zip(theirs.lines[1:-1], replay(game.record).lines[1:-1], strict=False))[:2]
        is_another = len(pairs) > 1 and not any(_points(one) == _points(other) for one, other in pairs)
    return replace(game, record=replace(game.record, id=game.second_id)) if is_another else game


def _points(line: Line) -> list[tuple[int, Number]]:
    """By seats, since the names may be spelt in another way."""
    return sorted(
        (line.table.seats.index(one.player), one.amount)
        for one in line.postings
        if one.amount and one.player in line.table.seats
    )


def as_copy(arrival: Arrival, name: str, corrected: bool = False) -> Generator[None, None, CompanyCopy]:
    """A new company gets this `name` and the players as members. In one that exists, other players are guests."""
    games = []
    for number, game in enumerate((*arrival.new, *arrival.continued), 1):
        games.append(_game_copy(game))
        if number % GAMES_IN_A_STEP == 0:
            yield
    if arrival.company is None:
        players = {arrival.roster.who(player): () for game in games for player in game.record.players}
        # The same sheet makes the same company on a phone and on a server, so that the two can be merged.
        return company_copy(CompanyRecord(name=name, members=players, id=games[0].record.id), games, {})
    copy = company_copy(CompanyRecord(name=arrival.company.name, id=arrival.company.record_id), games, {})
    keyed = {key: thing for key, thing in copy.things.keyed.items() if key != SET_UP}
    for key in [GAME + old.record_id for _new, old in arrival.rivals if corrected]:
        keyed[key] = Thing(None, tracking.changed_to(tracking.first_marks(key, COUNTED), None))
    return replace(copy, things=replace(copy.things, keyed=keyed))


def _game_copy(game: SheetGame) -> GameCopy:
    copy = replace(unmarked(game.record), finished=True)
    if len(copy.slots) == 1:
        return replace(copy, written_down=game.result)
    # A pad's end is the same entry however many rounds come to stand before it.
    return replace(copy, slots=[*copy.slots[:-1], Slot(mark_of(game.record.id, "end"))], marked=True)
