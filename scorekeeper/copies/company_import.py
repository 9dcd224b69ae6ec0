"""Storing an arriving company, or merging it in place. If anything about it has to be asked, none of it is stored."""

from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction

from referee.schema import name_key
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies, company_games, copies, merges, summaries
from scorekeeper.copies.company_copy import GAME, CompanyCopy, CompanyThings
from scorekeeper.copies.company_merge import MergedCompany, merge_company
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.game_import import GameImporter, Plan, import_key
from scorekeeper.copies.game_merge import can_be_one_game
from scorekeeper.copies.merge import Asking, Question
from scorekeeper.copies.reader import first_id
from scorekeeper.storage import bookmarks, sheets

_NOTHING = CompanyThings(keyed={}, money=())


@dataclass(frozen=True)
class CompanyOutcome:
    """With any questions, its own or its games', nothing was stored, and `company` is the kept one if there is one."""

    theirs: CompanyCopy
    company: Company | None
    games: Sequence[Plan]
    questions: Sequence[Question] = ()
    is_new: bool = False
    changes: Mapping[str, list[Any]] = field(default_factory=dict)
    lines_only_here: int = 0

    @property
    def asks(self) -> bool:
        return bool(self.questions) or any(plan.questions for plan in self.games)


def bring_company(
    theirs: CompanyCopy, games: GameImporter, brought: Mapping[GameCopy, Plan], apart_from: Collection[int] = ()
) -> Generator[None, None, CompanyOutcome]:
    """`brought` are the games that stood on their own earlier in the file. Yields after each game.

    It is not merged into the companies with the pks `apart_from`.
    """
    namesakes = companies.with_id(theirs.record.id, games.browser)
    kept = next((company for company in namesakes if not company.deleted_at and company.pk not in apart_from), None)
    finder, plans = _Finder(kept, theirs, games, brought), []
    for copy in theirs.games:
        plans.append(finder.plan(copy))
        yield
    things = _under_my_ids(theirs, plans)
    stored, asking = copies.read(kept) if kept else None, Asking(games.answers)
    merged = merge_company(stored.things if stored else _NOTHING, things, asking)
    plans = [plan for plan in plans if merged.keyed[GAME + plan.record_id].value]
    outcome = CompanyOutcome(theirs, kept, plans, asking.open)
    if outcome.asks:
        return outcome
    copies.check_room(merged)

    done = []
    for plan in plans:
        done.append(games.store(plan, theirs.record.id))
        game = done[-1].game
        # Summaries are made now, since that is too slow for the transaction that follows.
        if game and done[-1].is_new and plan.theirs.written_down:
            summaries.keep_written_down(game, plan.theirs.written_down)
        elif game and game.finished and game.pk not in finder.own:
            summaries.keep(sheets.load_all([game], remember=False))
        yield
    outcome = replace(outcome, games=done)
    if outcome.asks:
        return outcome
    key = import_key(games.browser, theirs.record.id, *(company.pk for company in namesakes))
    return _store(outcome, key, games, things, stored, merged)


def _store(
    outcome: CompanyOutcome,
    key: str,
    games: GameImporter,
    things: CompanyThings,
    stored: copies.Stored | None,
    merged: MergedCompany,
) -> CompanyOutcome:
    record, kept = outcome.theirs.record, outcome.company
    game_pks = {GAME + plan.record_id: plan.game.pk for plan in outcome.games if plan.game}
    update = copies.prepare(stored or copies.Stored(record, _NOTHING, (), None), merged)
    with transaction.atomic():
        company, is_new = (kept, False) if kept else companies.make(record.name, key, record.id)
        with companies.locked(company) as fresh:
            if not is_new and (stored is None or fresh.version != company.version):
                # Another phone has written meanwhile, or another tap has stored this very file.
                stored, asking = copies.read(fresh), Asking(games.answers)
                merged = merge_company(stored.things, things, asking)
                if asking.open:
                    return replace(outcome, company=company, questions=asking.open)
                update = copies.prepare(stored, merged)
            copies.apply(fresh, update, game_pks)
            changes = update.changes
            if is_new:
                copies.restore_past(fresh, outcome.theirs.past)
            else:
                merges.note(fresh, changes, {pk: games.steps.pop(pk) for pk in game_pks.values() if pk in games.steps})
        if games.browser:
            bookmarks.remember(games.browser, company, keeper=True)
    company.refresh_from_db()
    only_here = sum(1 for line in merged.money if line.value and not line.value.undone) - len(record.money)
    return replace(outcome, company=company, is_new=is_new, changes=changes, lines_only_here=max(0, only_here))


def _under_my_ids(theirs: CompanyCopy, plans: Sequence[Plan]) -> CompanyThings:
    """A game may be stored under another id than the file's."""
    keys = {GAME + game.record.id: GAME + plan.record_id for game, plan in zip(theirs.games, plans, strict=True)}
    things = theirs.things
    others = {key: thing for key, thing in things.keyed.items() if key not in keys}
    keyed = others | {new: things.keyed[old] for old, new in keys.items()}
    return replace(things, keyed=keyed, tables={new: things.tables[old] for old, new in keys.items()})


class _Finder:
    """Finds the stored game for each of a company's. One that another company has is copied."""

    def __init__(
        self, kept: Company | None, theirs: CompanyCopy, games: GameImporter, brought: Mapping[GameCopy, Plan]
    ) -> None:
        self.games, self.brought, self.unnamed = games, brought, theirs.unnamed
        own = kept.games.filter(game__deleted_at=None).values_list("game", "game__record_id") if kept else ()
        self.own: dict[int, str] = dict(own)
        self.elsewhere = company_games.in_any_company() - self.own.keys()
        self.own_by_id: dict[str, list[int]] = {}
        for pk, record_id in self.own.items():
            self.own_by_id.setdefault(first_id(record_id), []).append(pk)
        in_the_file = {game.record.id for game in theirs.games}
        # Such a game may be one that the file has under no id, and has corrected since.
        missing = [pk for pk, record_id in self.own.items() if record_id not in in_the_file] if self.unnamed else []
        self.missing = {game.pk: sheets.empty_record(game) for game in company_games.with_pks(missing)}
        self.taken: set[int] = set()

    def plan(self, theirs: GameCopy) -> Plan:
        plan = self._plan(theirs)
        if plan.game:
            self.taken.add(plan.game.pk)
        return plan

    def _plan(self, theirs: GameCopy) -> Plan:
        own = set(self.own_by_id.get(first_id(theirs.record.id), ())) - self.taken
        free = self.games.with_its_id(theirs).keys() - self.elsewhere - self.taken
        earlier = self.brought.get(theirs)
        if earlier and earlier.game and earlier.game.pk in (own or free):
            return earlier
        if own or free or theirs.record.id not in self.unnamed:
            return self.games.plan(theirs, own or free)
        players = set(map(name_key, theirs.record.players))
        alike = [
            pk
            for pk, record in self.missing.items()
            if pk not in self.taken and set(map(name_key, record.players)) == players
            if can_be_one_game(record, theirs.record)
        ]
        return self.games.plan(theirs, alike[:1], likely=True)
