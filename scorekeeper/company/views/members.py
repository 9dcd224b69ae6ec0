"""Adding, renaming and merging members."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.reasons import Format, Refusal
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.data import CompanyData
from scorekeeper.company.forms import AddMembersForm, RenameForm
from scorekeeper.company.storage import members
from scorekeeper.wording import fill, refusal_message

MOST_ASKED = 10


@company_view(keeper=True)
def everyone(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    form = AddMembersForm(request.POST or None)
    if form.is_valid():
        try:
            members.admit(company.stored, form.cleaned_data["members"])
            return redirect(company.to("members"))
        except Refusal as refusal:
            form.add_error("members", refusal_message(refusal))
    data = CompanyData(company)
    context = {
        "company": company,
        "form": form,
        "members": tuple((name, data.roster.aliases[name]) for name in data.roster.members),
        "guests": tuple(person for person in data.people if not data.roster.is_member(person)),
        "doubts": data.doubts[:MOST_ASKED],
    }
    return render(request, "company/members.html", context)


def _person(data: CompanyData, name: str) -> str:
    if person := data.find(name):
        return person
    raise Refusal(Format.UNKNOWN_PLAYER(player=name))


@company_view(keeper=True)
def member(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    """`?name=` is a member or a guest. The form renames him."""
    data, asked = CompanyData(company), request.GET.get("name", "")
    # After a double tap on Rename, a name that no game had is gone already.
    name = _person(data, asked if data.find(asked) else request.POST.get("new", asked))
    form = RenameForm(request.POST or None, initial={"new": name})
    if form.is_valid():
        try:
            members.rename(company.stored, name, form.cleaned_data["new"])
            return redirect(company.to("members"))
        except Refusal as refusal:
            form.add_error("new", refusal_message(refusal))
    met = {person for table in data.tables if name in table for person in table} | {name}
    context = {
        "company": company,
        "name": name,
        "form": form,
        "is_member": data.roster.is_member(name),
        "aliases": data.roster.aliases.get(name, ()),
        "strangers": [person for person in data.people if person not in met],
    }
    return render(request, "company/member.html", context)


def _back(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    page = request.POST.get("from", "")
    return redirect(company.to(page if page in ("tonight", "debts") else "members"))


@require_POST
@company_view(keeper=True)
def merge(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    """`keep` says whose name stays, that of `one` or of `other`; or "both", if they are two people."""
    data = CompanyData(company)
    one, other = (_person(data, request.POST.get(field, "")) for field in ("one", "other"))
    if request.POST.get("keep") == "both":
        members.tell_apart(company.stored, [(one, other)])
        return _back(request, company)
    kept, merged = (other, one) if request.POST.get("keep") == "other" else (one, other)
    members.merge(company.stored, merged, into=kept)
    messages.success(
        request, fill(_("They are now one player: {player}. You can undo this under Members."), player=kept)
    )
    return _back(request, company)


@require_POST
@company_view(keeper=True)
def separate(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    name = request.POST.get("name", "")
    _person(CompanyData(company), name)
    members.separate(company.stored, name)
    messages.success(request, fill(_("{player} is a separate member again."), player=name))
    return _back(request, company)


@require_POST
@company_view(keeper=True)
def set_member(request: HttpRequest, company: CompanyLink, is_member: bool) -> HttpResponse:
    name = request.POST.get("name", "")
    if is_member:
        members.admit(company.stored, [_person(CompanyData(company), name)])
    else:
        members.remove(company.stored, name)
    return _back(request, company)
