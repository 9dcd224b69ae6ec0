"""The rulings of the Preference Code (Moscow, 1996), with one table's prices."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.preference import rulings
from referee.preference.in_play import WRONG_COUNT_TRICKS
from referee.preference.table import PreferenceTable
from scorekeeper.games.preference.infractions import undertricks
from scorekeeper.wording import Words, fill
from scorekeeper.wording.infractions import says

EXPOSED = gettext_lazy(
    "An exposed card stays on the table and is played at the first legal chance, unless the opponent forbids it."
)
REVOKE_CORRECTED = gettext_lazy("A revoke that is corrected in the same trick leaves the wrong card exposed.")
REVOKE_LATE = gettext_lazy(
    "After a revoke that is found later, the following tricks are replayed, with every doubt against the offender, "
    "who then gives up one trick."
)
REVOKE_WHO_GAINS = gettext_lazy(
    "The declarer’s trick goes to the whister; of two, to the one with fewer, or the first if they are equal. A "
    "defender’s goes to the declarer: the offender’s own if two whisted and there is one, otherwise the defense’s."
)
REVOKE_TOO_LATE = gettext_lazy("Once the cards are mixed and the score is written, no revoke can be claimed.")
LEADS = {
    "defender": gettext_lazy(
        "A defender’s lead out of turn is exposed. The declarer may accept it, or order or forbid that suit from the "
        "partner."
    ),
    "declarer": gettext_lazy("The declarer’s lead out of turn is exposed, and is played when a defender asks for it."),
    "all-pass": gettext_lazy(
        "Whoever leads out of turn in an all-pass takes all the remaining tricks, and makes good any further proven "
        "harm."
    ),
    "late": gettext_lazy("A lead out of turn costs nothing once the trick is complete, or in the last trick."),
}
NO_TRICK_TAKEN = gettext_lazy(
    "A declarer who refuses to play, or keeps a contract below the winning bid, has taken no trick."
)
MISNAMED = {
    "once": gettext_lazy("A slip of the tongue that is corrected at once costs nothing."),
    "pause": gettext_lazy("After a pause the contract may be changed only to a higher level."),
    "whisted": gettext_lazy("Once it is whisted the contract stands, whatever the declarer holds."),
}
ALL_TEN = gettext_lazy("Whoever has looked at the talon takes all ten tricks of an all-pass in which it stays closed.")
FIRST_MISDEAL = gettext_lazy("A breach of the dealing rules earns a warning the first time.")
CLAIM = gettext_lazy(
    "If a claim comes with no stated plan, the opponents choose the order of the claimer’s cards, short of the absurd."
)


class CodeRule(NamedTuple):
    """`readings` are the parts that the Code leaves open, and that we decided."""

    sentences: Callable[[PreferenceTable], list[str]]
    readings: Sequence[Words] = ()


def _wrong_card_count(table: PreferenceTable) -> list[str]:
    return [
        _(
            "A declarer who is found in play with a wrong number of cards writes two undertricks on top of any real "
            "or provable ones, so the contract always fails."
        ),
        undertricks(table, WRONG_COUNT_TRICKS),
        _(
            "The defense writes its real tricks. Consolation and a gentleman’s sharing go by the real "
            "undertricks alone."
        ),
        _(
            "A defender with a wrong number writes two missing whist tricks to the mountain. If both are wrong, "
            "both pay."
        ),
    ]


def second_misdeal() -> str:
    return fill(
        _("The second time it costs an agreed price, such as {price} to the mountain, and the deal passes on."),
        price=rulings.SECOND_MISDEAL,
    )


CODE: Mapping[str, CodeRule] = {
    "revoke": CodeRule(
        says(REVOKE_CORRECTED, REVOKE_LATE, REVOKE_WHO_GAINS, REVOKE_TOO_LATE),
        [gettext_lazy("In a misère or an all-pass the replayed result is entered, and no trick is moved.")],
    ),
    "showed-cards": CodeRule(says(EXPOSED)),
    "lead-out-of-turn": CodeRule(says(*LEADS.values())),
    "looked-at-trick": CodeRule(
        says(
            gettext_lazy("A look at another’s trick, or at any but the last, loses one trick, which nobody gains."),
            gettext_lazy(
                "A declarer is judged with one trick fewer. In an all-pass, or as a misère’s declarer, the offender "
                "is scored with one more."
            ),
        ),
        [gettext_lazy("A whister writes one trick fewer, and the quota is judged on the real tricks.")],
    ),
    "looked-at-discard": CodeRule(
        says(
            gettext_lazy("A declarer who looks at the discard after the first lead loses one trick."),
            gettext_lazy(
                "The contract is judged with one trick fewer than the declarer took, and the defense writes the "
                "tricks that it really took."
            ),
        ),
        [gettext_lazy("A misère is scored with one trick more.")],
    ),
    "wrong-card-count": CodeRule(
        _wrong_card_count, [gettext_lazy("In a misère the same is paid at the misère’s prices.")]
    ),
    "refused-to-play": CodeRule(
        says(NO_TRICK_TAKEN),
        [gettext_lazy("No trick would be a made misère, so a refused misère costs the rulebook’s two undertricks.")],
    ),
    "misnamed-suit": CodeRule(says(*MISNAMED.values())),
    "looked-at-talon": CodeRule(says(ALL_TEN)),
    "bid-out-of-turn": CodeRule(
        says(
            gettext_lazy("A bid out of turn costs nothing if the offender becomes declarer."),
            gettext_lazy(
                "Otherwise the declarer may order or forbid that suit at the first lead by the offender’s partner."
            ),
        )
    ),
    "bid-off-ladder": CodeRule(says(gettext_lazy("A bid that is too low is made sufficient."))),
    "advice": CodeRule(
        says(
            gettext_lazy("A change of contract that an onlooker has advised is barred."),
            gettext_lazy("After an onlooker’s advice in play, the nearest opponent names the card."),
        )
    ),
    "misdeal": CodeRule(lambda _table: [str(FIRST_MISDEAL), second_misdeal()]),
    "looked-at-cards": CodeRule(says(gettext_lazy("A look at another’s cards is condemned, but has no penalty."))),
}


def citation(article: str) -> str:
    return fill(_("Preference Code (Moscow, 1996): {article}."), article=article)
