"""What the wording, the scoreboard and the shared forms know of a game. `Kind` adds what is built on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.entries import Entry
from referee.numbers import Number
from referee.play import BaseSituation
from referee.reasons import Code
from referee.sheet import Sheet
from referee.table import Line, Table
from scorekeeper.games.types import Group, Highlight, Mark, Option, PriceKeys, Rulings, Words


def nothing(*_given: object) -> list[Any]:
    return []


@dataclass(frozen=True, kw_only=True)
class BaseKind:
    """A callable whose first argument is `Any` gets this game's own table. Defaults suit a game of plain points."""

    table: type[Table]
    usual_players: int

    # Words
    label: Words
    deal_label: Words = field(default_factory=lambda: pgettext_lazy("column", "Round"))
    deals_label: Words = field(default_factory=lambda: _("Rounds"))
    deals_noun: str = "rounds"  # the name under which `values.STYLES` counts its deals
    nouns: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)  # its additions to `values.STYLES`
    reasons: Mapping[Code, Words]
    # What one of its own entries says, given the table after it or None. The first part is the heading.
    headline: Callable[[Entry, Any], list[str]]
    option_groups: Sequence[Group]
    argued_about: Sequence[str] = ()  # the few options that tables really differ in, which are offered first
    glossary: Iterable[tuple[Words, Words]] = ()
    synonyms: Iterable[Words] = ()  # for the search, as in rulebook/synonyms.py

    # Disputes
    infractions: Mapping[str, Words]
    rulings: Rulings
    # What a ruling's line says besides the infraction and the offender.
    ruling_details: Callable[[Any], list[str]] = nothing
    price_keys: PriceKeys | None = None  # None offers a few points
    # From the `LegalPlayForm`, and the table, which is None outside a game.
    situation: Callable[[Any, Any], BaseSituation]

    # Reading
    scores: Callable[[Any], Mapping[str, Number]] = lambda table: table.totals  # each player's figure in the standings
    figures: Callable[[Any, str], tuple[str, str]]  # a player's result, and a word beside it
    # What was played and how it went, given the table before.
    gist: Callable[[Line, Any], tuple[str, str] | None] = lambda _line, _before: None
    marks: Callable[[Line, str], list[Mark]] = nothing  # beside a player's points for one line
    highlights: Callable[[Sheet], Iterable[Highlight]] = nothing  # besides the biggest deal and the turning point

    @property
    def preselected(self) -> dict[str, object]:
        return {name: option.preselected for name, option in self.options.items() if option.preselected}

    @staticmethod
    def all() -> Mapping[str, "BaseKind"]:
        return REGISTERED

    @staticmethod
    def of(table: Table) -> "BaseKind":
        return REGISTERED[table.game]

    @property
    def name(self) -> str:
        return self.table.game

    @cached_property
    def options(self) -> dict[str, Option]:
        return {name: option for group in self.option_groups for name, option in group.options.items()}

    @property
    def conventions(self) -> Mapping[Any, Words]:
        """The named presets of its rules, if it has any. The first is the usual one."""
        return self.options["convention"].choices if "convention" in self.options else {}


# By name, in the order of `games.PACKAGES`. Each game's app adds itself once Django is ready.
REGISTERED: dict[str, BaseKind] = {}
