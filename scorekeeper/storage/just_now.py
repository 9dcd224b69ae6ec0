"""What another phone has only just written is on this phone's screen, but its owner may not have noticed it."""

from datetime import timedelta

from django.utils import timezone

from referee import sameness
from referee.entries import Entry
from scorekeeper.models import Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.clashes import PassedDeals, Rival, Twin
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Ticket

# No deal is played so quickly, so the same entry from two phones within this time is likely to be one.
JUST_NOW = timedelta(minutes=2)
# More than the tricks of two rounds.
_LATEST = 30


def check_noticed(scored: ScoredGame, ticket: Ticket, mine: Entry) -> None:
    """Raises a `Conflict` if what is about to be added at the end may belong to what has just been written."""
    if not ticket.author:
        return
    fresh = _by_other_phones(scored, ticket, mine)
    for revision, index, theirs in fresh:
        if revision.stamp == ticket.despite:
            return
        if sameness.repeats(scored.sheet.before(index), theirs, mine):
            raise Twin(revision, scored.rows[index].uid)
    for revision, index, theirs in fresh:
        if index == scored.last_deal and theirs.is_deal and not ticket.despite:
            if mine.waits_for_deal:
                raise PassedDeals(revision, [scored.rows[index].uid])
            if mine.ends_deal and not mine.is_deal:
                raise Rival(revision, scored.rows[index].uid)


def _by_other_phones(scored: ScoredGame, ticket: Ticket, mine: Entry) -> list[tuple[Revision, int, Entry]]:
    """The newest first, back to this phone's own last deal or part, since a keeper can be one behind."""
    game, last = scored.game, scored.last_deal
    first = 0 if last is None else scored.deal_before(last) or 0
    indexes = {scored.rows[index].uid: index for index in range(first, len(scored.rows))}
    latest = game.revisions.filter(number__gt=game.version - _LATEST, made_at__gt=timezone.now() - JUST_NOW)
    found = []
    for revision in latest.exclude(author="").exclude(data="").select_related("place").order_by("-number"):
        if revision.place is None or (index := indexes.get(revision.place.uid)) is None:
            continue
        standing = scored.sheet.lines[index].entry
        written = standing if revision.current else sheets.entry_from_data(game, revision.data)
        if not (revision.current or written.begins(standing)):
            continue
        if revision.author != ticket.author:
            found.append((revision, index, written))
        elif written.ends_deal or not mine.ends_deal:
            break
    return found
