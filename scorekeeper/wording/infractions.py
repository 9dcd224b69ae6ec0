"""Words for what can go wrong in any game."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy

from scorekeeper.wording import Words

COMMON_INFRACTIONS = {
    "misdeal": gettext_lazy("Misdeal"),
    "revoke": gettext_lazy("Revoke: suit not followed"),
    "lead-out-of-turn": gettext_lazy("A lead out of turn"),
    "other": gettext_lazy("Something else"),
}
NO_PRICE = gettext_lazy("The rules set no penalty for this. The table may agree on one.")


def says(*sentences: Words) -> Callable[[object], list[str]]:
    return lambda _table: [str(sentence) for sentence in sentences]


NOT_COVERED = says(gettext_lazy("The rules do not cover this case. The table decides, and may agree on a penalty."))
