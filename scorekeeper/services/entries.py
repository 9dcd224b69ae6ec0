"""Writing, editing and deleting entries: each exactly once, and never over what another phone wrote."""

from dataclasses import dataclass, field, replace

from django.db.models import F, Max

from referee import entries
from referee.reasons import Format, Invalid, Refusal
from referee.record import MOST_PLAYERS
from referee.schema import check_distinct
from scorekeeper import sheets
from scorekeeper.models import Entry, Game, Revision, new_token
from scorekeeper.services.revisions import Action, Stopped, current_revision, locked, revise
from scorekeeper.sheets import ScoredGame


@dataclass(frozen=True)
class Ticket:
    """Which entry a phone means to write, and what it had seen when it began."""

    uid: str = field(default_factory=new_token)
    stamp: str = field(default_factory=new_token)  # for the revision that this makes
    base: str = ""  # the stamp of the revision that it edits
    after: str = ""  # the uid of the last entry on its sheet
    before: str = ""  # the uid of the entry in front of which it inserts
    request_key: str = field(default_factory=new_token)


class Conflict(Exception):
    """Another phone got there first. `theirs` is the revision in the way; its data is empty if they deleted it."""

    def __init__(self, theirs: Revision, uid: str) -> None:
        self.theirs, self.uid = theirs, uid


def is_recorded(game: Game, ticket: Ticket) -> bool:
    return Revision.objects.filter(game=game, request_key=ticket.request_key).exists()


def in_its_place(scored: ScoredGame, ticket: Ticket) -> Ticket:
    """A deal that was entered before somebody joined or left belongs in front of that, with the seats that it had."""
    seen = scored.index(ticket.after) if ticket.after else -1
    if ticket.base or ticket.before or seen is None:
        return ticket
    for index in range(seen + 1, len(scored.rows)):
        if scored.sheet.lines[index].table.seats != scored.sheet.before(index).seats:
            return replace(ticket, before=scored.rows[index].uid)
    return ticket


def save(game: Game, ticket: Ticket, entry: entries.Entry) -> ScoredGame:
    """Add or edit an entry. Raises `Conflict` or a `Refusal`, and then stores nothing."""
    names = game.names
    with locked(game) as game:
        named = Entry.objects.filter(game_id=game.pk, uid__in=[ticket.uid, ticket.after, ticket.before])
        known = {stored.uid: stored for stored in named}
        if ticket.uid in known and is_recorded(game, ticket):
            return sheets.load(game)
        # The entry speaks of players by the names that they had before the lock.
        if game.names[: len(names)] != names:
            entry = entry.renamed(dict(zip(names, game.names, strict=False)) | _newcomer(entry, names))
        _add_name(game, entry.newcomer)
        revision = Revision(data=sheets.entry_to_data(game, entry), stamp=ticket.stamp, request_key=ticket.request_key)
        if stored := known.get(ticket.uid):
            revision.entry, revision.action = stored, Action.EDIT
            return revise(game, revision, _unchanged(game, stored, ticket.base))
        place, after = _make_room(game, ticket.uid, known.get(ticket.before)), known.get(ticket.after)
        # Nearly always the entry comes straight after the one that the phone saw, and nothing can lie between.
        if place.position != (after.position if after else 0) + 1:
            _check_nothing_new(game, entry, ticket, known)
        revision.entry, revision.action = place, Action.ADD
        return revise(game, revision, None)


def delete(game: Game, uid: str, base: str) -> None:
    with locked(game) as game:
        stored = game.entries.get(uid=uid)
        current = current_revision(game, stored)
        if not current.data:
            return
        if current.stamp != base:
            raise Refusal(Stopped.SHEET_MOVED_ON())
        revise(game, Revision(entry=stored, action=Action.DELETE), current)


def _newcomer(entry: entries.Entry, names: list[str]) -> dict[str, str]:
    return {entry.newcomer: entry.newcomer} if entry.newcomer and entry.newcomer not in names else {}


def _add_name(game: Game, name: str | None) -> None:
    if name and name not in game.names:
        game.names = [*game.names, name]
        check_distinct(game.names)
        if len(game.names) > MOST_PLAYERS:
            raise Invalid(Format.PLAYER_COUNT(count=len(game.names), low=2, high=MOST_PLAYERS))


def _unchanged(game: Game, stored: Entry, base: str) -> Revision:
    current = current_revision(game, stored)
    if current.stamp != base:
        raise Conflict(current, stored.uid)
    return current


def _check_nothing_new(game: Game, entry: entries.Entry, ticket: Ticket, known: dict[str, Entry]) -> None:
    """A deal conflicts with a deal that the phone had not seen in that place, any other entry with one of its type."""
    after, before = known.get(ticket.after), known.get(ticket.before)
    unseen = game.revisions.filter(current=True, entry__position__gt=after.position if after else 0).exclude(data="")
    if before:
        unseen = unseen.filter(entry__position__lt=before.position)
    # If the entry that it follows never arrived, the likeliest double is the latest one.
    order = "-entry__position" if ticket.after and not after else "entry__position"
    for revision in unseen.annotate(uid=F("entry__uid")).order_by(order):
        theirs = sheets.entry_from_data(game, revision.data)
        if theirs.type == entry.type or (theirs.ends_deal and entry.ends_deal):
            raise Conflict(revision, revision.uid)


def _make_room(game: Game, uid: str, before: Entry | None) -> Entry:
    if before:
        game.entries.filter(position__gte=before.position).update(position=F("position") + 1)
        position = before.position
    else:
        position = (game.entries.aggregate(last=Max("position"))["last"] or 0) + 1
    return Entry.objects.create(game=game, uid=uid, position=position)
