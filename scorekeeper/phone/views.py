"""Taking a game that another phone hands over."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from referee.record import replay
from scorekeeper.copies import uploads
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.forms.imports import hold
from scorekeeper.games.kind import KINDS
from scorekeeper.jobs.job import run_to_end
from scorekeeper.phone import handover
from scorekeeper.storage import rates


@require_http_methods(["GET", "HEAD", "POST"])
def receive(request: HttpRequest) -> HttpResponse:
    """Shows the game in a link. Nothing is stored until the page's button sends it on to the import."""
    if request.method != "POST":
        return render(request, "phone/receive.html")
    rates.spend(request, "uploads")
    pasted = request.POST.get("link", "")
    try:
        raw = handover.carried_by(pasted)
        copy, *_others = run_to_end(uploads.read(raw))
        if not isinstance(copy, GameCopy):
            raise ValidationError(_("The link is cut short or damaged. Ask for it again, or for the game as a file."))
    except (ValidationError, uploads.Refused) as error:
        return render(request, "phone/receive.html", {"pasted": pasted, "problem": error.args[0]}, status=422)
    context = {
        "record": copy.record,
        "table": replay(copy.record).table,
        "hidden": copy.result_hidden and not copy.finished,
        "kind": KINDS[copy.record.game],
        "held": hold(raw),
        "pasted": pasted,
    }
    return render(request, "phone/received.html", context)
