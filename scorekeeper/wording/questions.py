"""The questions of a merge in words, for the page and for the command."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from referee.entries import Entry
from referee.reasons import Refusal
from referee.record import Record, read_rules, replay
from referee.rules import BaseRules
from referee.table import Table
from scorekeeper.copies.company_copy import CompanySetUp, MoneyLine, Name
from scorekeeper.copies.game_merge import SetUp
from scorekeeper.copies.merge import About, Choice, Question
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import fill, values
from scorekeeper.wording.lines import item_name, tell, tell_entry
from scorekeeper.wording.money import money_line
from scorekeeper.wording.options import option_words

_HEADINGS = {
    About.ENTRY: gettext_lazy("Both copies have changed this entry"),
    About.ADDED: gettext_lazy("The copies have different entries at the same point"),
    About.ORDER: gettext_lazy("The copies have these entries in different orders"),
    About.SET_UP: gettext_lazy("The title, the names or the rules differ"),
    About.WHOLE_GAME: gettext_lazy("What was changed in one copy does not fit the other"),
    About.ANOTHER_GAME: gettext_lazy("Another game has the same id"),
    About.NAME: gettext_lazy("The copies disagree about whose name this is"),
    About.MONEY: gettext_lazy("The copies have different payments or balances"),
    About.COMPANY: gettext_lazy("The group’s name or season differs"),
    About.RULES: gettext_lazy("The rules differ"),
    About.COUNTED: gettext_lazy("The copies disagree about whether a game counts"),
}
_CHOICES = {
    Choice.MINE: gettext_lazy("Only what is here"),
    Choice.THEIRS: gettext_lazy("Only the other copy’s"),
    Choice.MINE_THEN_THEIRS: gettext_lazy("Both: first what is here"),
    Choice.THEIRS_THEN_MINE: gettext_lazy("Both: first the other copy’s"),
    Choice.BOTH: gettext_lazy("Both"),
}
MOST_TOLD_IN_FULL = 3  # entries; a longer run is told without its amounts


class Line(NamedTuple):
    text: str
    details: Sequence[str] = ()


class Asked(NamedTuple):
    key: str
    heading: str
    mine: Sequence[Line]
    theirs: Sequence[Line]
    choices: Sequence[tuple[str, str]]

    def in_a_line(self) -> str:
        def side(lines: Sequence[Line]) -> str:
            told = (f"{text} ({'; '.join(details)})" if details else text for text, details in lines)
            return ", ".join(line.removesuffix(".") for line in told) or _("nothing")

        words = _("{difference}. Here: {mine}. In the other copy: {theirs}.")
        return fill(words, difference=self.heading, mine=side(self.mine), theirs=side(self.theirs))


def asked(
    question: Question, kind_name: str = "", names: Mapping[str, str] | None = None, hidden: bool = False
) -> Asked:
    """`kind_name` is for a question about a game. `names` gives the text of each key of a company's name or game.

    `hidden` keeps a game's result out of it.
    """
    mine, theirs = (
        list(_lines(question, own, other, kind_name, names or {}, hidden))
        for own, other in ((question.mine, question.theirs), (question.theirs, question.mine))
    )
    return Asked(question.key, str(_HEADINGS[question.about]), mine, theirs, choices_of(question))


def choices_of(question: Question) -> list[tuple[str, str]]:
    if question.about is About.ANOTHER_GAME:
        return [(Choice.BOTH, _("Keep them as two games")), (Choice.MINE, _("Leave the other one out"))]
    return [(str(choice), str(_CHOICES[choice])) for choice in question.choices]


def _lines(
    question: Question, own: Sequence[Any], other: Sequence[Any], kind_name: str, names: Mapping[str, str], hidden: bool
) -> Iterator[Line]:
    if question.table:
        yield from _entries(question.table, [entry for entry in own if entry])
        return
    for value in own:
        if isinstance(value, Record):
            yield _game(value, hidden)
        elif isinstance(value, SetUp):
            yield _set_up(BaseKind.all()[kind_name], value, other[0])
        elif isinstance(value, MoneyLine):
            yield _money(value)
        elif isinstance(value, CompanySetUp):
            month = date_format(timezone.localdate().replace(month=value.season_starts, day=1), "F")
            yield Line(value.name, [fill(_("The season starts: {month}"), month=month)])
        elif question.about is About.NAME:
            yield _name(value, names.get(question.subject, question.subject), names)
        elif question.about is About.COUNTED:
            yield Line(names.get(question.subject, question.subject), [_("counts") if value else _("does not count")])
        else:
            yield _rules(question.subject, value, other[0])


def _entries(table: Table, entries: Sequence[Entry]) -> Iterator[Line]:
    """Each as it would score from here on. One that cannot, without what the other copy has, is only described."""
    kind = BaseKind.of(table)
    for entry in entries:
        name = item_name(kind, entry, table.deals + 1 if entry.ends_deal else None)
        try:
            line = table.write(entry)
        except Refusal:
            told, dealer = tell_entry(kind, entry), ""
        else:
            told, table = tell(line), line.table
            dealer = fill(_("Dealer: {player}"), player=line.dealer) if entry.ends_deal else ""
        amounts = told.postings if len(entries) <= MOST_TOLD_IN_FULL or not told.details else []
        yield Line(name, [detail for detail in (told.details, dealer, *amounts, told.note) if detail])


def _game(record: Record, hidden: bool) -> Line:
    table, kind = replay(record).table, BaseKind.all()[record.game]
    results = {player: "" if hidden else values.written(result) for player, result in table.results.items()}
    return Line(game_name(record), [values.styled(table.deals, kind.deals_noun), values.counts(results)])


def game_name(record: Record) -> str:
    name = values.written(record.title) if record.title else str(BaseKind.all()[record.game].label)
    day = record.day or (record.started_at and timezone.localdate(record.started_at))
    return f"{name} · {date_format(day)}" if day else name


def _set_up(kind: BaseKind, own: SetUp, other: SetUp) -> Line:
    title = [own.title or _("No title")] if own.title != other.title else []
    if own.day != other.day:
        title.append(date_format(own.day) if own.day else _("The date of its start"))
    return Line(values.written([*own.players, *own.newcomers]), title + _options(kind, own.rules, other.rules))


def _options(kind: BaseKind, own: BaseRules, other: BaseRules) -> list[str]:
    return [option_words(kind, name, own) for name in kind.options if getattr(own, name) != getattr(other, name)]


def _rules(subject: str, own: dict[str, Any] | None, other: dict[str, Any] | None) -> Line:
    kind_name, _space, name = subject.partition(" ")
    kind = BaseKind.all()[kind_name]
    heading = " · ".join(filter(None, [str(kind.label), name]))
    if own is None:
        return Line(heading, [_("deleted")])
    return Line(heading, _options(kind, *(read_rules(kind_name, side, kind.usual_players) for side in (own, other))))


def _money(line: MoneyLine) -> Line:
    money = line.money
    details = [money.day and date_format(money.day), money.note, line.undone and pgettext("payment", "undone")]
    return Line(money_line(money), [detail for detail in details if detail])


def _name(name: Name | None, text: str, names: Mapping[str, str]) -> Line:
    if name and name.alias_of:
        return Line(name.text, [fill(_("another name of this member: {player}"), player=names[name.alias_of])])
    return Line(name.text if name else text, [_("a member") if name and not name.retired else _("not a member")])
