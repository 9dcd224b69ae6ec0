"""Words for what the referee gives as data.

`say` finds a reason's sentence in the shared tables or in a game's `Kind.reasons`. A sentence names the
reason's facts in braces: `{bid}` is written by its type, and `{tricks:tricks}` adds the counted noun.
"""

from collections.abc import Mapping
from functools import cache
from string import Formatter

from django.utils.translation import gettext as _

from referee.reasons import Code, Reason, Refusal
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.games.types import Words
from scorekeeper.wording import reasons, values

__all__ = ["Words", "fill", "refusal_message", "say", "sentences"]


@cache
def sentences() -> Mapping[Code, Words]:
    tables = [reasons.COMMON, reasons.PLAY, reasons.FILES, reasons.COMPANY, reasons.TOURNAMENT, reasons.SPREADSHEETS]
    tables += [kind.reasons for kind in BaseKind.all().values()]
    return {code: words for table in tables for code, words in table.items()}


class _Sentence(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Reason):
            return say(value)
        if isinstance(value, Refusal):
            return refusal_message(value)
        return values.styled(value, format_spec) if format_spec else values.written(value)


def fill(words: Words, /, **facts: object) -> str:
    """Plain text. Users' names pass through untouched, so escape the result wherever it becomes markup."""
    return _Sentence().format(str(words), **facts)


def say(reason: Reason) -> str:
    return fill(sentences()[reason.code], **reason.facts)


def refusal_message(refusal: Refusal) -> str:
    """The cause, after the entry and key at which it was found."""
    words = _("Entry {number}") if refusal.deal in (None, refusal.entry) else _("Entry {number} (deal {deal})")
    place = [fill(words, number=refusal.entry, deal=refusal.deal)] if refusal.entry else []
    if refusal.key:
        place.append(values.quoted(refusal.key))
    return f"{', '.join(place)}: {say(refusal.reason)}" if place else say(refusal.reason)
