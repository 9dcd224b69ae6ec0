"""Seating a round, swapping two players in it, closing its tables and taking it back."""

from dataclasses import replace

from referee.games import GAMES
from referee.reasons import Refusal
from referee.record import Record
from referee.seating import plans
from referee.seating.ahead import Plan, swapped
from referee.tournament_record import FEWEST_ENTRANTS, TournamentRecord, Unruly, game_id
from scorekeeper.copies.marks import mark_of
from scorekeeper.storage import games, revisions
from scorekeeper.tickets import Barred
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.overview import StoredOverview
from scorekeeper.tournaments.storage import clock, overviews, tables
from scorekeeper.tournaments.storage.tables import Rights
from scorekeeper.tournaments.storage.tournaments import locked


def keep_plan(tournament: Tournament, plan: Plan) -> None:
    with locked(tournament) as tournament:
        tournament.plan = plan.model_dump(mode="json")


def seat(tournament: Tournament, number: int) -> None:
    """Start the games of this round, unless that is done. A mixed round must have been planned. Raises a `Refusal`."""
    with locked(tournament) as tournament:
        overview = overviews.read(tournament)
        if number <= len(overview.rounds):
            return
        record, coming = overview.record, overview.coming
        if coming is None or coming.number != number:
            raise Refusal(Barred.MOVED_ON())
        if overview.current and not overview.current.finished:
            raise Refusal(Barred.STILL_PLAYING())
        if len(record.present) < FEWEST_ENTRANTS:
            raise Refusal(Unruly.TOO_FEW_ENTRANTS(least=FEWEST_ENTRANTS))
        if coming.mixed and not overview.planned:
            raise Refusal(Barred.MOVED_ON())
        seating = overview.planned[0] if coming.mixed else _by_standing(overview, coming.final)
        tables.drop(tournament, list(tournament.tables.filter(round__gte=number).values_list("game", flat=True)))
        started = [games.start(_game(record, number, players)) for players in seating]
        tables.place(tournament, number, coming.final, started)
        tables.count_in_company(tournament, started)
        tournament.tables.filter(round__lt=number, rights=Rights.KEEP).update(rights=Rights.WATCH)
        tables.tell_the_phones(tournament, number - 1)
        clock.wind(tournament)


def _by_standing(overview: StoredOverview, final: bool) -> plans.Round[str]:
    record = overview.record
    best_first = [row.entrant.name for row in overview.official.rows if row.entrant.name not in record.absent]
    chosen = best_first[: record.settings.finalists] if final else best_first
    return plans.by_standing(chosen, record.settings.table, GAMES[record.game].seat_counts, overview.past)


def _game(record: TournamentRecord, round: int, players: tuple[str, ...]) -> Record:
    return Record(
        game=record.game,
        players=players,
        rules=record.rules_at(len(players)),
        title=record.name,
        day=record.day,
        id=game_id(record.id, round, players),
    )


def as_seen(overview: StoredOverview, one: str = "", other: str = "") -> str:
    """Names the current round's seating as a form has shown it, or as it would with these two swapped."""
    seating = [swapped(round, one, other) for round in overview.past[-1:]]
    return mark_of(repr(seating), str(len(overview.past)), size=16)


def swap(tournament: Tournament, seen: str, one: str, other: str) -> None:
    """In the current round. One of the two may have no seat. Raises a `Refusal`."""
    with locked(tournament) as tournament:
        overview = overviews.read(tournament)
        if seen != as_seen(overview) and seen == as_seen(overview, one, other):
            return  # it was sent twice
        if overview.current is None or seen != as_seen(overview):
            raise Refusal(Barred.MOVED_ON())
        numbers = {own.number for own in map(overview.current.table_of, (one, other)) if own}
        if not numbers:
            raise Refusal(Barred.NEITHER_SEATED())
        for table in tables.standing(tournament).filter(round=overview.current.number, number__in=numbers):
            with revisions.locked(table.game) as game:
                if tables.has_begun(game):
                    raise Refusal(Barred.HAS_BEGUN(table=table.number))
                players = tuple(map(overview.record.roster.who, table.players))
                tables.reseat(table, swapped((players,), one, other)[0])
        tables.check_seats(tournament, overview.record)
        _swap_ahead(tournament, overview, one, other)


def _swap_ahead(tournament: Tournament, overview: StoredOverview, one: str, other: str) -> None:
    """The two change places in the rounds ahead too, if the swap would otherwise make people meet again."""
    if not (overview.planned and {one, other} <= {*overview.record.present}):
        return
    past = [*overview.past[:-1], swapped(overview.past[-1], one, other)]
    ahead = [swapped(round, one, other) for round in overview.planned]
    if plans.repeats([*past, *ahead]) < plans.repeats([*past, *overview.planned]):
        plan = Plan(first=len(past) + 1, players=tuple(overview.record.present), rounds=tuple(ahead))
        tournament.plan = plan.model_dump(mode="json")


def close(tournament: Tournament, number: int) -> None:
    """End every game of this round as it stands. Its tables can change no result from now on."""
    with locked(tournament) as tournament:
        for table in tables.standing(tournament).filter(round=number):
            if tables.end(table.game):
                table.rights = Rights.SEND
            elif table.rights == Rights.KEEP:
                table.rights = Rights.WATCH
            table.save(update_fields=["rights"])
        tables.tell_the_phones(tournament, number)


def skip(tournament: Tournament, number: int, final: bool) -> None:
    """Do without the rounds from this one on, or without the final. The settings can bring them back."""
    with locked(tournament) as tournament:
        overview = overviews.read(tournament)
        if overview.rounds and overview.coming and (overview.coming.number, overview.coming.final) == (number, final):
            settings = overview.record.settings.model_copy(
                update={"finalists": None} if final else {"rounds": number - 1}
            )
            tournament.record = replace(overview.record, settings=settings)


def take_back(tournament: Tournament, seen: str) -> None:
    """The current round, if nobody has begun it. Raises a `Refusal`."""
    with locked(tournament) as tournament:
        overview = overviews.read(tournament)
        if overview.current is None or seen != as_seen(overview):
            raise Refusal(Barred.MOVED_ON())
        number = overview.current.number
        for table in tables.standing(tournament).filter(round=number):
            with revisions.locked(table.game) as game:
                if tables.has_begun(game):
                    raise Refusal(Barred.HAS_BEGUN(table=table.number))
        tables.drop(tournament, list(tournament.tables.filter(round__gte=number).values_list("game", flat=True)))
        tables.tell_the_phones(tournament, number - 1)
        tournament.clock_ends_at = tournament.clock_left = None
