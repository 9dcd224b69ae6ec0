"""The options of Hearts: their names, and a line on what each does."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.hearts.table import HeartsTable
from scorekeeper.games.hearts.fields import PassesField, RemovedField, passes_words, removed_words
from scorekeeper.games.types import Group, Option
from scorekeeper.wording import Words
from scorekeeper.wording.options import points_terms

VARIANTS: Mapping[object, Words] = {
    "standard": _("Standard"),
    "black-maria": _("Black Maria"),
    "spot": _("Spot Hearts"),
}

GROUPS = (
    Group("", {"target": Option(_("Target"), _("The game ends when somebody reaches it."))}),
    Group(
        _("The cards"),
        {
            "variant": Option(
                _("Variant"),
                _("In Black Maria the K♠ also costs 10 and the A♠ 7. In Spot Hearts a heart costs its rank."),
                VARIANTS,
                names_the_game=True,
            ),
            "queen_points": Option(_("The Q♠ costs"), _("What the queen counts, in any variant.")),
            "removed": Option(
                _("Cards to take out"),
                _("Such as 2S 2C 2D 2H. If left empty, the usual ones for the number of players."),
                field=RemovedField,
                written=removed_words,
            ),
            "passes": Option(
                _("Passing order"),
                _("In order, any of: left, right, across, scatter (one card to each), none. The usual if left empty."),
                field=PassesField,
                written=passes_words,
            ),
        },
    ),
    Group(
        _("The end"),
        {
            "rounds": Option(
                _("Number of rounds"), _("If given, the game ends after this many instead."), in_plain_view=True
            ),
            "tie": Option(
                _("A tie"),
                _("What happens when the lowest scores are equal."),
                {"shared": _("Share the win"), "play-on": _("Keep playing")},
            ),
            "exact_target_halves": Option(_("Exact target"), _("Landing exactly on the target halves the score.")),
            "partners": Option(_("Partners"), _("Four players: those who sit opposite add their totals at the end.")),
        },
    ),
    Group(
        _("Scoring"),
        {
            "moon": Option(
                _("The moon"),
                _("How taking every heart and the queen is scored."),
                {
                    "add": _("Added to everyone else"),
                    "subtract": _("Subtracted from the shooter"),
                    "choice": _("The shooter chooses"),
                    "subtract-if-losing": _("Subtracted if adding would lose"),
                    "none": _("No moon"),
                },
            ),
            "sun": Option(_("The sun"), _("Points for taking every trick; twice the moon if left empty.")),
            "jack_of_diamonds": Option(
                _("Jack of diamonds"),
                _("A bonus for whoever takes it."),
                {0: _("Not played"), -11: "−11", -10: "−10", -5: "−5"},
            ),
            "no_trick_bonus": Option(
                _("Bonus for no tricks"),
                _("For each player without a trick, except in a moon round."),
                {0: _("Not played"), -5: "−5"},
            ),
        },
    ),
    Group(
        pgettext_lazy("of the cards", "Play"),
        {
            "first_trick_ban": Option(
                _("Clean first trick"),
                _("No card that costs points on the first trick, unless the hand holds nothing else."),
            ),
            "queen_breaks_hearts": Option(
                _("The queen breaks hearts"), _("Hearts may be led once the Q♠ has been played.")
            ),
        },
    ),
)


def terms(table: HeartsTable) -> str:
    """A number of rounds replaces the target."""
    rules = table.rules
    played_to = points_terms(table, rules.rounds, None if rules.rounds else rules.target)
    return played_to if rules.variant == "standard" else f"{VARIANTS[rules.variant]} · {played_to}"
