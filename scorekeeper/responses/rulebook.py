"""What every rules page has in common: whose rules are read, and the search."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from referee.reasons import Refusal, located
from referee.record import choose
from referee.schema import read_whole
from referee.table import Table
from scorekeeper.access import Link
from scorekeeper.games.kind import KINDS, Kind, chapters, first_kind
from scorekeeper.rulebook import search
from scorekeeper.rulebook.glossary import all_terms, glossary
from scorekeeper.rulebook.parts import Chapter, example_sheet
from scorekeeper.wording import Words, refusal_message

LONGEST_QUERY = 100
GLOSSARY = "rulebook/glossary.html"


class Choice(NamedTuple):
    label: Words
    url: str
    current: bool


class Found(NamedTuple):
    """The hits in one book, and a link to each chapter by its key. The glossary has no chapters."""

    title: Words
    links: dict[str, Choice]
    hits: list[search.Hit]


@dataclass
class Reader:
    """Whose rules are being read. `chosen` holds what the address asked for and could have."""

    link: Link | None
    kind: Kind
    chosen: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    route: str = "rules"  # where a choice of convention or players leads

    @property
    def own(self) -> bool:
        return self.link is not None and self.link.kind is self.kind

    def table(self, kind: Kind) -> Table:
        if self.link and self.link.kind is kind:
            return self.link.scored.table
        chosen = self.chosen if kind is self.kind else {}
        rules = kind.preselected | ({"convention": chosen["convention"]} if "convention" in chosen else {})
        return example_sheet(kind.name, rules, chosen.get("players", kind.usual_players)).table

    def query(self, kind: Kind) -> dict[str, Any]:
        return {"game": kind.name} | (self.chosen if kind is self.kind else {})

    def url(self, route: str = "rules", kind: Kind | None = None, **changes: object) -> str:
        address = self.link.to(route) if self.link else reverse(route)
        return f"{address}?{urlencode(self.query(kind or self.kind) | changes)}"

    def seat_counts(self) -> list[Choice]:
        table = self.table(self.kind)
        return [
            Choice(str(count), self.url(self.route, players=count), count == len(table.seats))
            for count in table.seat_counts
        ]

    def conventions(self) -> list[Choice]:
        current = dict(self.table(self.kind).rules).get("convention")
        return [
            Choice(label, self.url(self.route, convention=name), name == current)
            for name, label in self.kind.conventions.items()
        ]


def reader_of(asked: QueryDict, link: Link | None, kind: Kind | None) -> Reader:
    """A value that cannot be had is named, and the page is shown without it."""
    reader = Reader(link, kind or (link.kind if link else first_kind()))
    given = {name: value for name, value in asked.dict().items() if value}
    for name in ("game", "convention", "players"):
        if name not in given:
            continue
        try:
            if name == "game":
                reader.kind = kind or choose(given, name, KINDS)
            elif name == "convention" and reader.kind.conventions and not reader.own:
                reader.chosen[name] = dict(reader.kind.table.rules_type.read({name: given[name]}))[name]
            elif name == "players" and not reader.own:
                counts = reader.kind.table.seat_counts
                with located(key=name):
                    reader.chosen[name] = read_whole(given[name], counts[0], counts[-1])
        except Refusal as refusal:
            reader.problems.append(refusal_message(refusal))
    return reader


def rules_page(
    request: HttpRequest,
    link: Link | None,
    template: str,
    content: Callable[[Reader], dict[str, Any]],
    kind: Kind | None = None,
) -> HttpResponse:
    """Any page turns into the search results when it is given `q`, and back when `q` is empty."""
    reader = reader_of(request.GET, link, kind)
    in_glossary = template == GLOSSARY
    books = [
        Choice(book.label, reader.url(kind=book), not in_glossary and book is reader.kind) for book in KINDS.values()
    ]
    books.append(Choice(_("Glossary"), reader.url("rules-glossary"), in_glossary))
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    context = _answers(reader, query) if query else content(reader) | {"sought": ()}
    context |= {"link": link, "reader": reader, "books": books, "query": query}
    context["kept"] = reader.query(reader.kind)
    return render(request, "rulebook/found.html" if query else template, context)


def _answers(reader: Reader, query: str) -> dict[str, Any]:
    """The reader's own game comes first, after a word of the glossary that was itself asked about."""
    kinds = sorted(KINDS.values(), key=lambda kind: kind is not reader.kind)
    books = {kind.name: _searched(reader, kind) for kind in kinds}
    words = Chapter("", "", glossary())
    everything = [words, *(chapter for book in books.values() for chapter, _link in book)]
    terms = search.terms_of(query, everything, _names())
    own, *others = (
        Found(
            kind.label,
            {chapter.key: link for chapter, link in books[kind.name]},
            search.find([chapter for chapter, _link in books[kind.name]], terms, str(kind.label)),
        )
        for kind in kinds
    )
    defined = Found(_("Glossary"), {}, [hit for hit in search.find([words], terms) if hit.in_title])
    found = [book for book in (defined, own, *others) if book.hits]
    most = max((book.hits[0].terms for book in found), default=0)
    # At a table, a better match in another game is no answer.
    best = [book for book in found if book.hits[0].terms == most or (book is own and reader.own)]
    return {"found": best, "sought": terms}


def _searched(reader: Reader, kind: Kind) -> list[tuple[Chapter, Choice]]:
    """A game's chapters with their links, and then what the reader's lesson adds to them."""
    table = reader.table(kind)
    book = chapters(table)
    found = [(one, Choice(one.title, reader.url(kind=kind, open=one.key), False)) for one in book]
    if kind is reader.kind and kind.lesson:
        said = {tuple(part.text) for one in book for part in one.parts}
        for step in kind.lesson(table):
            link = Choice(f"{_('How to play')}: {step.title}", reader.url("how-to-play", open=step.key), False)
            found.append((step._replace(parts=[part for part in step.parts if tuple(part.text) not in said]), link))
    return found


def _names() -> list[Words]:
    """What the rules call things, not yet put into any language."""
    names = [term for term, _meaning in all_terms()]
    for kind in KINDS.values():
        names += [*kind.infractions.values(), *(option.label for option in kind.options.values())]
    return names
