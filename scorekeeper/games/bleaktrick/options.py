"""Bleaktrick's options: their names, and a line on what each does."""

from django.utils.translation import gettext_lazy as _

from referee.bleaktrick.table import BleaktrickTable
from scorekeeper.games.types import Group, Option
from scorekeeper.wording.options import points_terms

GROUPS = (
    Group(
        "",
        {
            "rounds": Option(_("Number of rounds"), _("One for each player, if both are empty.")),
            "target": Option(_("Target"), _("The game ends when somebody reaches it.")),
        },
    ),
    Group(
        _("Scoring"),
        {
            "threshold": Option(
                _("Threshold"), _("At first, a trick won with this value or lower takes the bleak card.")
            ),
            "card_points": Option(
                _("Points table"),
                _(
                    "Ten numbers, for the ace to the ten. "
                    "The published description gives none, so the default is our own."
                ),
            ),
        },
    ),
)


def terms(table: BleaktrickTable) -> str:
    """Whichever comes first ends the game."""
    return points_terms(table, table.rules.rounds, table.rules.target)
