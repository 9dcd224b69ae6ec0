"""The company's menu: its name and season, its links, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.forms import SetUpForm
from scorekeeper.company.house_rules import in_a_line
from scorekeeper.company.storage import companies
from scorekeeper.forms.entry import request_key
from scorekeeper.games.kind import KINDS
from scorekeeper.tickets import new_token


@require_safe
@company_view()
def menu(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    agreed = company.stored.rules
    rules = [(kind, name in agreed and in_a_line(kind, agreed[name])) for name, kind in KINDS.items()]
    return render(request, "company/menu.html", {"company": company, "rules": rules})


@company_view(keeper=True)
def set_up(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    form = SetUpForm(
        request.POST or None, initial={"name": company.name, "season_starts": company.stored.season_starts}
    )
    if form.is_valid():
        companies.set_up(company.stored, **form.cleaned_data)
        return redirect(company.to("menu"))
    return render(request, "company/set_up.html", {"company": company, "form": form})


@require_safe
@company_view()
def share(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    context = {"company": company, "watch_url": company.stored.watch_url, "key": new_token()}
    return render(request, "company/share.html", context)


@require_POST
@company_view(keeper=True)
def replace_watch_link(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    companies.replace_watch_link(company.stored, request_key(request.POST, request.path))
    messages.success(request, _("The old link for watching no longer works. Give everyone this new one."))
    return redirect(company.to("share"))


@require_POST
def replace_keep_link(request: HttpRequest, token: str) -> HttpResponse:
    """The second half of a double tap comes under a link that is gone, and gets the answer of the first."""
    key = request_key(request.POST, browser_id(request), request.path)
    response = _replace_keep_link(request, token, key=key)
    if replaced := companies.by_request(key):
        messages.success(request, _("The old link no longer works. This phone keeps the group with the new one."))
        return redirect("company-share", replaced.keep_token)
    return response


@company_view(keeper=True)
def _replace_keep_link(request: HttpRequest, company: CompanyLink, key: str) -> HttpResponse:
    companies.replace_keep_link(company.stored, key, browser_id(request), "games" in request.POST)
    return HttpResponse(status=204)


@require_POST
@company_view(keeper=True, deleted=True)
def set_deleted(request: HttpRequest, company: CompanyLink, deleted: bool) -> HttpResponse:
    companies.set_deleted(company.stored, deleted)
    return redirect(company.to("tonight"))


@require_POST
@company_view(keeper=True, deleted=True)
def erase(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    if not company.stored.deleted_at:
        return redirect(company.to("tonight"))
    companies.erase(company.stored, browser_id(request))
    messages.success(request, _("The group is erased for good. Its games are now among your own."))
    return redirect("home")
