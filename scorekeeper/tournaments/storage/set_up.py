"""Changing a tournament's settings, its players and the judge's points. Each may raise a `Refusal`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from referee.reasons import Format, Invalid, Refusal
from referee.standings.tournament import Adjustment
from referee.tournament_record import FEWEST_ENTRANTS, MOST_ADJUSTMENTS, TournamentRecord, Unruly
from scorekeeper.copies import tracking
from scorekeeper.copies.tournament_copy import TournamentSetUp
from scorekeeper.tickets import Barred
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import tables
from scorekeeper.tournaments.storage.tournaments import locked


def as_seen(record: TournamentRecord) -> str:
    """Names the settings as a form has shown them."""
    return tracking.fingerprint(TournamentSetUp.of(record))


def change(tournament: Tournament, seen: str, new: TournamentRecord) -> None:
    """Take the name, date, settings, scoring and rules of `new`. Games that have been started stay as they are."""
    with locked(tournament) as tournament:
        old = tournament.record
        if as_seen(old) not in (seen, as_seen(new)):
            raise Refusal(Barred.MOVED_ON())
        tournament.record = replace(old, **TournamentSetUp.of(new)._asdict())
        if old.settings.minutes and not new.settings.minutes:
            tournament.clock_ends_at = tournament.clock_left = None
        tables.tell_the_phones(tournament, tables.last_round(tournament))


def come_and_go(tournament: Tournament, came: Sequence[str], left: Collection[str]) -> None:
    """Nobody moves who is playing."""
    with locked(tournament) as tournament:
        record = tournament.record.with_players(came)
        gone = {player for name in left if (player := record.roster.find(name))}
        tournament.record = replace(record, absent=record.absent | gone)


def rename(tournament: Tournament, old: str, new: str) -> None:
    """In his games too."""
    with locked(tournament) as tournament:
        record = tournament.record
        player = _player(record, old)
        tournament.record = record.renamed(player, new)
        for table in tables.standing(tournament):
            names = [new if record.roster.find(name) == player else name for name in table.players]
            if names != table.players:
                tables.reseat(table, names)


def remove(tournament: Tournament, name: str) -> None:
    """Only one who has had no seat and no points."""
    with locked(tournament) as tournament:
        record = tournament.record
        player = _player(record, name)
        seated = (name for players in tournament.tables.values_list("players", flat=True) for name in players)
        if player in map(record.roster.find, [*seated, *(one.player for one in record.adjustments)]):
            raise Refusal(Barred.HAS_PLAYED(player=player))
        if len(record.players) <= FEWEST_ENTRANTS:
            raise Refusal(Unruly.TOO_FEW_ENTRANTS(least=FEWEST_ENTRANTS))
        tournament.record = replace(
            record,
            players=tuple(other for other in record.players if other != player),
            absent=record.absent - {player},
            aliases={alias: other for alias, other in record.aliases.items() if other != player},
        )


def _player(record: TournamentRecord, name: str) -> str:
    if player := record.roster.find(name):
        return player
    raise Refusal(Unruly.NOT_ENTERED(player=name))


def give_points(tournament: Tournament, adjustment: Adjustment, known: int) -> None:
    """`known` is how many adjustments the form has shown. The same one among any later is this, sent again."""
    with locked(tournament) as tournament:
        record = tournament.record
        adjustment = adjustment._replace(player=_player(record, adjustment.player))
        if len(record.adjustments) >= MOST_ADJUSTMENTS:
            raise Invalid(Format.LIST_LENGTH(count=MOST_ADJUSTMENTS + 1, low=0, high=MOST_ADJUSTMENTS))
        if adjustment not in record.adjustments[known:]:
            tournament.record = replace(record, adjustments=(*record.adjustments, adjustment))


def withdraw_points(tournament: Tournament, index: int, known: int) -> Adjustment:
    with locked(tournament) as tournament:
        record = tournament.record
        adjustments = list(record.adjustments)
        if known != len(adjustments) or index >= known:
            raise Refusal(Barred.MOVED_ON())
        withdrawn = adjustments.pop(index)
        tournament.record = replace(record, adjustments=tuple(adjustments))
        return withdrawn._replace(player=record.roster.who(withdrawn.player))
