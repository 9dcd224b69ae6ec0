"""The games at a tournament's tables: placing them, keeping their seats sound, and noticing when a result changes."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from referee.entries import End, Entry
from referee.reasons import Refusal
from referee.results import write_number
from referee.standings.tournament import Round, result_so_far
from referee.tournament_record import TournamentRecord
from scorekeeper.company.models import Company, CompanyGame
from scorekeeper.company.storage import company_games
from scorekeeper.copies.marks import mark_of
from scorekeeper.models import Game, Revision
from scorekeeper.storage import games, revisions, set_up, sheets
from scorekeeper.storage.revisions import Action
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Stopped, new_token
from scorekeeper.tournaments.models import FormerTable, Tournament, TournamentTable
from scorekeeper.tournaments.storage import tournaments

Rights = TournamentTable.Rights
MOST_CORRECTIONS = 20  # at one table; beyond that the earliest are told as one


def at(tournament: Tournament, round: int, number: int) -> TournamentTable | None:
    return tournament.tables.filter(round=round, number=number).select_related("game").first()


def standing(tournament: Tournament) -> QuerySet[TournamentTable]:
    """In order, without those whose game is deleted."""
    return tournament.tables.filter(game__deleted_at=None).select_related("game").order_by("round", "number")


def deleted(tournament: Tournament) -> QuerySet[TournamentTable]:
    return tournament.tables.filter(game__deleted_at__isnull=False).order_by("round", "number")


def kept_at(token: str) -> TournamentTable | None:
    """The table of the game that has this keeper's link. Its tournament may be deleted, since that can be undone."""
    found = TournamentTable.objects.filter(game__keep_token=token)
    return next(iter(found.select_related("game", "tournament")), None)


def of(game: Game) -> TournamentTable | None:
    """None too while its tournament is deleted. The game remembers the answer, since a page asks several times."""
    table: TournamentTable | None = getattr(game, "at_table", None)
    return table if table and not table.tournament.deleted_at else None


def tournament_of(game: Game) -> Tournament | None:
    """The one at whose table it is, or was until its round was taken back."""
    place = getattr(game, "at_table", None) or getattr(game, "former_table", None)
    return place.tournament if place and not place.tournament.deleted_at else None


def is_shut_out_of_match(leg: Game, browser: str) -> bool:
    """For one who only watches the leg. Whoever watches the match's company watches the match."""
    match = tournament_of(leg)
    if match is None or not match.shuts_out(browser, leg.started_at):
        return False
    return not Company.known_to(browser).filter(tournaments__tournament=match).exists()


def last_round(tournament: Tournament) -> int:
    return standing(tournament).values_list("round", flat=True).last() or 0


def organized_by_others(browser: str) -> QuerySet[TournamentTable]:
    """The tables at which this browser may do no more than keep the score."""
    theirs = Tournament.objects.filter(tables__game__bookmarks__browser=browser).distinct()
    theirs = theirs.exclude(pk__in=tournaments.organized_by(browser).values("pk"))
    return TournamentTable.objects.filter(tournament__in=[one.pk for one in theirs if not one.is_match])


def in_any_tournament() -> set[int]:
    return set(TournamentTable.objects.values_list("game", flat=True))


def place(tournament: Tournament, round: int, final: bool, seated: Sequence[Game]) -> None:
    """Make a round of these games, in a locked tournament."""
    TournamentTable.objects.bulk_create(
        TournamentTable(tournament=tournament, game=game, round=round, number=number, final=final, players=game.playing)
        for number, game in enumerate(seated, 1)
    )


def count_in_company(tournament: Tournament, joining: Iterable[Game]) -> None:
    if company := tournaments.company_of(tournament):
        company_games.add_seated(company, joining)


def drop(tournament: Tournament, pks: Collection[int]) -> None:
    """These games leave their tables and are deleted. A phone that had deals waiting for one can restore it."""
    TournamentTable.objects.filter(game__in=pks).delete()
    CompanyGame.objects.filter(game__in=pks, settled__isnull=True).delete()
    for game in Game.objects.filter(pk__in=pks, deleted_at=None):
        games.set_deleted(game, True)
        FormerTable.objects.update_or_create(game=game, defaults={"tournament": tournament})


def tell_the_phones(tournament: Tournament, round: int) -> None:
    """A game's screen shows the room's clock and the way to the next round, and follows only the game's version."""
    Game.objects.filter(at_table__tournament=tournament, at_table__round=round).update(version=F("version") + 1)


def check_seats(tournament: Tournament, record: TournamentRecord) -> None:
    """Raises a `Refusal`. A deleted game counts too, since it can be restored."""
    seated = {
        (round, number): players
        for round, number, players in tournament.tables.values_list("round", "number", "players")
    }
    last_round, most_tables = (max((place[part] for place in seated), default=0) for part in (0, 1))
    record.check_seats(
        [
            Round([seated.get((round, number), ()) for number in range(1, most_tables + 1)])
            for round in range(1, last_round + 1)
        ]
    )


def reseat(table: TournamentTable, players: Sequence[str]) -> None:
    """Give the game these names, which the caller has found fit."""
    with revisions.locked(table.game) as game:
        TournamentTable.objects.filter(pk=table.pk).update(players=list(players))
        scored, stamp = sheets.load(game), revisions.current_revision(game, None).stamp
        set_up.change(game, stamp, game.title, list(players), set_up.rules_in_force(scored))


def end(game: Game) -> bool:
    """Whether the game was still on."""
    with revisions.locked(game) as game:
        if game.finished:
            return False
        stop = revisions.following_entry(
            game, sheets.entry_to_data(game, End(note=_("Closed by the organizer"))), new_token()
        )
        revisions.revise(game, stop, None)
        return True


def has_begun(game: Game) -> bool:
    """A game that was only closed has not."""
    return any(not isinstance(line.entry, End) for line in sheets.load(game).sheet.lines)


def as_seen(scored: ScoredGame) -> str:
    """Names a game's entries and players as a form has shown them."""
    return mark_of(*scored.game.names, *(row.stamp for row in scored.rows), size=16)


def write_result(table: TournamentTable, seen: str, result: Entry) -> None:
    """Put the result in the place of whatever the game has, as one step of Undo. Raises a `Refusal`."""
    with revisions.locked(table.game) as game:
        scored = sheets.load(game)
        if [line.entry for line in scored.sheet.lines] == [result]:
            return
        if seen != as_seen(scored):
            raise Refusal(Stopped.SHEET_MOVED_ON())
        data = sheets.entry_to_data(game, result)
        changes: list[tuple[Revision, Revision | None]] = []
        for row in scored.rows:
            place = game.places.get(uid=row.uid)
            revision = Revision(place=place, action=Action.DELETE)
            if row.uid == scored.result_uid:
                revision.action, revision.data = Action.EDIT, data
            changes.append((revision, revisions.current_revision(game, place)))
        if not scored.result_uid:
            changes.append((revisions.following_entry(game, data, new_token()), None))
        revisions.append_together(game, changes)
        revisions.rescore(game)
        # Should this be undone, deals that waited on a phone can still come in.
        TournamentTable.objects.filter(pk=table.pk, rights=Rights.KEEP).update(rights=Rights.SEND)


def on_game_saved(instance: Game, created: bool, update_fields: Collection[str] | None, **_signal: Any) -> None:
    """Runs under the game's lock, so a `Refusal` undoes the change, by whichever way that came."""
    if created or "version" not in (update_fields or ()):
        return
    if table := next(iter(TournamentTable.objects.filter(game_id=instance.pk)), None):
        if instance.playing != table.players:
            _accept_names(table, instance.playing)
        if instance.finished:
            note_result(table, sheets.load(instance))


def _accept_names(table: TournamentTable, names: list[str]) -> None:
    """In a match a new name is a correction or a newcomer. In a tournament only the organizer's list has such."""
    TournamentTable.objects.filter(pk=table.pk).update(players=names)
    if table.tournament.deleted_at:
        check_seats(table.tournament, table.tournament.record)
        return
    with tournaments.locked(table.tournament) as tournament:
        record = tournament.record
        if tournament.is_match:
            for old, new in zip(table.players, names, strict=False):
                if old != new and record.roster.find(new) in (None, record.roster.find(old)):
                    record = record.renamed(record.roster.who(old), new)
            tournament.record = record = record.with_players(names)
        check_seats(tournament, record)


def note_result(table: TournamentTable, scored: ScoredGame) -> None:
    """A game that is reopened and finished again makes one correction, at the end."""
    result = result_so_far(scored.table)
    own = {share.player: share.result for share in result.shares} if result else {}
    after = [[name, write_number(own[name])] for name in scored.game.playing if name in own]
    if after == (table.settled or []):
        return
    if table.settled and [figure for _name, figure in table.settled] != [figure for _name, figure in after]:
        table.corrections.append({"before": table.settled, "after": after, "made_at": timezone.now().isoformat()})
        if len(table.corrections) > MOST_CORRECTIONS:
            first, second, *others = table.corrections
            table.corrections = [second | {"before": first["before"]}, *others]
    table.settled = after
    table.save(update_fields=["settled", "corrections"])
