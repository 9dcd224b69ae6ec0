"""Serving a whole request as a job, for a game or a company so large that any of its pages is long work."""

import io
import sys
from contextlib import suppress
from functools import cache, partial
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Busy, Done, Job, Progress, Queue, Steps
from scorekeeper.jobs.runner import Runner

# One at a time, so that each request finds the sheet that the one before it has scored.
LARGE_PAGES = Queue("large pages", waiting=4, seconds=50)


def serve_as_job(request: HttpRequest, jobs: Runner) -> HttpResponse:
    environ = {key: value for key, value in request.META.items() if isinstance(value, str)}
    with suppress(Busy):
        outcome = jobs.run(Job(LARGE_PAGES, "", partial(_serve, environ, request.read()), _as_it_is))
        if isinstance(outcome, Done):
            return _as_it_is(request, outcome.result)
    with translation.override(translation.get_language_from_request(request)):
        return pages.busy(request)


def _as_it_is(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    return response


def _serve(environ: dict[str, Any], body: bytes) -> Steps[HttpResponse]:
    yield Progress()
    environ |= {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    served = _handler()(environ, lambda *_started: None)  # type: ignore[arg-type]
    # A copy, since the response itself holds on to its request.
    response = HttpResponse(b"".join(served), status=served.status_code, headers=served.headers)
    response.cookies = served.cookies
    served.close()
    return response


@cache
def _handler() -> WSGIHandler:
    return WSGIHandler()
