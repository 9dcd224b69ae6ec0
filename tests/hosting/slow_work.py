"""Jobs for the tests. A job's process imports this module."""

import os
import time
from pathlib import Path

from django.http import HttpResponse
from django.utils.translation import gettext as _

from scorekeeper.jobs.job import Progress


def own_pid():
    yield Progress()
    return os.getpid()


def until(flag):
    while not Path(flag).exists():
        yield Progress(3, 8, _("Undone"))
        time.sleep(0.01)
    return "the result"


def one_long_step(flag):
    yield Progress(text="begun")
    Path(flag).write_text(str(os.getpid()))
    time.sleep(600)


def call(function, *arguments):
    yield Progress()
    return function(*arguments)


def as_text(request, result):
    return HttpResponse(str(result))
