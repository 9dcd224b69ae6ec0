"""The solves that a verdict's page needs, as a job, and the answers that this process remembers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.translation import gettext as _

from referee.cards import Card
from referee.preference import solver
from referee.preference.claims import Outcomes, try_cards
from referee.preference.position import Position
from referee.reasons import Refusal
from scorekeeper.jobs.job import Progress, Queue, Steps
from scorekeeper.jobs.remembered import Remembered
from scorekeeper.wording import say

SOLVES = Queue("solves", at_once=2, seconds=50)
SECONDS = 10  # for one solve on a server
SMALL = 6  # tricks left; such an ending takes milliseconds

_remembered = Remembered[Position, Outcomes](most=2048)  # stepping back and forth asks about the same positions


class Unsolved(Exception):
    def __init__(self, position: Position) -> None:
        self.position = position


@dataclass
class Solved:
    """The positions that one page has needed so far."""

    found: dict[Position, Outcomes] = field(default_factory=dict)
    too_hard: str = ""  # why the next one was given up

    def outcomes(self, position: Position) -> Outcomes:
        """Raises `Unsolved`."""
        outcomes = self.found.get(position) or _remembered.get(position)
        if outcomes is None:
            raise Unsolved(position)
        self.found[position] = outcomes
        return outcomes

    def remember(self) -> None:
        _remembered.add(self.found)


def solve_all(solved: Solved, start: Position, cards: Sequence[Card], for_declarer: bool) -> Steps[Solved]:
    """The position, and each one on the way until it is the doubter's turn again."""
    seconds = solver.TIME_LIMIT if settings.ON_PHONE else SECONDS
    progress = Progress(text=_("This one is hard, and may take up to half a minute."))
    while position := _next_unsolved(solved, start, cards, for_declarer):
        solving = solver.Solver(position, seconds=seconds)
        try:
            while (outcomes := solving.step()) is None:
                yield progress
        except solver.TooHard as refusal:
            solved.too_hard = say(refusal.reason)
            break
        solved.found[position] = outcomes
    return solved


def _next_unsolved(solved: Solved, start: Position, cards: Sequence[Card], for_declarer: bool) -> Position | None:
    try:
        solved.outcomes(start)
        with suppress(Refusal):  # the page names the card that cannot be played
            try_cards(start, cards, for_declarer, solved.outcomes)
    except Unsolved as unsolved:
        return unsolved.position
    return None
