"""Moving house: from one browser to another, and opening a link that was pasted."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from scorekeeper.browsers import browser_id
from scorekeeper.company.access import out_of_reach
from scorekeeper.company.forms import PastedLinkForm
from scorekeeper.company.storage import companies, moves
from scorekeeper.links.models import opened_by
from scorekeeper.responses.errors import problem

MOST_PHONES = 30
_TOKEN = re.compile(r"(?<![\w-])[\w-]{22}(?![\w-])", re.ASCII)
_ADDRESS = re.compile(r"https?://[^\s<>\"]+[^\s<>\".,;:!?)»]", re.IGNORECASE)
MOST_TOKENS = 5


@require_http_methods(["GET", "HEAD", "POST"])
def move_out(request: HttpRequest) -> HttpResponse:
    browser = browser_id(request)
    belongings = moves.belongings(browser)
    if request.method != "POST":
        context = {"belongings": belongings, "move": moves.offered(browser), "form": PastedLinkForm()}
        return render(request, "company/move_out.html", context)
    if "withdraw" in request.POST:
        moves.withdraw(browser)
        messages.success(request, _("The link no longer works."))
    elif belongings and not settings.ON_PHONE:
        moves.offer(browser)
    return redirect("move-out")


@require_http_methods(["GET", "HEAD", "POST"])
def move_in(request: HttpRequest, token: str) -> HttpResponse:
    """Nothing moves until a button is pressed, since a messenger opens every link to show a preview of it."""
    move = moves.by_link(token)
    if move is None:
        return problem(request, _("This link has expired or was withdrawn. Make a new one in the old browser."), 404)
    if move.browser == moves.OWNER:
        phones = [(moves.belongings(browser), browser) for browser in moves.latest_browsers(MOST_PHONES)]
        offers = [(own, moves.offered(browser) or moves.offer(browser)) for own, browser in phones if own]
        return render(request, "company/phones.html", {"offers": offers, "move": move})
    if request.method == "POST":
        moves.bring(move.browser, browser_id(request))
        messages.success(request, _("Everything from the other browser is here too."))
        return redirect("home")
    context = {"belongings": moves.belongings(move.browser), "same": move.browser == browser_id(request)}
    return render(request, "company/move_in.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest) -> HttpResponse:
    """Only a link's secret part counts, so one that still names the server's old address opens too."""
    form, elsewhere = PastedLinkForm(request.POST or None), ""
    if form.is_valid():
        text = form.cleaned_data["link"]
        if "#game=" in text:  # the game itself is in the link, and the page that takes one reads the same field
            return redirect("receive", preserve_request=True)
        if here := next(filter(None, map(_address_here, _TOKEN.findall(text)[:MOST_TOKENS])), None):
            return redirect(here)
        if found := _ADDRESS.search(text):
            elsewhere = found[0] if _host(found[0]) not in ("", request.get_host()) else ""
            form.add_error("link", _("Nothing here has this link. It may be incomplete, or it was replaced."))
        else:
            form.add_error("link", _("This is not a link. A link begins with http and has no spaces."))
    return render(request, "company/open_link.html", {"form": form, "elsewhere": elsewhere, "host": _host(elsewhere)})


def _host(address: str) -> str:
    try:
        return urlsplit(address).netloc.rpartition("@")[2]
    except ValueError:
        return ""


def _address_here(token: str) -> str:
    if found := opened_by(token):
        return found.url_for(keeper=token == found.keep_token)
    move = moves.by_link(token)
    return move.url if move else ""


@require_safe
def own_company(request: HttpRequest, number: int) -> HttpResponse:
    """The way from a game to its company. It goes by the cookie, so that no page of a game holds a company's link."""
    mark = companies.of_browser(browser_id(request)).filter(company=number).first()
    if mark is None:
        return problem(request, out_of_reach() or _("This browser does not know that group. Open its link first."), 404)
    if mark.keeper and "games" in request.GET:
        return redirect(
            reverse("company-add-games", args=[mark.company.keep_token], query={"games": request.GET["games"]})
        )
    return redirect(mark.url)
