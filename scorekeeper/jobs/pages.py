"""Answering a request with a job: a program waits for the result, and a browser is shown the progress.

The page of a job is the address that began it, with `?job=` added. So its result is shown at its own address, and on
a phone it reaches the same home.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper.browsers import browser_id, known_browser
from scorekeeper.jobs import runner
from scorekeeper.jobs.job import Busy, Done, Job, Progress, Unfinished, run_to_end
from scorekeeper.jobs.runner import Page, Runner

RETRY_AFTER = 5  # seconds


def respond(request: HttpRequest, job: Job[Any]) -> HttpResponse:
    if runner.current is None or job.small:
        return job.finish(request, run_to_end(job.work()))
    # An address with early results may have been sent to somebody who has never been here.
    browser = browser_id(request) if job.early_template else known_browser(request)
    page = Page(browser, request.path, _came_from(request), job.title, job.if_cut_short, job.finish, job.early_template)
    can_follow = browser and "text/html" in request.headers.get("Accept", "")
    try:
        outcome = runner.current.start(job, page) if can_follow else runner.current.run(job)
    except Busy:
        return busy(request)
    if isinstance(outcome, str):
        return HttpResponseRedirect(address(request, outcome), status=303)
    if isinstance(outcome, Done):
        return job.finish(request, outcome.result)
    return _unfinished(request, page, outcome)


def busy(request: HttpRequest) -> HttpResponse:
    message = _("The server is busy with other tables’ work. Try again in a moment.")
    response = _problem(request, message, back=_came_from(request))
    response.headers["Retry-After"] = RETRY_AFTER
    return response


class JobMiddleware:
    """Answers every address that has `?job=`. As `process_view`, it comes after the CSRF check."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        token, jobs = request.GET.get("job"), runner.current
        action = request.POST.get("job-action") if token and request.method == "POST" else None
        # A job's result may be a form, which is sent to the address that it is shown at.
        if not token or (request.method == "POST" and not action):
            return None
        page = jobs and jobs.page(token)
        if not jobs or not page or (page.browser, page.path) != (known_browser(request), request.path):
            return _gone(request, action)
        if action == "stop":
            progress = jobs.progress(token)
            jobs.stop(token)
            if page.early_template and (progress is None or progress.so_far is not None):
                return HttpResponseRedirect(request.get_full_path(), status=303)
            messages.info(request, f"{_why(Unfinished.STOPPED)} {page.if_cut_short}".strip())
            return HttpResponseRedirect(page.back, status=303)
        if action == "open":
            return HttpResponseClientRefresh()
        if action == "poll":
            jobs.advance(token)
            return render(request, "jobs/job.html#progress", _context(request, page, jobs.progress(token)))
        return _show(request, jobs, token, page)


def _show(request: HttpRequest, jobs: Runner, token: str, page: Page) -> HttpResponse:
    if (progress := jobs.progress(token)) is not None:
        return render(request, "jobs/job.html", _context(request, page, progress), status=202)
    outcome = jobs.outcome(token)
    if isinstance(outcome, Done):
        return page.finish(request, outcome.result)
    return _unfinished(request, page, outcome)


def _context(request: HttpRequest, page: Page, progress: Progress | None) -> dict[str, object]:
    return {
        "page": page,
        "progress": progress,
        "address": request.get_full_path(),
        "polls_do_the_work": settings.ON_PHONE,
    }


def _gone(request: HttpRequest, action: str | None) -> HttpResponse:
    """Not begun again unasked: an import would look as if it had never been tried."""
    if action in ("poll", "open"):
        return HttpResponseClientRefresh()
    message = _("This task has ended or was interrupted, and its result is no longer kept.")
    return _problem(request, message, again=address(request), status=410)


def _unfinished(request: HttpRequest, page: Page, why: Unfinished) -> HttpResponse:
    message = f"{_why(why)} {page.if_cut_short}".strip()
    return _problem(request, message, back=page.back, status=500 if why is Unfinished.FAILED else 503)


def _why(why: Unfinished) -> str:
    return {
        Unfinished.STOPPED: _("It was stopped."),
        Unfinished.BEYOND_LIMITS: _("That takes more time or memory than the server allows."),
        Unfinished.INTERRUPTED: _("The server was stopped before this was done."),
        Unfinished.NOT_STORED: _("The phone could not store any more. Free some space and try again."),
        Unfinished.DATABASE_TROUBLE: _("The server cannot use its database just now. Try again in a moment."),
        Unfinished.FAILED: _("Something inside the app failed before this was done."),
    }[why]


def _problem(request: HttpRequest, message: str, back: str = "", again: str = "", status: int = 503) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    if not again and request.method == "GET":
        again = address(request)
    return render(request, "jobs/unfinished.html", {"message": message, "back": back, "again": again}, status=status)


def address(request: HttpRequest, token: str = "") -> str:
    """The request's own, for this job or for none."""
    query = request.GET.copy()
    query.pop("job", None)
    if token:
        query["job"] = token
        if settings.ON_PHONE and settings.HAS_SERVER:
            query["on-phone"] = "1"  # the server may come back meanwhile, and knows nothing of this job
    return f"{request.path}?{query.urlencode()}" if query else request.path


def _came_from(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else reverse("home")
