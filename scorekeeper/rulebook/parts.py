"""What a rules page is made of: chapters of rules, tables of figures and scored examples."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from referee import read_record, replay
from referee.cards import Card
from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import Words, fill, values
from scorekeeper.wording.lines import Told, tell
from scorekeeper.wording.options import option_value, option_words


class Source(Enum):
    """On whose authority a rule stands."""

    RULEBOOK = "rulebook"
    CODE = "code"
    PUBLISHER = "publisher"
    CUSTOM = "custom"
    OURS = "ours"

    @property
    def label(self) -> Words:
        return _SOURCES[self][0]

    @property
    def meaning(self) -> Words:
        return _SOURCES[self][1]


_SOURCES = {
    Source.RULEBOOK: (
        pgettext_lazy("source of a rule", "Rulebook"),
        gettext_lazy("The rulebook that we follow says so."),
    ),
    Source.CODE: (
        pgettext_lazy("source of a rule", "Code"),
        gettext_lazy("The game’s code of 1996 says so, in the article named."),
    ),
    Source.PUBLISHER: (pgettext_lazy("source of a rule", "Publisher"), gettext_lazy("The game’s publisher says so.")),
    Source.CUSTOM: (gettext_lazy("Varies by table"), gettext_lazy("Common practice: agree on it before you play.")),
    Source.OURS: (gettext_lazy("Our default"), gettext_lazy("The sources are silent or disagree, so we chose.")),
}


@dataclass(frozen=True)
class Rule:
    """`house` says that the table has changed it, and `unused` that it is not played there."""

    partial: ClassVar[str] = "rule"

    title: str
    lines: Sequence[str]
    source: Source | None = None
    house: bool = False
    unused: bool = False

    @property
    def text(self) -> Sequence[str]:
        return self.lines


@dataclass(frozen=True)
class Grid:
    """A table. The first cell of each row names it."""

    partial: ClassVar[str] = "grid"

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    source: Source | None
    house: bool = False

    @property
    def text(self) -> Sequence[str]:
        return [*self.columns, *(row[0] for row in self.rows)]


@dataclass(frozen=True)
class Example:
    partial: ClassVar[str] = "example"

    title: str
    told: Told

    @property
    def text(self) -> Sequence[str]:
        return self.told.postings


class Play(NamedTuple):
    player: str
    card: Card
    wins: bool


@dataclass(frozen=True)
class Trick:
    """One trick in pictures. Like a drawing, it has no words to search."""

    partial: ClassVar[str] = "trick"
    title: ClassVar[str] = ""
    text: ClassVar[Sequence[str]] = ()

    plays: Sequence[Play]
    caption: str


@dataclass(frozen=True)
class Drawing:
    """As SVG."""

    partial: ClassVar[str] = "drawing"
    title: ClassVar[str] = ""
    text: ClassVar[Sequence[str]] = ()

    on_screen: str
    on_paper: str


Part = Rule | Grid | Example | Trick | Drawing


class Chapter(NamedTuple):
    key: str
    title: str
    parts: Sequence[Part]

    def as_played(self) -> "Chapter":
        return self._replace(parts=[part for part in self.parts if not (isinstance(part, Rule) and part.unused)])


class Setting(NamedTuple):
    """An option as a table has it. `usual` is the preset's value, and is given only for a house rule."""

    label: Words
    value: str
    usual: str | None


def rule(source: Source, words: Words, /, **facts: object) -> Rule:
    return Rule("", [fill(words, **facts)], source)


def only_if(played: bool, one: Rule) -> Rule:
    return one if played else replace(one, unused=True)


def row(label: Words, figures: Iterable[object]) -> list[str]:
    return [str(label), *map(values.written, figures)]


def house_options(table: Table) -> set[str]:
    """The terms of the evening, such as the pool or the target, are nobody's house rules."""
    return set(table.rules.differences(len(table.seats))) - set(BaseKind.of(table).option_groups[0].options)


def settings(table: Table) -> list[Setting]:
    kind, house, preset = BaseKind.of(table), house_options(table), table.rules.preset().for_players(len(table.seats))
    return [
        Setting(
            option.label,
            option_value(kind, name, getattr(table.rules, name)),
            option_value(kind, name, getattr(preset, name)) if name in house else None,
        )
        for name, option in kind.options.items()
    ]


class Options:
    """Writes the rules that hang on a table's options."""

    def __init__(self, table: Table) -> None:
        self.table, self.house = table, house_options(table)

    def __call__(self, name: str, source: Source, words: str = "", /, **facts: object) -> Rule:
        """Under the option's name and value: `words`, or else the option's own line."""
        kind, rules = BaseKind.of(self.table), self.table.rules
        line = fill(words or kind.options[name].help, **facts)
        return Rule(option_words(kind, name, rules), [line], source, name in self.house, not getattr(rules, name))

    def either(self, name: str, source: Source | None, yes: str, no: str) -> Rule:
        """A switch that is a rule whichever way it stands."""
        return Rule("", [yes if getattr(self.table.rules, name) else no], source, name in self.house)


def infractions(table: Table, source: Source, exceptions: Mapping[str, Source]) -> Chapter:
    """Infractions that have the same ruling are listed together."""
    alike: dict[tuple[tuple[str, ...], Source], list[str]] = {}
    kind = BaseKind.of(table)
    for name, ruling in kind.rulings.items():
        if name != "other":
            alike.setdefault((tuple(ruling(table)), exceptions.get(name, source)), []).append(
                str(kind.infractions[name])
            )
    rules = [Rule(" · ".join(names), lines, origin) for (lines, origin), names in alike.items()]
    return Chapter("infractions", _("Infractions and penalties"), rules)


def example_names() -> list[str]:
    return [
        pgettext("example player", "Anna"),
        pgettext("example player", "Boris"),
        pgettext("example player", "Vera"),
        pgettext("example player", "Gleb"),
        pgettext("example player", "Dina"),
        pgettext("example player", "Egor"),
    ]


def example_sheet(kind_name: str, rules: Mapping[str, Any], players: int, *entries: Mapping[str, Any]) -> Sheet:
    """The last of the players deals first, so the first three always hold cards."""
    names = example_names()[:players]
    record = {"game": kind_name, "players": names, "first_dealer": names[-1], "rules": rules, "entries": list(entries)}
    return replay(read_record(record))


def example(table: Table, entry: Mapping[str, Any], **changes: object) -> Example:
    """A first deal, scored by the table's rules with `changes`."""
    rules = table.rules_in_force.model_dump(mode="json") | changes
    told = tell(example_sheet(table.game, rules, len(table.seats), entry).lines[0])
    return Example(fill(_("Example — {deal}"), deal=told.heading), told)
