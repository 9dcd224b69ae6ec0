"""The company's menu: its name and season, its links, and deleting it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.forms import SetUpForm
from scorekeeper.company.house_rules import in_a_line
from scorekeeper.company.storage import companies, company_games
from scorekeeper.games.kind import KINDS
from scorekeeper.links import replacing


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
    return render(request, "company/share.html", {"company": company, "watch_url": company.stored.watch_url})


@require_POST
@company_view(keeper=True)
def replace_watch_link(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    return replacing.replace_watch_link(request, company, companies.replace_watch_link)


@replacing.replaces_keep_link(
    CompanyLink, gettext_lazy("The old link no longer works. This phone keeps the group with the new one.")
)
@company_view(keeper=True)
def replace_keep_link(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    companies.replace_keep_link(company.stored, browser_id(request), "games" in request.POST)
    return redirect(company.to("share"))


@require_POST
@company_view(keeper=True, deleted=True)
def set_deleted(request: HttpRequest, company: CompanyLink, deleted: bool) -> HttpResponse:
    with transaction.atomic():
        companies.set_deleted(company.stored, deleted)
        if company.stored.deleted_at and not deleted:
            company_games.add_seated_since(company.stored, company.stored.deleted_at)
    return redirect(company.to("tonight"))


@require_POST
@company_view(keeper=True, deleted=True)
def erase(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    if not company.stored.deleted_at:
        return redirect(company.to("tonight"))
    companies.erase(company.stored, browser_id(request))
    messages.success(request, _("The group is erased for good. Its games are now among your own."))
    return redirect("home")
