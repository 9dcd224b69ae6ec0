"""Where an entry belongs in a stored game, and where the one after it does."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import QueryDict

from referee.entries import Entry
from referee.table import Table
from scorekeeper.forms.entry import EntryForm
from scorekeeper.games.kind import KINDS
from scorekeeper.scoreboard.items import Item
from scorekeeper.storage import aliases, sheets
from scorekeeper.storage.sheets import Row, ScoredGame
from scorekeeper.tickets import BETWEEN_NAMES, Ticket


class NextDeal(NamedTuple):
    """Where the game screen's form stands."""

    fields: dict[str, str]  # what it holds without a tap
    table: Table
    follows: str  # differs as soon as another deal, or another part of one, stands before it
    progress: tuple[int, int]  # deals, then parts


def form_at(
    scored: ScoredGame, name: str, uid: str, before: str, data: QueryDict | None, initial: Any = None
) -> EntryForm[Any]:
    """The form `name`, for the table as it stands where the entry `uid` is, or in front of `before`, or at the end."""
    form_class, index = KINDS[scored.game.kind].forms[name], scored.index(uid)
    place = scored.index(before) if index is None else index
    table = scored.table if place is None else scored.sheet.before(place)
    editing = None if index is None else scored.sheet.lines[index]
    if editing and editing.entry.type not in form_class.entry_types:
        editing = None
    return form_class(table, scored.game.player_ids, data, editing=editing, initial=initial)


def place(scored: ScoredGame, name: str, ticket: Ticket, data: QueryDict) -> tuple[Ticket, EntryForm[Any]]:
    """The filled-in form where its entry belongs, with a ticket for that place.

    A deal that was moved behind another phone's has a new dealer. It keeps the one it was entered with, `dealt_by`,
    if the new one would make it impossible or leave out a player whose tricks were entered.
    """
    ticket = aliases.in_the_sheets_terms(scored, ticket)
    tickets = [_with_its_seats(scored, ticket), ticket] if name == "deal" else [ticket]
    answers = [data, changed(data, dealer=data["dealt_by"])] if data.get("dealt_by") else [data]
    for candidate in dict.fromkeys(tickets):
        forms = [form_at(scored, name, candidate.uid, candidate.before, answer) for answer in answers]
        if valid := [form for form in forms if form.is_valid()]:
            form = min(valid, key=_answers_lost) if len(valid) > 1 else valid[0]
            moved = form.data.get("dealt_by") not in (None, "", form.data.get("dealer"))
            return replace(candidate, stamp=aliases.moved_stamp(candidate.stamp)) if moved else candidate, form
    return ticket, forms[-1]


def _answers_lost(form: EntryForm[Any]) -> int:
    """How many answers the entry does not keep, such as no tricks for a whister who now holds no cards."""
    kept = type(form)(form.table, form.ids, editing=form.line).initial
    return sum(name not in kept for name in form.fields if form.data.get(name))


def changed(data: QueryDict, **fields: Any) -> QueryDict:
    again = data.copy()
    for name, value in fields.items():
        again[name] = value
    return again


def _with_its_seats(scored: ScoredGame, ticket: Ticket) -> Ticket:
    """A deal that was entered before somebody joined or left belongs in front of that, with the seats that it had."""
    seen = scored.index(ticket.after) if ticket.after else -1
    if ticket.base or ticket.before or seen is None:
        return ticket
    for index in range(seen + 1, len(scored.rows)):
        if scored.sheet.lines[index].table.seats != scored.sheet.before(index).seats:
            return replace(ticket, before=scored.rows[index].uid)
    return ticket


def with_entry(scored: ScoredGame, ticket: Ticket, form: EntryForm[Any]) -> ScoredGame:
    """The game as it would stand with a valid form's entry, or a `Refusal`. Nothing is stored."""
    rows, row = list(scored.rows), Row(ticket.uid, ticket.stamp, sheets.entry_to_data(scored.game, form.entry), 0)
    if (index := scored.index(ticket.uid)) is not None:
        rows[index] = row
    else:
        before = scored.index(ticket.before)
        rows.insert(len(rows) if before is None else before, row)
    return sheets.score(scored.game, rows)


def next_deal(scored: ScoredGame) -> NextDeal:
    """At the end of the sheet."""
    last = scored.last_deal
    found = NextDeal({}, scored.table, "", (0, 0)) if last is None else following(scored, last)
    fields = {"dealer": scored.game.player_ids[scored.table.dealer]} | (found.fields if "uid" in found.fields else {})
    if not scored.rows:  # until then a tournament's organizer can put others in the chairs
        fields["seated"] = BETWEEN_NAMES.join(scored.game.names)
    return found._replace(fields=fields | {"after": scored.last_uid}, table=scored.table)


def this_deal(scored: ScoredGame) -> str:
    """Names the deal being played and its dealer. An address carries it as `at`, since Back can outlast the deal."""
    return f"{next_deal(scored).follows}.{scored.game.player_ids[scored.table.dealer]}"


def is_past(scored: ScoredGame, at: str | None) -> bool:
    return bool(at) and at != this_deal(scored)


def last_written(scored: ScoredGame) -> list[Item]:
    """The last entry, if any; or a deal that is saved part by part, if it went on after that entry was written."""
    deal, last = scored.last_deal, len(scored.rows) - 1
    if deal is None or deal == last or not KINDS[scored.game.kind].deal_form.parts(scored.sheet.lines[deal].entry):
        return scored.items(-1)
    stamps = [scored.rows[deal].stamp, scored.rows[last].stamp]
    order = dict(scored.game.revisions.filter(stamp__in=stamps).values_list("stamp", "pk"))
    # A preview's entry is not stored yet, and is the newest.
    of_the_deal, of_the_last = (order.get(stamp, math.inf) for stamp in stamps)
    return [scored.item(deal if of_the_deal > of_the_last else last)]


def seen_in_deal(scored: ScoredGame, number: str) -> tuple[Table, str]:
    """The table and its last entry's uid while the deal with this number was played. By default, as they stand."""
    for index, line in enumerate(scored.sheet.lines if number else ()):
        if str(line.table.deals) == number:
            return scored.sheet.before(index), scored.rows[index - 1].uid if index else ""
    return scored.table, scored.last_uid


def behind(scored: ScoredGame, uid: str, sent: Entry | None = None, count: int | None = None) -> NextDeal | None:
    """Where a phone goes on once the entry that it `sent`, in `count` parts, stands at `uid`. None for no change."""
    index = scored.index(uid)
    if index is None:
        return None
    # The sheet has that round written at once, so the phone's further parts belong to it and begin no other.
    if sent and sent.in_progress and not KINDS[scored.game.kind].deal_form.parts(scored.sheet.lines[index].entry):
        return None
    return following(scored, index, count)


def following(scored: ScoredGame, index: int, count: int | None = None) -> NextDeal:
    """Straight after the entry at `index`, or after the first `count` of its parts, whatever else is on the sheet."""
    row, line, ids = scored.rows[index], scored.sheet.lines[index], scored.game.player_ids
    form = KINDS[scored.game.kind].deal_form
    parts = len(form.parts(line.entry) or ())
    count = parts if count is None else min(count, parts)
    if count == parts and not form.goes_on(line.entry):
        return NextDeal(
            {"after": row.uid, "dealer": ids[line.table.dealer]}, line.table, row.uid, (line.table.deals, 0)
        )
    before = scored.sheet.before(index)
    fields = {"after": row.uid, "dealer": ids[line.dealer], "uid": row.uid, "base": row.stamp, "note": line.entry.note}
    return NextDeal(
        fields | form.after_parts(line.entry, count, ids), before, f"{row.uid}/{count}", (before.deals, count)
    )
