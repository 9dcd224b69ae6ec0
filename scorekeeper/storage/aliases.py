"""A phone goes on naming an entry by its own uid, though the sheet may hold it under another phone's."""

from dataclasses import replace

from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.models import Game, Revision
from scorekeeper.storage.revisions import current_revision, locked, set_marks
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Ticket


def _rival_mark(uid: str) -> str:
    """It names no state of any copy, so it tells the merge of nothing that was replaced."""
    return mark_of("rival", uid)


def moved_stamp(stamp: str) -> str:
    """With another dealer it is not the state that its phone knows, whose correction would bring the old one back."""
    return mark_of("moved", stamp, size=len(stamp))


def note_rival(game: Game, place_uid: str, uid: str) -> None:
    """The entry `uid` was set against the one at a place. If it is dropped, the server hears no more of it."""
    with locked(game) as game:
        theirs = current_revision(game, game.places.get(uid=place_uid))
        set_marks(theirs, theirs.marks.over(Marks((_rival_mark(uid),))))


def place_of(game: Game, uid: str, or_rival: bool = True) -> str:
    """The uid of the entry's own place; failing that, of the entry that was the same, or that it was set against."""
    if game.places.filter(uid=uid).exists():
        return uid
    for mark in (mark_of(uid), _rival_mark(uid)) if or_rival else (mark_of(uid),):
        # SQLite's search ignores case.
        found = Revision.objects.filter(game=game, current=True, known_as__contains=mark).select_related("place")
        for revision in found.order_by("-number"):
            if revision.place and mark in revision.marks.every:
                return revision.place.uid
    return uid


def in_the_sheets_terms(scored: ScoredGame, ticket: Ticket) -> Ticket:
    """The ticket with each entry named as the sheet names it."""

    def named(uid: str, or_rival: bool = True) -> str:
        return uid if not uid or scored.index(uid) is not None else place_of(scored.game, uid, or_rival)

    # A new entry that follows the last one has met no other. One that is added beside its rival stays itself.
    is_next = not ticket.base and ticket.after == scored.last_uid
    uid = ticket.uid if is_next else named(ticket.uid, or_rival=bool(ticket.base))
    return replace(ticket, uid=uid, after=named(ticket.after), before=named(ticket.before))
