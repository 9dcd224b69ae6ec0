"""Writing, editing, inserting and deleting entries. One view serves every entry form of every game."""

import json
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.reasons import Refusal
from scorekeeper.access import Link, game_view
from scorekeeper.browsers import known_browser
from scorekeeper.entering import conflicts, placing
from scorekeeper.entering.placing import NextDeal
from scorekeeper.forms.entry import DealForm, EntryForm, TicketForm
from scorekeeper.models import Place
from scorekeeper.responses import errors, refusals
from scorekeeper.responses.errors import from_script
from scorekeeper.responses.kept_finished import tell_if_kept_finished
from scorekeeper.responses.live import for_script, live_context, render_changes
from scorekeeper.storage import aliases, entries, games, rulings, sheets
from scorekeeper.storage.clashes import Conflict, NeverWritten, PassedDeals, Twin, UnseenRuling
from scorekeeper.storage.entries import Saved
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Ticket
from scorekeeper.wording.lines import tell


def _page(
    request: HttpRequest,
    link: Link,
    name: str,
    form: EntryForm[Any],
    ticket: TicketForm,
    status: int = 200,
    see: str = "",
) -> HttpResponse:
    index = link.scored.index(ticket["uid"].value())
    item = None if index is None else link.scored.item(index)
    context = {
        "link": link,
        "form": form,
        "form_name": name,
        "ticket": ticket,
        "item": item if item and form.edits(item.line.entry) else None,
        "see": see,
    }
    if isinstance(form, DealForm):
        fields = {field.name: field.value() or "" for field in ticket}
        where = {"hints": form.hints(form.table, form.ids), "fields": fields}
        context["state"] = json.dumps({"next": where, "shown": form.shown()})
    return render(request, form.page, context, status=status)


@game_view(keeper=True)
def write(request: HttpRequest, link: Link, name: str) -> HttpResponse:
    """A new entry: at the end, or in front of `?before=`. The rest of the query string fills in the form."""
    if name not in link.kind.forms:
        raise Http404
    if request.method == "POST":
        return _save(request, link, name)
    scored, before = link.scored, request.GET.get("before", "")
    index = scored.index(before)
    stand_in, in_progress = link.kind.forms[name].stand_in, placing.next_deal(scored).fields
    if stand_in and index is None and "uid" in in_progress:
        ticket = TicketForm.blank(uid=in_progress["uid"], base=in_progress["base"])
        return _page(request, link, stand_in, placing.form_at(scored, stand_in, in_progress["uid"], "", None), ticket)
    if index is None:
        ticket = TicketForm.blank(after=placing.seen_in_deal(scored, request.GET.get("in_deal", ""))[1])
    else:
        index = rulings.start_of_deal(scored, index) if name == "deal" else index
        before = scored.rows[index].uid
        ticket = TicketForm.blank(before=before, after=scored.rows[index - 1].uid if index else "")
    return _page(request, link, name, placing.form_at(scored, name, "", before, None, request.GET.dict()), ticket)


@require_safe
@game_view(keeper=True)
def edit(request: HttpRequest, link: Link, uid: str) -> HttpResponse:
    uid = aliases.place_of(link.game, uid)
    index = link.scored.index(uid)
    if index is None:
        messages.info(request, _("That entry was deleted. The history can restore it."))
        return redirect(link.to("history"))
    entry = link.scored.sheet.lines[index].entry
    name = next(name for name, form in link.kind.forms.items() if form.edits(entry))
    ticket = TicketForm.blank(uid=uid, base=link.scored.rows[index].stamp)
    return _page(request, link, name, placing.form_at(link.scored, name, uid, "", None, request.GET.dict()), ticket)


def _save(request: HttpRequest, link: Link, name: str) -> HttpResponse:
    ticket_form = TicketForm(request.POST, auto_id=False)
    if not ticket_form.is_valid():
        raise BadRequest
    ticket, form = placing.place(link.scored, name, ticket_form.ticket(known_browser(request)), request.POST)
    status, see = 422, ""
    try:
        if not from_script(request) and entries.recorded(link.game, ticket):
            return _sent_again(request, link, ticket)
        if form.is_valid():
            count = conflicts.parts_of(link.scored, name, form)
            saved = entries.save(link.game, ticket, form.entry, by_parts=bool(count))
            tell_if_kept_finished(request, link.scored, saved.scored)
            if saved.was_there:
                messages.info(request, _("That was on the sheet already, and is written once."))
            return _saved(request, link, saved, placing.behind(saved.scored, saved.uid, form.entry, count))
        # A repeat of a request that was served may no longer fit the table that it changed.
        if entries.recorded(link.game, ticket):
            return _saved(request, link, Saved(link.scored, ticket.uid), placing.behind(link.scored, ticket.uid))
    except Conflict as conflict:
        return _conflict(request, link, name, ticket, form, conflict)
    except Refusal as refusal:
        words, see = refusals.explain(link, refusal, ticket.uid)
        form.add_error(None, words)
    except OperationalError as error:
        form.add_error(None, errors.storage_trouble(error))
        status = 503
    if not from_script(request):
        return _page(request, link, name, form, ticket_form, status, see)
    response = errors.problem(request, _causes(form), status)
    response.headers["X-See"] = see
    return response


def _sent_again(request: HttpRequest, link: Link, ticket: Ticket) -> HttpResponse:
    """A page's form, after Back. Its user may have meant a second entry, so he is told."""
    if not any(row.stamp == ticket.stamp for row in link.scored.rows):
        messages.info(request, _("That was written before, and then changed or undone. The history can restore it."))
        return redirect(link.to("history"))
    messages.info(request, _("That was on the sheet already, and is written once."))
    return _saved(request, link, Saved(link.scored, ticket.uid), None)


def _causes(form: EntryForm[Any]) -> str:
    labels = {name: f"{field.label} — " for name, field in form.fields.items() if field.label}
    return " ".join(f"{labels.get(name, '')}{error}" for name, found in form.errors.items() for error in found)


def _then(link: Link, scored: ScoredGame, where: NextDeal | None) -> str:
    """Tells the phone where the deal that waits behind this one goes on."""
    return json.dumps(where and for_script(link, scored, where))


def _saved(request: HttpRequest, link: Link, saved: Saved, then: NextDeal | None) -> HttpResponse:
    scored, uid = saved.scored, saved.uid
    if from_script(request):
        return render_changes(request, link, scored, saved.was_there, _then(link, scored, then))
    if uid != scored.last_uid:
        return redirect(f"{link.to('deals')}#entry-{uid}")
    return redirect(link.to("result") if scored.table.finished else link.url)


def _conflict(
    request: HttpRequest, link: Link, name: str, ticket: Ticket, form: EntryForm[Any], conflict: Conflict
) -> HttpResponse:
    """Show both entries, and the ways out."""
    scored = sheets.load(games.as_it_stands(link.game))
    index, ways = scored.index(conflict.uid), conflicts.ways_out(scored, name, ticket, form, conflict)
    item = None if index is None else scored.item(index)
    by_parts = conflicts.parts_of(scored, name, form)
    context = {
        "link": link,
        "twin": isinstance(conflict, Twin),
        "own": bool(ticket.author) and conflict.theirs.author == ticket.author,
        "item": item,
        "theirs": item and tell(item.line),
        "mine": tell(form.line),
        "my_dealer": form.line.dealer,
        "their_uid": conflict.uid,
        "unseen_ruling": isinstance(conflict, UnseenRuling),
        "never_written": isinstance(conflict, NeverWritten),
        "passed": isinstance(conflict, PassedDeals),
        "in_play": form.entry.waits_for_deal,
        "earlier": [
            (scored.item(at), way) for uid, way in ways.earlier.items() if (at := scored.index(uid)) is not None
        ],
        "replace": ways.replace,
        "both": ways.add,
        "add_part": by_parts and link.kind.deal_form.add_part,
        "next_number": form.entry.ends_deal and not request.POST.get("before") and scored.table.deals + 1,
        "then": _then(link, scored, ways.then),
    }
    return render(
        request, "game/conflict.html#choice" if from_script(request) else "game/conflict.html", context, status=409
    )


@require_POST
@game_view(keeper=True)
def preview(request: HttpRequest, link: Link, name: str) -> HttpResponse:
    """What the form would write, without writing it. With `?ahead`, also the game screen as it would then look."""
    if name not in link.kind.forms:
        raise Http404
    uid, base, after, before = (request.POST.get(field, "") for field in ("uid", "base", "after", "before"))
    ticket = Ticket(uid, base=base, after=after, before=before)
    ticket, form = placing.place(link.scored, name, ticket, request.POST)
    if not form.is_valid():
        return render(request, "game/preview.html", {"problem": _causes(form)})
    context = {"link": link, "line": form.line, "before": form.table}
    try:
        ahead = None if form.entry.newcomer else placing.with_entry(link.scored, ticket, form)
    except Refusal as refusal:
        return render(request, "game/preview.html", {"problem": refusals.explain(link, refusal, ticket.uid).words})
    if ahead and "ahead" in request.GET:
        return render(request, "game/ahead.html", live_context(link, ahead) | context)
    return render(request, "game/preview.html", context)


@require_POST
@game_view(keeper=True)
def delete(request: HttpRequest, link: Link, uid: str) -> HttpResponse:
    before = link.scored
    try:
        after = entries.delete(link.game, uid, request.POST.get("base", ""))
    except Place.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        refusals.report(request, link, refusal)
        return redirect(link.to("edit", uid))
    messages.success(request, _("Deleted. Undo or the history brings it back."))
    tell_if_kept_finished(request, before, after)
    return redirect(link.url)
