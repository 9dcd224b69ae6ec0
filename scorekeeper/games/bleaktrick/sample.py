"""A game half played, for a newcomer to try."""

from django.utils.translation import gettext as _

from referee import read_record
from referee.record import Record
from scorekeeper.rulebook.parts import example_names

# Each trick of each round: the winner's seat, and the card.
_ROUNDS = (
    ((0, 10), (1, 7), (2, 9), (3, 8), (2, 5), (1, 10), (3, 9), (0, 6), (1, 9)),
    ((1, 10), (3, 6), (0, 9), (2, 8), (2, 7), (0, 10), (3, 4), (1, 8), (2, 9)),
)


def sample() -> Record:
    players, title = example_names()[:4], _("A sample game of Bleaktrick")
    entries = [{"type": "round", "tricks": [[players[seat], value] for seat, value in tricks]} for tricks in _ROUNDS]
    return read_record({"game": "bleaktrick", "title": title, "players": players, "entries": entries})
