"""What shared code needs to know of a game. A field that most games leave alike has a default."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from referee.record import Record
from referee.results import Counts
from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.drawing.svg import Point
from scorekeeper.forms.entry import DealForm, EntryForm
from scorekeeper.forms.games import NewGameForm
from scorekeeper.forms.hearing import Complaints, Plan
from scorekeeper.games.base_kind import REGISTERED, BaseKind, nothing
from scorekeeper.games.types import Words
from scorekeeper.rulebook.parts import Chapter
from scorekeeper.scoreboard.progress import Progress
from scorekeeper.scoreboard.standings import plain_figures
from scorekeeper.scoreboard.statistics import Block


@dataclass(frozen=True, kw_only=True)
class Kind(BaseKind):
    """The game's templates are in the folder of its name. They fill the parts that `templates/any_game/` lists."""

    sample: Callable[[], Record] | None = None  # a game for a newcomer to try
    urls: str | None = None  # the module with the routes of its own pages
    # Its own subcommands, which need no database: module and help.
    commands: Mapping[str, tuple[str, Words]] = field(default_factory=dict)

    # Words
    blurb: Words
    sheet_label: Words = field(default_factory=lambda: _("Sheet"))
    terms: Callable[[Any], str]  # what is being played to
    chapters: Callable[[Any], Iterator[Chapter]]
    lesson: Callable[[Any], Iterator[Chapter]] | None = None  # teaches it, in the order in which it is played
    lesson_in_steps: bool = False  # it is too long to read at one go

    # Entering. The script of the deal form is `scorekeeper/js/NAME.js` among its static files.
    new_game_form: type[NewGameForm] = NewGameForm
    deal_form: type[DealForm[Any]]
    # By the name in their address. The first that `edits` an entry is the one that opens it.
    other_forms: Mapping[str, type[EntryForm[Any]]]

    # Disputes
    complaints: Complaints
    ruling_cost: Callable[[Any, Any, str], list[str]] = nothing  # from the tables before and after, and the offender
    next_deal_words: Callable[[Any], list[str]] = nothing  # what the table must know besides who deals

    # Reading
    figures: Callable[[Any, str], tuple[str, str]] = plain_figures
    progress: Callable[[Any], Progress | None] = lambda _table: None  # None if only the clock can tell
    # Payer, payee, and the sum of money if there is a stake.
    payments: Callable[[Any], list[tuple[str, str, str]]] = nothing
    sheet_words: Callable[[Any], list[str]] = nothing  # whatever the sheet holds besides the results
    statistics: Callable[[Sheet], list[Block]]
    balance_label: Words = ""  # heads the sum of results across games; empty if such a sum means nothing
    counts: Callable[[Sheet], Mapping[str, Counts]]  # each player's tally; a change needs a new `summaries.FORMAT`
    career: Callable[[Mapping[str, Counts]], list[Block]]  # the statistics again, from counts added up over many games
    # The counts in which a company keeps a record, and what each record is called.
    record_counts: Mapping[str, Words] = field(default_factory=dict)

    # Paper
    blank_sheet: Callable[[Any, Point], Mapping[str, Any]]  # the context of its blank.html, given the room on a page
    # The sheet for page one, given the room and whether words crowd it. None prints running totals instead.
    draw_sheet: Callable[[Sheet, Point, bool], str] | None = None

    @cached_property
    def forms(self) -> dict[str, type[EntryForm[Any]]]:
        return {**self.other_forms, "deal": self.deal_form}

    @property
    def menu(self) -> list[tuple[str, Words]]:
        return [(name, form.title) for name, form in self.forms.items() if form.in_menu]

    @property
    def has_lesson(self) -> bool:
        return self.lesson is not None

    @property
    def has_drawn_sheet(self) -> bool:
        return self.draw_sheet is not None

    @property
    def script(self) -> str:
        return f"scorekeeper/js/{self.name}.js"

    @cached_property
    def plans(self) -> dict[str, Plan]:
        return {infraction: plan for _heading, plans in self.complaints for infraction, plan in plans.items()}

    def part(self, name: str) -> list[str]:
        """The templates for a part of a page: its own, or else the one for any game."""
        return [f"{self.name}/{name}.html", f"any_game/{name}.html"]


# Only `register` adds to it.
KINDS = cast(dict[str, Kind], REGISTERED)


def register(kind: Kind) -> None:
    KINDS[kind.name] = kind


def kind_of(table: Table) -> Kind:
    return KINDS[table.game]


def first_kind() -> Kind:
    """The game that a page is about when nothing says which."""
    return next(iter(KINDS.values()))


def chapters(table: Table) -> list[Chapter]:
    return list(kind_of(table).chapters(table))
