"""The rules pages, for a game's own table or for one described in the address."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.games import GAMES
from referee.preference.rules import Rules
from referee.reasons import Refusal, located
from referee.record import choose
from referee.schema import read_whole
from referee.table import Table
from scorekeeper.access import Link, game_view
from scorekeeper.kinds import KINDS
from scorekeeper.rulebook import chapters, conventions, lesson, search
from scorekeeper.rulebook.glossary import glossary
from scorekeeper.rulebook.parts import Chapter, Example, Source, example_sheet, settings
from scorekeeper.wording import Words, refusal_message
from scorekeeper.wording.options import CONVENTIONS

LONGEST_QUERY = 100
_USUAL_PLAYERS = {"preference": 3, "hearts": 4, "bleaktrick": 4}


class Choice(NamedTuple):
    label: Words
    url: str
    current: bool


class Found(NamedTuple):
    """The hits in one book; the glossary has no chapters to link to."""

    title: Words
    url: str
    hits: list[search.Hit]


@dataclass
class Reader:
    """Whose rules are being read. `chosen` holds what the address asked for and could have."""

    link: Link | None
    game: str
    chosen: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def own(self) -> bool:
        return self.link is not None and self.link.game.kind == self.game

    def table(self, game: str) -> Table:
        if self.link and self.link.game.kind == game:
            return self.link.scored.table
        chosen = self.chosen if game == self.game else {}
        rules = {"convention": chosen["convention"]} if "convention" in chosen else {}
        return example_sheet(game, rules, chosen.get("players", _USUAL_PLAYERS[game])).table

    def query(self, game: str) -> dict[str, Any]:
        return {"game": game} | (self.chosen if game == self.game else {})

    def url(self, route: str = "rules", game: str = "", **changes: object) -> str:
        address = self.link.to(route) if self.link else reverse(route)
        return f"{address}?{urlencode(self.query(game or self.game) | changes)}"


def _reader(asked: QueryDict, link: Link | None, game: str) -> Reader:
    """A value that cannot be had is named, and the page is shown without it."""
    reader = Reader(link, game or (link.game.kind if link else "preference"))
    given = {name: value for name, value in asked.dict().items() if value}
    for name in ("game", "convention", "players"):
        if name not in given:
            continue
        try:
            if name == "game":
                reader.game = game or choose(given, name, GAMES).game
            elif name == "convention" and reader.game == "preference" and not reader.own:
                reader.chosen[name] = Rules.read({name: given[name]}).convention
            elif name == "players" and not reader.own:
                counts = GAMES[reader.game].seat_counts
                with located(key=name):
                    reader.chosen[name] = read_whole(given[name], counts[0], counts[-1])
        except Refusal as refusal:
            reader.problems.append(refusal_message(refusal))
    return reader


def _page(
    request: HttpRequest, link: Link | None, name: str, content: Callable[[Reader], dict[str, Any]], game: str = ""
) -> HttpResponse:
    """Any page turns into the search results when it is given `q`, and back when `q` is empty."""
    reader = _reader(request.GET, link, game)
    books = [
        Choice(kind.label, reader.url(game=kind.name), name != "glossary" and kind.name == reader.game)
        for kind in KINDS.values()
    ]
    books.append(Choice(_("Glossary"), reader.url("rules-glossary"), name == "glossary"))
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    stems = search.stems_of(query)
    context: dict[str, Any] = {"found": list(_found(reader, stems))} if query else content(reader)
    context |= {"link": link, "reader": reader, "books": books, "query": query, "stems": stems}
    context["kept"] = reader.query(reader.game)
    return render(request, f"rulebook/{'found' if query else name}.html", context)


def _found(reader: Reader, stems: tuple[str, ...]) -> Iterator[Found]:
    books = (
        Found(KINDS[game].label, reader.url(game=game), search.find(chapters(reader.table(game)), stems))
        for game in sorted(KINDS, key=lambda game: game != reader.game)
    )
    terms = Found(_("Glossary"), "", search.find([Chapter("", "", glossary())], stems))
    return (found for found in (terms, *books) if found.hits)


def _conventions_to_choose(reader: Reader, route: str, rules: Rules) -> list[Choice]:
    return [
        Choice(label, reader.url(route, convention=name), name == rules.convention)
        for name, label in CONVENTIONS.items()
    ]


def _book(reader: Reader) -> dict[str, Any]:
    table = reader.table(reader.game)
    book = chapters(table)
    used = {part.source for chapter in book for part in chapter.parts if not isinstance(part, Example)}
    options = settings(table)
    context = {
        "table": table,
        "title": KINDS[reader.game].label,
        "chapters": book,
        "sources": [source for source in Source if source in used],
        "settings": options,
        "house_rules": [setting for setting in options if setting.usual is not None],
        "seat_counts": [
            Choice(str(count), reader.url(players=count), count == len(table.seats)) for count in table.seat_counts
        ],
    }
    if isinstance(table.rules, Rules):
        context |= {
            "conventions": _conventions_to_choose(reader, "rules", table.rules),
            "lesson_url": reader.url("rules-bullet"),
            "conventions_url": reader.url("rules-conventions"),
        }
    return context


def _preference_rules(reader: Reader) -> Rules:
    rules = reader.table("preference").rules
    assert isinstance(rules, Rules)
    return rules


def _comparison(reader: Reader) -> dict[str, Any]:
    return {
        "conventions": _conventions_to_choose(reader, "rules", _preference_rules(reader)),
        "convention": CONVENTIONS[_preference_rules(reader).convention],
        "differences": list(conventions.differences()),
        "common_ground": conventions.common_ground(),
        "house_rules": [setting for setting in settings(reader.table("preference")) if setting.usual is not None],
    }


def _lesson(reader: Reader) -> dict[str, Any]:
    sheet = lesson.example_game(_preference_rules(reader))
    return {"sheet": sheet, "table": sheet.table, "readings": lesson.readings(sheet), "steps": lesson.steps(sheet)}


@require_safe
def rules(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """`?game=preference&convention=rostov&players=4`; `open` names the chapter to unfold."""
    return _page(request, link, "book", _book)


@require_safe
def terms(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    return _page(request, link, "glossary", lambda _reader: {"terms": glossary()})


@require_safe
def comparison(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    return _page(request, link, "conventions", _comparison, "preference")


@require_safe
def bullet(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    return _page(request, link, "bullet", _lesson, "preference")


_PAGES = (
    ("rules/", rules, "rules"),
    ("rules/glossary/", terms, "rules-glossary"),
    ("rules/conventions/", comparison, "rules-conventions"),
    ("rules/bullet/", bullet, "rules-bullet"),
)
routes = [path(address, view, name=name) for address, view, name in _PAGES]
game_routes = [path(address, game_view()(view), name=name) for address, view, name in _PAGES]
