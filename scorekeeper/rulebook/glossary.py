"""The words of the card table."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scorekeeper.games.base_kind import BaseKind
from scorekeeper.rulebook.parts import Rule
from scorekeeper.rulebook.search import fold
from scorekeeper.wording import Words

TERMS = (
    (pgettext_lazy("glossary", "Dealer"), _("The player who deals the cards.")),
    (pgettext_lazy("glossary", "Revoke"), _("Not following suit, or not trumping, when you had to.")),
    (
        pgettext_lazy("glossary", "Trick"),
        _("One card from each hand, won by the highest trump, or else the highest of the suit led."),
    ),
    (pgettext_lazy("glossary", "Trumps"), _("The suit that beats all others in a deal.")),
    (pgettext_lazy("glossary", "Void"), _("Having no cards of a suit.")),
)


def all_terms() -> list[tuple[Words, Words]]:
    return [*TERMS, *(term for kind in BaseKind.all().values() for term in kind.glossary)]


def glossary() -> list[Rule]:
    """In the alphabetical order of the reader's language."""
    entries = (Rule(str(term), [str(meaning)]) for term, meaning in all_terms())
    return sorted(entries, key=lambda entry: fold(entry.title))
