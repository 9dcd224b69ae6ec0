"""Storing an arriving tournament, or merging it in place. If anything has to be asked, none of it is stored."""

from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction

from referee.reasons import Refusal
from referee.roster import Roster
from referee.tournament_record import each_table
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.game_import import GameImporter, Plan, import_key
from scorekeeper.copies.merge import Asking, Question
from scorekeeper.copies.tournament_copy import ROUND, TournamentCopy
from scorekeeper.copies.tournament_merge import Things, merge_tournament, record_from, rounds_in
from scorekeeper.models import Game
from scorekeeper.storage import bookmarks
from scorekeeper.tickets import Barred
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import copies, tables, tournaments


@dataclass(frozen=True)
class TournamentOutcome:
    """With any questions, its own or its games', nothing was stored, and `tournament` is the kept one."""

    theirs: TournamentCopy
    tournament: Tournament | None
    games: Mapping[GameCopy, Plan]
    questions: Sequence[Question] = ()
    players: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of each game of either copy, by its id
    is_new: bool = False
    is_changed: bool = False

    @property
    def asks(self) -> bool:
        return bool(self.questions) or any(plan.questions for plan in self.games.values())


def bring_tournament(theirs: TournamentCopy, games: GameImporter) -> Generator[None, None, TournamentOutcome]:
    """Yields after each game. Raises a `Refusal`."""
    namesakes = list(tournaments.organized_by(games.browser).filter(record_id=theirs.record.id))
    same = [one for one in namesakes if one.data["game"] == theirs.record.game]
    # A company goes on counting a deleted one's games, and would never see a correction in their copies.
    same = [one for one in same if not one.deleted_at] or list(filter(tournaments.company_of, same))
    kept = same[-1] if same else None
    stored = copies.read(kept) if kept else None
    mine = stored.games if stored else {}
    elsewhere, plans = tables.in_any_tournament(), {}
    for copy in theirs.games:
        plans[copy] = _plan(copy, mine.get(copy.record.id), games, elsewhere)
        yield

    players = {plan.record_id: copy.record.everyone for copy, plan in plans.items()}
    players |= {game_id: tuple(game.playing) for game_id, game in mine.items()}
    asking = Asking(games.answers)
    things = merge_tournament(stored.things if stored else {}, _under_my_ids(theirs, plans), players.values(), asking)
    wanted = {game_id for round in rounds_in(things).values() for game_id in round.games}
    plans = {copy: plan for copy, plan in plans.items() if plan.record_id in wanted}
    outcome = TournamentOutcome(theirs, kept, plans, asking.open, players)
    if outcome.asks:
        return outcome

    _check_swaps(theirs, plans, record_from(things, theirs.record, ()).roster)

    # New games are most of the work, and change nothing that is here. The others change together, or not at all.
    for copy, plan in plans.items():
        if plan.game is None:
            plans[copy] = games.store(plan, theirs.record.id)
        yield
    key = import_key(games.browser, theirs.record.id, *(one.pk for one in namesakes))
    return _store(outcome, key, games, stored, things)


def _plan(theirs: GameCopy, mine: Game | None, games: GameImporter, elsewhere: Collection[int]) -> Plan:
    """A game that another tournament has is copied."""
    if mine is None:
        return games.plan(theirs, [pk for pk in games.with_its_id(theirs) if pk not in elsewhere])
    # Two copies may each have started this table's game, at different moments.
    started = replace(theirs, record=replace(theirs.record, started_at=mine.started_at))
    return games.plan(theirs if theirs.record.started_at in (None, mine.started_at) else started, [mine.pk])


def _check_swaps(theirs: TournamentCopy, plans: Mapping[GameCopy, Plan], roster: Roster) -> None:
    """A deal goes by chairs, so one copy's must not be merged into the other's swap. Raises a `Refusal`."""

    def check(game: GameCopy, _place: object) -> None:
        plan = plans.get(game)
        if plan and plan.mine and plan.merged and (merged := plan.merged.set_up.value):
            played = [copy.record for copy in (plan.mine, game) if copy.record.entries]
            seats = [list(map(roster.who, record.players)) for record in played]
            if seats and list(map(roster.who, merged.players)) not in seats:
                raise Refusal(Barred.SWAPPED_AND_PLAYED())

    each_table(theirs.rounds, check)


def _under_my_ids(theirs: TournamentCopy, plans: Mapping[GameCopy, Plan]) -> Things:
    """A game may be stored under another id than the file's."""
    ids = {copy.record.id: plan.record_id for copy, plan in plans.items()}
    things = dict(theirs.things)
    for number, round in rounds_in(things).items():
        key = f"{ROUND}{number}"
        things[key] = replace(things[key], value=round._replace(games=tuple(ids[one] for one in round.games)))
    return things


def _store(
    outcome: TournamentOutcome, key: str, games: GameImporter, stored: copies.Stored | None, things: Things
) -> TournamentOutcome:
    theirs, kept, plans = outcome.theirs, outcome.tournament, dict(outcome.games)
    with transaction.atomic():
        tournament, is_new = (kept, False) if kept else tournaments.make(theirs.record, key)
        if not (kept or is_new):  # another tap has stored this very file
            return replace(outcome, tournament=tournament)
        if restored := bool(tournament.deleted_at):
            tournaments.set_deleted(tournament, False)
        if company := next(iter(_companies_kept(theirs, games.browser)), None):
            tournaments.join_company(tournament, company)
        with tournaments.locked(tournament) as fresh:
            if stored and copies.read(fresh).things != stored.things:
                raise Refusal(Barred.MOVED_ON())
            before, has_last_merge = copies.state_of(fresh), copies.has_last_merge(fresh)
            own = copies.unseated([plan.game for plan in plans.values() if plan.game and not plan.is_new])
            copies.lift(fresh)
            plans |= {copy: games.store(plan) for copy, plan in plans.items() if not plan.is_new}
            if any(plan.questions for plan in plans.values()):
                raise Refusal(Barred.MOVED_ON())
            game_pks = {game_id: game.pk for game_id, game in (stored.games if stored else {}).items()}
            game_pks |= {plan.record_id: plan.game.pk for plan in plans.values() if plan.game}
            copies.apply(fresh, before, things, game_pks, theirs.extras, games.browser)
            steps = {pk: games.steps.pop(pk) for pk in game_pks.values() if pk in games.steps}
            is_changed = bool(stored and (steps or _values(things) != _values(stored.things)))
            if is_changed:
                copies.note_merge(fresh, before, steps, own)
            elif has_last_merge:
                copies.keep_last_merge(fresh)
        if games.browser:
            bookmarks.remember(games.browser, tournament, keeper=True)
    return replace(outcome, tournament=fresh, games=plans, is_new=is_new, is_changed=is_changed or restored)


def _values(things: Things) -> dict[str, object]:
    return {key: thing.value for key, thing in things.items() if thing.value is not None}


def _companies_kept(theirs: TournamentCopy, browser: str) -> list[Company]:
    """An id gives no access: its games count only in a company that this browser keeps."""
    found = companies.with_id(theirs.extras.company, browser) if theirs.extras.company else []
    return [company for company in found if not company.deleted_at]
