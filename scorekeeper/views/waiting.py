"""Taking a change that waited on a phone: a deletion, an undo, new names or rules."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from referee.reasons import Refusal
from scorekeeper.access import Link, game_view
from scorekeeper.copies.waiting import Change, Token
from scorekeeper.responses import errors, refusals
from scorekeeper.responses.live import render_changes
from scorekeeper.responses.revisions import data_words
from scorekeeper.storage import games, sheets, waiting


@require_POST
@game_view(keeper=True)
def take(request: HttpRequest, link: Link) -> HttpResponse:
    """It answers as `entries.write` answers a script, since the outbox sends both."""
    try:
        stamp = TypeAdapter(Token).validate_python(request.POST.get("stamp"))
        change = Change.model_validate_json(request.POST.get("change", ""))
    except ValueError:
        raise BadRequest from None
    try:
        waiting.make(link.game, change, stamp, request.POST.get("despite", ""))
    except waiting.ChangedMeanwhile as clash:
        pairs = [
            (data_words(link.game, is_entry, theirs, mine), data_words(link.game, is_entry, mine, theirs))
            for is_entry, theirs, mine in clash.differences
        ]
        again = {"stamp": stamp, "change": request.POST["change"], "despite": clash.key}
        return render(
            request, "game/changed_meanwhile.html", {"link": link, "pairs": pairs, "again": again}, status=409
        )
    except Refusal as refusal:
        words, see = refusals.explain(link, refusal)
        response = errors.problem(request, words, 422)
        response.headers["X-See"] = see
        return response
    return render_changes(request, link, sheets.load(games.as_it_stands(link.game)))
