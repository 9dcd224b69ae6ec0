"""A stored tournament as a copy that can travel, and what a merge brings into it."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from django.db import DatabaseError, transaction

from referee.reasons import Refusal
from referee.standings.tournament import Round
from referee.tournament_record import TournamentRecord
from scorekeeper.company.storage import company_games
from scorekeeper.company.storage import copies as company_copies
from scorekeeper.copies import tracking
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.merge import Thing
from scorekeeper.copies.tournament_copy import Extras, SeatedRound, TournamentCopy, keyed_values, seated_rounds
from scorekeeper.copies.tournament_merge import Things, record_from, rounds_in
from scorekeeper.jobs.job import Steps
from scorekeeper.models import Game, Revision
from scorekeeper.storage import games, revisions, sheets
from scorekeeper.tickets import Stopped
from scorekeeper.tournaments.models import Tournament, TournamentTable
from scorekeeper.tournaments.storage import tables, tournaments

# What an undone merge puts back.
_OF_THE_TOURNAMENT = ("data", "plan", "last_sent")
_OF_A_TABLE = ("game_id", "round", "number", "final", "players", "rights", "settled", "corrections")
# Games that were here before a merge seated them, and that its Undo spares: the pk, and whether a company had it.
Own = list[tuple[int, bool]]


@dataclass(frozen=True)
class Stored:
    """A tournament as it stands."""

    record: TournamentRecord
    things: Things
    games: Mapping[str, Game]  # by their ids


def read(tournament: Tournament) -> Stored:
    standing = list(tables.standing(tournament))
    entries = Revision.objects.filter(game__at_table__tournament=tournament, current=True, place__isnull=False)
    begun = set(entries.exclude(data="").values_list("game", flat=True).distinct())
    rounds = {}
    for number, group in groupby(standing, lambda table: table.round):
        own = list(group)
        ids = tuple(table.game.record_id for table in own)
        rounds[number] = SeatedRound(ids, own[0].final, any(table.game_id in begun for table in own))
    record = tournament.record
    return Stored(record, _things(tournament, record, rounds), {table.game.record_id: table.game for table in standing})


def _things(tournament: Tournament, record: TournamentRecord, rounds: Mapping[int, SeatedRound]) -> Things:
    values = keyed_values(record, rounds)
    things = {key: Thing(value, tracking.first_marks(key, value)) for key, value in values.items()}
    return things | {key: tracking.as_it_stands(values.get(key), was) for key, was in tournament.last_sent.items()}


def _to_store(things: Things) -> dict[str, tracking.LastSent]:
    return {key: tracking.to_store(thing) for key, thing in things.items()}


def copy_of(tournament: Tournament, made: dict[int, GameCopy]) -> Steps[TournamentCopy]:
    """Without its links. `made` has the copies that were made for this file already, by pk, and gets the new ones."""
    tournament = tournaments.as_it_stands(tournament.pk)
    standing, record = list(tables.standing(tournament)), tournament.record
    yield from company_copies.copies_of(Game.objects.filter(pk__in=[table.game_id for table in standing]), made)
    standing = [table for table in standing if table.game_id in made]
    rounds = []
    for number in range(1, standing[-1].round + 1 if standing else 0):
        own = [table for table in standing if table.round == number]
        rounds.append(Round([made[table.game_id] for table in own], any(table.final for table in own)))
    things = _things(tournament, record, seated_rounds(rounds))
    # A backup must still be made while the disk is full. Marks that were not kept can only cause a question.
    with suppress(DatabaseError), transaction.atomic():
        Tournament.objects.filter(pk=tournament.pk, version=tournament.version).update(last_sent=_to_store(things))
    company = tournaments.company_of(tournament)
    extras = {
        "company": company.record_id if company else "",
        "plan": tournament.plan,
        "corrections": {table.game.record_id: table.corrections for table in standing if table.corrections},
    }
    return TournamentCopy(record=record, rounds=rounds, things=things, extras=Extras.model_validate(extras))


def state_of(tournament: Tournament) -> dict[str, Any]:
    rows = list(tournament.tables.order_by("round", "number").values(*_OF_A_TABLE))
    return {name: getattr(tournament, name) for name in _OF_THE_TOURNAMENT} | {"tables": rows}


def unseated(games: Collection[Game]) -> Own:
    """Those of these games that have no table yet."""
    free = list(Game.objects.filter(pk__in=[game.pk for game in games], at_table=None))
    counted = company_games.company_of(free)
    return [(game.pk, game.pk in counted) for game in free]


def lift(tournament: Tournament) -> None:
    """Take a locked tournament's games from their tables, so that names can move between them. `apply` follows."""
    tables.standing(tournament).delete()


def apply(
    tournament: Tournament,
    before: Mapping[str, Any],
    things: Things,
    game_pks: Mapping[str, int],
    extras: Extras,
    browser: str,
) -> None:
    """Give a locked tournament, whose `state_of` was `before`, these values. Raises a `Refusal`.

    `game_pks` are by the games' ids. A game that loses its table is deleted, and the browser can restore it.
    """
    old = {row["game_id"]: row for row in before["tables"]}
    stored = Game.objects.in_bulk(game_pks.values())
    rows = []
    for round, seated in rounds_in(things).items():
        own = [stored[game_pks[game_id]] for game_id in seated.games]
        stays = all(old.get(game.pk, {}).get("round") == round for game in own)
        if not stays:
            tournament.tables.filter(round=round).delete()
        for number, game in enumerate(own, 1):
            corrections = [one.model_dump(mode="json") for one in extras.corrections.get(game.record_id, ())]
            row = old.get(game.pk) or {"game_id": game.pk, "corrections": corrections}
            place = {"round": round, "number": row["number"] if stays else number, "final": seated.final}
            rows.append(TournamentTable(tournament=tournament, **row | place | {"players": game.playing}))
    TournamentTable.objects.bulk_create(rows)
    tournament.record = record = record_from(things, tournament.record, (name for row in rows for name in row.players))
    tables.check_seats(tournament, record)
    tournament.last_sent = _to_store(things)

    for row, scored in zip(rows, sheets.load_all([stored[row.game_id] for row in rows], remember=False), strict=True):
        if scored.table.finished:
            tables.note_result(row, scored)
    joining = [stored[row.game_id] for row in rows if row.game_id not in old]
    _exchange(tournament, joining, old.keys() - {*tournament.tables.values_list("game", flat=True)}, browser)
    if extras.plan and (joining or not tournament.plan):
        tournament.plan = extras.plan.model_dump(mode="json")


def _exchange(tournament: Tournament, joining: Sequence[Game], leaving: set[int], browser: str) -> None:
    for game in Game.objects.filter(pk__in=leaving) if browser else ():
        game.give_to(browser)
    tables.drop(tournament, leaving)
    if joining:
        tables.count_in_company(tournament, joining)
        last_round, rights = tables.last_round(tournament), TournamentTable.Rights
        tournament.tables.filter(round__lt=last_round, rights=rights.KEEP).update(rights=rights.WATCH)
        tables.tell_the_phones(tournament, last_round - 1)
    if joining and tournament.is_match:
        for leg, following in pairwise(tables.standing(tournament)):
            games.join_as_rematch(leg.game, following.game)


def _stamp(tournament: Tournament) -> str:
    return tournaments.stamp_at(tournament.keep_token) or ""


def _stamp_after_saving(tournament: Tournament) -> str:
    """Of a locked tournament, whose version is about to rise."""
    _version, _dash, of_games = _stamp(tournament).partition("-")
    return f"{tournament.version + 1}-{of_games}"


def note_merge(
    tournament: Tournament, before: Mapping[str, Any], steps: Mapping[int, int], own: Own, undone: bool = False
) -> None:
    """`steps` gives the revision that the merge left on top of each game that it changed, by the game's pk."""
    tournament.other_state = {**before, "steps": list(steps.items()), "own": own, "undone": undone}
    keep_last_merge(tournament)


def keep_last_merge(tournament: Tournament) -> None:
    """Let it be undone or redone after this save of a locked tournament too."""
    assert tournament.other_state is not None
    tournament.other_state["stamp"] = _stamp_after_saving(tournament)


def has_last_merge(tournament: Tournament) -> bool:
    return last_merge_is_undone(tournament, _stamp(tournament)) is not None


def last_merge_is_undone(tournament: Tournament, stamp: str) -> bool | None:
    """None if there was none, or anything has changed since."""
    other = tournament.other_state
    return bool(other["undone"]) if other and other["stamp"] == stamp else None


def set_merge_undone(tournament: Tournament, undone: bool, browser: str) -> None:
    """All of it, or a `Refusal` if anything has changed since."""
    with tournaments.locked(tournament) as tournament:
        if last_merge_is_undone(tournament, _stamp(tournament)) != (not undone):
            raise Refusal(Stopped.CHANGED_SINCE())
        wanted, now, steps = tournament.other_state, state_of(tournament), {}
        assert wanted is not None
        tournament.tables.all().delete()
        for pk, number in wanted["steps"]:
            game = Game.objects.get(pk=pk)
            revisions.take_back(game, number, redo=not undone)
            game.refresh_from_db()
            steps[pk] = (game.redo if undone else game.undo) or 0
        pks, leaving = ({row["game_id"] for row in state["tables"]} for state in (wanted, now))
        joining = list(Game.objects.filter(pk__in=pks - leaving))
        if len(joining) < len(pks - leaving):
            raise Refusal(Stopped.CHANGED_SINCE())
        for game in joining:
            games.set_deleted(game, False)
        TournamentTable.objects.bulk_create(TournamentTable(tournament=tournament, **row) for row in wanted["tables"])
        for name in _OF_THE_TOURNAMENT:
            setattr(tournament, name, wanted[name])
        own = wanted.get("own", [])
        _exchange(tournament, joining, leaving - pks - {pk for pk, _counted in own}, browser)
        if undone:
            company_games.remove([pk for pk, counted in own if not counted])
        note_merge(tournament, now, steps, own, undone)
