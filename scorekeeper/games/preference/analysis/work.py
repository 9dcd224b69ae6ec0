"""A review and its odds as a job, and the answers that this process remembers."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.preference.analysis.choices import Figures, Step, weigh
from referee.preference.analysis.counting import new_counter
from referee.preference.analysis.review import Review, review
from scorekeeper.games.preference.analysis.forms import Asked
from scorekeeper.jobs import cores
from scorekeeper.jobs.job import Progress, Queue, Steps, with_progress
from scorekeeper.jobs.remembered import Remembered

REVIEWS = Queue("reviews", waiting=3, seconds=600, memory=200_000_000)
MANY_LAYOUTS = 100  # fewer are done before another process has started


class Findings(NamedTuple):
    asked: Asked
    review: Review | None = None
    figures: Figures | None = None

    @property
    def complete(self) -> bool:
        return self.figures is not None and self.figures.layouts == self.asked.hand.layouts


_remembered = Remembered[Asked, Findings](most=32)


def remembered(asked: Asked) -> Findings | None:
    return _remembered.get(asked)


def remember(findings: Findings) -> None:
    if findings.complete:
        _remembered.add({findings.asked: findings})


def find(asked: Asked) -> Steps[Findings]:
    found = None
    if asked.deal:
        reviewing = Progress(text=_("Trying every discard"))
        found = yield from with_progress(review(asked.deal), lambda _step: reviewing)
    hindsight = found.line.choice.contract if found and found.line.made else None
    text = _("Trying other layouts")

    def progress_after(step: Step) -> Progress:
        done, total, figures = step
        return Progress(done, total, text, Findings(asked, found, figures) if found or figures else None)

    with cores.shared_out(new_counter, worth_it=asked.hand.layouts >= MANY_LAYOUTS) as count_all:
        figures = yield from with_progress(weigh(asked.hand, hindsight, count_all), progress_after)
    return Findings(asked, found, figures)
