"""The ways out of a conflict. Each is the same request again, with a ticket that knows of the other entry."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import QueryDict

from referee.entries import Entry
from scorekeeper.entering import placing
from scorekeeper.entering.placing import NextDeal
from scorekeeper.forms.entry import EntryForm
from scorekeeper.games.kind import KINDS
from scorekeeper.storage.clashes import Conflict, NeverWritten, PassedDeals, Twin, UnseenRuling
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Ticket, new_token


class Ways(NamedTuple):
    """None where that way is not open."""

    add: QueryDict | None
    replace: QueryDict | None
    then: NextDeal | None  # where the phone's later deals go on if this one is dropped
    earlier: Mapping[str, QueryDict] = {}  # in front of one of their entries, by its uid


MOST_DEALS_OFFERED = 3


def parts_of(scored: ScoredGame, name: str, form: EntryForm[Any]) -> int | None:
    """How many parts the entry has, if its form only adds the last of them."""
    parts = KINDS[scored.game.kind].deal_form.parts(form.entry) if name == "deal" else None
    return len(parts) if parts else None


def ways_out(scored: ScoredGame, name: str, ticket: Ticket, form: EntryForm[Any], conflict: Conflict) -> Ways:
    assert isinstance(form.data, QueryDict)
    # The uid and the stamp stay where they can, since corrections that wait on the phone name them.
    data = placing.changed(form.data, despite=conflict.theirs.stamp)
    count = parts_of(scored, name, form)
    if isinstance(conflict, Twin):
        last = scored.last_deal if form.entry.ends_deal else scored.index(conflict.uid)
        return Ways(data, None, None if last is None else placing.following(scored, last))
    if isinstance(conflict, UnseenRuling):
        earlier = {conflict.uid: placing.changed(data, before=conflict.uid)}
        return Ways(placing.changed(data, after=conflict.uid), None, None, earlier)
    if isinstance(conflict, PassedDeals):
        return Ways(placing.changed(data, after=conflict.uid), None, None, _in_front(scored, data, conflict.deals))
    if isinstance(conflict, NeverWritten):
        return Ways(_as_the_next(scored, name, form.entry, data, conflict, None), None, None)
    index = scored.index(conflict.uid)
    # A deal never takes the place of a ruling that ended it: the penalty would go with it.
    alike = index is None or scored.sheet.lines[index].entry.is_deal or not form.entry.is_deal
    in_its_place = placing.changed(data, uid=conflict.uid, base=conflict.theirs.stamp, after="")
    fits = placing.place(scored, name, Ticket(conflict.uid, base=conflict.theirs.stamp), in_its_place)[1].is_valid()
    replace = in_its_place if alike and fits else None
    if ticket.base and not count:
        return Ways(None, replace, None)
    if ticket.uid == conflict.uid:
        data = placing.changed(data, uid=new_token())
    if not form.entry.ends_deal and index is not None:
        return Ways(placing.changed(data, after=conflict.uid), replace, placing.next_deal(scored))
    then = going_on(scored, conflict, count)
    # Adding only the last part would lose the others, which are not on the sheet.
    whole = count is not None and count > 1 and then is None
    return Ways(None if whole else _as_the_next(scored, name, form.entry, data, conflict, count), replace, then)


def _in_front(scored: ScoredGame, data: QueryDict, deals: list[str]) -> dict[str, QueryDict]:
    """Of a long run of deals, the first is where the phone stood, and the last are those that the table remembers."""
    ways = {}
    for uid in [*deals[:1], *deals[1:][1 - MOST_DEALS_OFFERED :]]:
        if (index := scored.index(uid)) is not None:
            ways[uid] = placing.changed(data, before=uid, after=scored.rows[index - 1].uid if index else "")
    return ways


def going_on(scored: ScoredGame, conflict: Conflict, count: int | None) -> NextDeal | None:
    """After their entry, or after as many of its parts as the phone had. None if the two cannot be set side by side."""
    index = scored.index(conflict.uid)
    if index is None or (count and not KINDS[scored.game.kind].deal_form.parts(scored.sheet.lines[index].entry)):
        return None
    return placing.following(scored, index, count)


def _as_the_next(
    scored: ScoredGame, name: str, entry: Entry, data: QueryDict, conflict: Conflict, count: int | None
) -> QueryDict | None:
    """At the end of the sheet, dealt by the next dealer; an inserted entry goes straight after theirs."""
    fields = {"uid": data.get("uid", ""), "base": "", "after": scored.last_uid}
    index = scored.index(conflict.uid)
    inserted = bool(data.get("before")) and index is not None
    if inserted:
        fields["after"] = conflict.uid
    if name != "deal":
        return placing.changed(data, **fields)
    where = placing.following(scored, index) if inserted and index is not None else placing.next_deal(scored)
    if "uid" in where.fields and not count:
        return None
    if count:
        fields |= KINDS[scored.game.kind].deal_form.after_parts(entry, 0, scored.game.player_ids)
    fields |= where.fields
    again = placing.changed(data, **fields, dealt_by=data.get("dealt_by") or data.get("dealer", ""))
    moved = Ticket(fields["uid"], base=fields["base"], after=fields["after"], before=data.get("before", ""))
    return again if placing.place(scored, name, moved, again)[1].is_valid() else None
