"""`scorekeeper check`"""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from referee.check import read_deal
from referee.numbers import for_json
from referee.play import Checked
from scorekeeper.cli.batch import Answer, add_arguments, answer_each
from scorekeeper.wording import fill, say

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    return answer_each(arguments, _check)


def _check(data: object) -> Answer:
    checked = read_deal(data).check()
    fault = checked.fault
    answer: dict[str, Any] = {
        "legal": [list(map(str, cards)) for cards in checked.legal],
        "fault": {"play": fault.play, "reason": say(fault.reason)} if fault else None,
    }
    if checked.points is not None:
        answer["points"] = list(map(for_json, checked.points))
    return Answer(answer, "\n".join(_lines(checked)))


def _lines(checked: Checked) -> Iterator[str]:
    for number, trick in enumerate(checked.tricks, 1):
        words = _("Trick {number}: {cards}. Seat {leader} leads, and seat {taker} takes it.")
        yield fill(words, number=number, **trick._asdict())
    if fault := checked.fault:
        words = _("Fault in trick {number}, by seat {seat} (play {play}, counting from 0): {reason}")
        yield fill(words, number=len(checked.tricks) + 1, **fault._asdict())
        yield fill(_("Allowed there: {cards}"), cards=checked.legal[-1])
    elif checked.finished:
        yield _("Every card was legal.")
    else:
        yield _("No fault so far. The deal is not played out.")
    if checked.points is not None:
        yield fill(_("Points by seat: {points}"), points=checked.points)
