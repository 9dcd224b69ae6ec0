"""Filters of the rules pages."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scorekeeper.rulebook.search import WORD, is_sought
from scorekeeper.templatetags.words import suits

register = template.Library()


@register.filter
def marked(text: str, stems: Sequence[str]) -> SafeString:
    """Like `suits`, with the words that a search asked for highlighted."""
    if not stems:
        return suits(text)
    pieces = (
        [format_html("<mark>{}</mark>", suits(piece)) if is_sought(piece, stems) else suits(piece)]
        for piece in WORD.split(text)
    )
    return format_html_join("", "{}", pieces)
