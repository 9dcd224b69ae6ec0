"""What can go wrong in Hearts, and the ruling on it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.hearts.table import HeartsTable
from scorekeeper.games.types import Rulings
from scorekeeper.wording import fill
from scorekeeper.wording.infractions import COMMON_INFRACTIONS, NO_PRICE, NOT_COVERED, says


def _revoke(table: HeartsTable) -> list[str]:
    return [
        _("A revoke that is found before the trick is turned is corrected for free."),
        fill(
            _("Found later, it ends the round: the offender takes all its {total:points}, and the others none."),
            total=table.layout.points,
        ),
        _("It does not count as a moon."),
    ]


def _early_heart(table: HeartsTable) -> list[str]:
    if table.rules.queen_breaks_hearts:
        rule = _("No heart may be led until a heart or the Q♠ has been played, unless the hand holds only hearts.")
    else:
        rule = _("No heart may be led until one has been played to a trick, unless the hand holds only hearts.")
    return [rule, str(NO_PRICE)]


def _wrong_first_lead(table: HeartsTable) -> list[str]:
    return [fill(_("The first trick must be led with the {card}."), card=table.layout.first_lead), str(NO_PRICE)]


_REDEAL = gettext_lazy("The same dealer deals again, the direction of the pass stays, and nothing is written.")


INFRACTIONS = {
    **COMMON_INFRACTIONS,
    "faced-card": gettext_lazy("A card dealt face up"),
    "card-short": gettext_lazy("A card short"),
    "early-heart": gettext_lazy("A heart led too early"),
    "wrong-first-lead": gettext_lazy("Wrong first lead"),
    "looked-at-pass": gettext_lazy("A look at the passed cards"),
}

RULINGS: Rulings = {
    "revoke": _revoke,
    "lead-out-of-turn": says(
        gettext_lazy("A lead out of turn is taken back on request."),
        gettext_lazy("Once everyone has played to it, it stands."),
    ),
    "misdeal": says(_REDEAL),
    "faced-card": says(_REDEAL),
    "card-short": says(gettext_lazy("The player who is a card short takes the last trick.")),
    "early-heart": _early_heart,
    "wrong-first-lead": _wrong_first_lead,
    "looked-at-pass": says(
        gettext_lazy("A player must pass three cards before looking at the cards received."), NO_PRICE
    ),
    "other": NOT_COVERED,
}
