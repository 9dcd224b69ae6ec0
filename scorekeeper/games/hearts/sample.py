"""A game half played, for a newcomer to try."""

from django.utils.translation import gettext as _

from referee import read_record
from referee.record import Record
from scorekeeper.rulebook.parts import example_names

# Each round's points, by seat. The third is a moon.
_ROUNDS = ((4, 16, 0, 6), (1, 3, 17, 5), (0, 26, 0, 0), (14, 2, 7, 3))


def sample() -> Record:
    players = example_names()[:4]
    entries = [{"type": "round", "points": dict(zip(players, points, strict=True))} for points in _ROUNDS]
    return read_record(
        {"game": "hearts", "title": _("A sample game of Hearts"), "players": players, "entries": entries}
    )
