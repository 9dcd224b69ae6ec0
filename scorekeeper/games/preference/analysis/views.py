"""Looking back at a deal. Nothing here is stored: the cards live in the address."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.preference.position import DECK
from referee.record import Record
from scorekeeper.access import Link
from scorekeeper.exports.attachments import file_name
from scorekeeper.exports.printouts import Printout, record_printout
from scorekeeper.games.preference.analysis import forms, recorded, work
from scorekeeper.games.preference.analysis.report import Report
from scorekeeper.games.preference.analysis.work import Findings
from scorekeeper.games.preference.claims import diagrams
from scorekeeper.games.preference.claims.setting import Setting
from scorekeeper.hosting.addresses import address_for_phones
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job
from scorekeeper.responses.printing import printout_response, usual_paper
from scorekeeper.storage import rates, times

REPORT = "preference/analysis/report.html"


@require_safe
def look_back(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """The query string fills the form in, or else the recorded deal does."""
    setting = _setting(request, link)
    known = request.GET.dict() if "declarer" in request.GET else recorded.answers(setting) | request.GET.dict()
    if "declarer" not in request.GET and "discard" in known and "bid" in known and setting.item:
        return redirect(setting.to("review", **known))
    return _enter(setting, _form(setting, initial={"declarer": 0} | known))


@require_safe
def review(request: HttpRequest, link: Link | None = None, findings: Findings | None = None) -> HttpResponse:
    return _with_findings(_setting(request, link), findings, _page)


@require_safe
def review_pdf(request: HttpRequest, link: Link, findings: Findings | None = None) -> HttpResponse:
    return _with_findings(_setting(request, link), findings, _pdf)


def _setting(request: HttpRequest, link: Link | None) -> Setting:
    return Setting(request, link, north=bool(request.GET.get("north")))


def _form(setting: Setting, data: Any = None, initial: dict[str, Any] | None = None) -> forms.LookBackForm:
    return forms.LookBackForm(
        setting.names, setting.players, setting.dummy, recorded.terms(setting), data, initial=initial
    )


def _enter(setting: Setting, form: forms.LookBackForm, status: int = 200) -> HttpResponse:
    context = {"link": setting.link, "setting": setting, "form": form, "pack": diagrams.by_suit(DECK)}
    return render(setting.request, "preference/analysis/enter.html", context, status=status)


def _with_findings(
    setting: Setting, findings: Findings | None, answer: Callable[[Setting, Findings], HttpResponse]
) -> HttpResponse:
    form = _form(setting, setting.request.GET)
    if not form.is_valid():
        return _enter(setting, form, 400)
    setting = replace(setting, north=form.cleaned_data["north"])
    if findings := findings or work.remembered(form.asked):
        return answer(setting, findings)
    job = Job(work.REVIEWS, _("Looking back"), partial(work.find, form.asked), _found, early_template=REPORT)
    return pages.respond(setting.request, job)


def _found(request: HttpRequest, findings: Findings) -> HttpResponse:
    """The same page again, now with all that it needs."""
    work.remember(findings)
    route = resolve(request.path_info)
    response: HttpResponse = route.func(request, findings=findings, **route.kwargs)
    return response


def _page(setting: Setting, findings: Findings) -> HttpResponse:
    hand, answers = findings.asked.hand, forms.answers(findings.asked)
    with_terms = answers | forms.terms(hand.rules, hand.players, hand.factor)
    given = answers if setting.link else with_terms
    sharper = findings.complete and hand.layouts < forms.MOST_LAYOUTS
    context = {
        "link": setting.link,
        "report": Report(findings, setting),
        "declarer": setting.names[hand.declarer],
        "here": setting.to("review", **given),
        "change": setting.to("look-back", **given),
        "sharper": sharper and setting.to("review", **given | {"layouts": forms.MOST_LAYOUTS}),
        "most_layouts": forms.MOST_LAYOUTS,
        "print": setting.item and findings.complete and setting.to("review-pdf", **given),
        # Not this page's own address, which in a game would give its link away.
        "to_send": address_for_phones(setting.request, f"{reverse('review')}?{urlencode(with_terms)}"),
    }
    return render(setting.request, "preference/analysis/review.html", context)


def _pdf(setting: Setting, findings: Findings) -> HttpResponse:
    request, link = setting.request, setting.link
    assert link
    rates.spend(request, "pdfs")
    report, record, written = Report(findings, setting), link.scored.record, times.first_written(link.game)
    shown = {name: getattr(report, name) for name in ("headline", "caveats", "hands", "made", "costs", "chances")}
    context = {
        "report": shown | {"twelve": report.twelve, "about_misere": report.about_misere},
        "number": setting.item and setting.item.number,
        "declarer": setting.names[findings.asked.hand.declarer],
    }
    when = [written.get(row.uid) for row in link.scored.rows]
    make = partial(_printout, record, usual_paper(request), when, link.game.result_hidden, context)
    return printout_response(request, make, file_name(record, "pdf"))


def _printout(record: Record, paper: str, when: list[Any], hidden: bool, review: dict[str, Any]) -> Printout:
    printout = record_printout(record, paper, times=when, hidden=hidden)
    return replace(printout, templates=["preference/analysis/record.html"], context={**printout.context, **review})
