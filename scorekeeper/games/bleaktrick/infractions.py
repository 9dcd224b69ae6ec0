"""What can go wrong in Bleaktrick, whose description prices nothing."""

from django.utils.translation import gettext_lazy

from scorekeeper.games.types import Rulings
from scorekeeper.wording.infractions import COMMON_INFRACTIONS, NO_PRICE, NOT_COVERED, says

INFRACTIONS = {
    **COMMON_INFRACTIONS,
}

RULINGS: Rulings = {
    "revoke": says(gettext_lazy("A player must follow suit, and only without it may play any card."), NO_PRICE),
    "lead-out-of-turn": says(
        gettext_lazy("The dealer makes the first lead, and whoever takes a trick leads to the next."), NO_PRICE
    ),
    "misdeal": says(
        gettext_lazy("The game’s description says nothing of a misdeal. The table decides whether to deal again."),
        NO_PRICE,
    ),
    "other": NOT_COVERED,
}
