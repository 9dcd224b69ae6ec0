"""The rules pages, for a game's own table or for one described in the address."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scorekeeper.access import Link
from scorekeeper.games.kind import chapters
from scorekeeper.responses.rulebook import GLOSSARY, Reader, rules_page
from scorekeeper.rulebook.glossary import glossary
from scorekeeper.rulebook.parts import Chapter, Grid, Rule, Source, settings


def _book(reader: Reader) -> dict[str, Any]:
    table = reader.table(reader.kind)
    book = chapters(table)
    if reader.own:
        book = [chapter for chapter in map(Chapter.as_played, book) if chapter.parts]
    used = {part.source for chapter in book for part in chapter.parts if isinstance(part, Rule | Grid)}
    options = settings(table)
    return {
        "conventions": reader.conventions(),
        "table": table,
        "title": reader.kind.label,
        "chapters": book,
        "sources": [source for source in Source if source in used],
        "settings": options,
        "house_rules": [setting for setting in options if setting.usual is not None],
        "seat_counts": reader.seat_counts(),
    }


@require_safe
def rules(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """`?game=NAME&convention=NAME&players=4`; `open` names the chapter to unfold."""
    return rules_page(request, link, "rulebook/book.html", _book)


@require_safe
def terms(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    return rules_page(request, link, GLOSSARY, lambda _reader: {"terms": glossary()})
