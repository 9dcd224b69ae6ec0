"""Writing, editing and deleting entries: each exactly once, and never over what another phone wrote."""

from bisect import bisect, bisect_left
from operator import attrgetter
from typing import NamedTuple

from referee.entries import End, Entry
from referee.reasons import Format, Invalid, Refusal
from referee.record import MOST_PLAYERS
from referee.schema import name_key
from scorekeeper.copies.marks import mark_of
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Place, Revision
from scorekeeper.storage import aliases, sheets
from scorekeeper.storage.clashes import NeverWritten, Rival
from scorekeeper.storage.just_now import check_noticed
from scorekeeper.storage.meeting import Meeting, Settled
from scorekeeper.storage.revisions import Action, current_revision, locked, new_place, revise, set_marks
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Stopped, Ticket


class Saved(NamedTuple):
    scored: ScoredGame
    uid: str  # where the entry stands
    was_there: bool = False  # another phone had written the same, and nothing was added


def recorded(game: Game, ticket: Ticket) -> bool:
    return Revision.objects.filter(game=game, request_key=ticket.request_key).exists()


def save(game: Game, ticket: Ticket, entry: Entry, by_parts: bool = False) -> Saved:
    """Add or edit an entry. Raises a `Conflict` or a `Refusal`, and then changes nothing on the sheet.

    `by_parts` says that the phone only means to add the entry's last part, such as a trick.
    """
    if not entry.newcomer:  # he has no id until the lock is held
        sheets.score_ahead(game, ticket.uid, sheets.entry_to_data(game, entry))
    try:
        with locked(game) as fresh:
            # The entry speaks of players by the names that they had before the lock.
            if fresh.names[: len(game.names)] != game.names:
                names = dict(zip(game.names, fresh.names, strict=False))
                entry = entry.renamed(names | _newcomer(entry, game.names))
            return _save(Meeting(sheets.load(fresh), ticket, entry, by_parts))
    except Rival as rival:
        if rival.uid != ticket.uid:
            aliases.note_rival(game, rival.uid, ticket.uid)
        raise


def _save(meeting: Meeting) -> Saved:
    scored, ticket, entry = meeting.scored, meeting.ticket, meeting.mine
    game = scored.game
    named = Place.objects.filter(game_id=game.pk, uid__in=[ticket.uid, ticket.after, ticket.before])
    known = {place.uid: place for place in named}
    if ticket.uid in known and recorded(game, ticket):
        return Saved(scored, ticket.uid)
    found = meeting.at_its_place() if ticket.uid in known else _find_place(meeting, known)
    revision = Revision(stamp=ticket.stamp, request_key=ticket.request_key, author=ticket.author)
    replaced = None
    if isinstance(found, Settled):
        replaced, place = found.theirs, found.theirs.place
        assert place
        if found.mine is None:
            set_marks(replaced, found.marks)
            return Saved(scored, place.uid, was_there=True)
        if meeting.by_parts and place.uid == ticket.uid and ticket.despite != replaced.stamp:
            check_noticed(scored, ticket, entry)
        entry, revision.action, revision.known_as = found.mine, Action.EDIT, str(found.marks)
    else:
        before = game.places.filter(uid=found).first() if found else None
        if not before:
            check_noticed(scored, ticket, entry)
        revision.action, place = Action.ADD, new_place(game, ticket.uid, before, ticket.written_at)
    _add_name(game, entry.newcomer)
    revision.place, revision.data = place, sheets.entry_to_data(game, entry)
    sets_a_limit = any(form.sets_option and form.edits(entry) for form in KINDS[game.kind].forms.values())
    return Saved(revise(game, revision, replaced, play_on=sets_a_limit and not replaced), place.uid)


def _find_place(meeting: Meeting, known: dict[str, Place]) -> Settled | str:
    """See `Meeting.among`."""
    ticket, rows = meeting.ticket, meeting.scored.rows
    if ticket.base and not ticket.after and not meeting.by_parts:
        raise NeverWritten(ticket.uid)
    if ticket.after and ticket.after not in known:
        meeting.with_no_place()
        return ticket.before
    after, before = known.get(ticket.after), known.get(ticket.before)
    start = bisect(rows, after.position, key=attrgetter("position")) if after else 0
    stop = bisect_left(rows, before.position, key=attrgetter("position")) if before else len(rows)
    return meeting.among(range(start, stop))


def delete(game: Game, uid: str, base: str) -> ScoredGame:
    sheets.score_ahead(game, uid, "")
    with locked(game) as game:
        place = game.places.get(uid=aliases.place_of(game, uid))
        current = current_revision(game, place)
        if not current.data:
            return sheets.load(game)
        if current.stamp != base and mark_of(base) not in current.marks.now:
            raise Refusal(Stopped.SHEET_MOVED_ON())
        is_a_stop = isinstance(sheets.entry_from_data(game, current.data), End)
        return revise(game, Revision(place=place, action=Action.DELETE), current, play_on=is_a_stop)


def _newcomer(entry: Entry, names: list[str]) -> dict[str, str]:
    return {entry.newcomer: entry.newcomer} if entry.newcomer and entry.newcomer not in names else {}


def _add_name(game: Game, name: str | None) -> None:
    """A name whose joining was undone counts for nothing: it takes the new spelling, and fills no seat."""
    if not name:
        return
    playing = game.playing
    if name_key(name) in map(name_key, playing):
        return
    if len(playing) >= MOST_PLAYERS:
        raise Invalid(Format.PLAYER_COUNT(count=len(playing) + 1, low=2, high=MOST_PLAYERS))
    game.names = [name if name_key(other) == name_key(name) else other for other in game.names]
    if name not in game.names:
        game.names.append(name)
