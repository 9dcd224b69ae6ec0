"""Filters of the rules pages."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from referee.table import Table
from scorekeeper.access import Link
from scorekeeper.rulebook.search import WORD, Term, sought
from scorekeeper.storage.samples import sample_titles
from scorekeeper.templatetags.words import suits

register = template.Library()


@register.filter
def marked(text: str, terms: Sequence[Term]) -> SafeString:
    """Like `suits`, with the words that a search asked for highlighted."""
    if not terms:
        return suits(text)
    # Splitting puts the words at the odd places, between what separates them.
    pieces = WORD.split(str(text))
    found = {2 * index + 1 for index in sought(pieces[1::2], terms)}
    written = (
        [format_html("<mark>{}</mark>", suits(piece)) if place in found else suits(piece)]
        for place, piece in enumerate(pieces)
    )
    return format_html_join("", "{}", written)


@register.filter
def offers_lesson(link: Link, table: Table) -> bool:
    """On the first round, and all through a sample game, which has none."""
    return link.kind.has_lesson and not table.finished and (not table.deals or link.game.title in sample_titles())
