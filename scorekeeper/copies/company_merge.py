"""The merge of two copies of a company: its set-up, rules, names, money, and which games count. Pure."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.company_record import MOST_NAMES
from referee.currencies import currency_key
from referee.schema import name_key
from scorekeeper.copies import tracking
from scorekeeper.copies.company_copy import GAME, NAME, RULES, CompanyThings, MoneyLine
from scorekeeper.copies.merge import About, Asking, Choice, Question, Thing, changed, key_of, linked, settle
from scorekeeper.copies.name_merge import member_of, merge_names

Line = Thing[MoneyLine]


@dataclass(frozen=True)
class MergedCompany:
    keyed: Mapping[str, Thing[Any]]
    money: Sequence[Line]  # mine in their order, then the new ones
    different: Sequence[tuple[str, str]]


def merge_company(mine: CompanyThings, theirs: CompanyThings, asking: Asking) -> MergedCompany:
    """The result stands only if `asking` has no new questions."""
    keyed = {key: thing for key, thing in (dict(theirs.keyed) | dict(mine.keyed)).items() if not key.startswith(NAME)}
    for key in sorted(keyed.keys() & mine.keyed.keys() & theirs.keyed.keys()):
        about = About.COUNTED if key.startswith(GAME) else About.RULES if key.startswith(RULES) else About.COMPANY
        keyed[key] = asking.settle(mine.keyed[key], theirs.keyed[key], about, subject=key.partition(":")[2])
    tables = [names for key, names in (dict(theirs.tables) | dict(mine.tables)).items() if keyed[key].value]
    names = merge_names(mine, theirs, tables, asking)
    money = _MoneyMerge(mine.money, theirs.money, lambda name: member_of(names, name_key(name)), asking)
    different = dict.fromkeys((min(pair), max(pair)) for pair in (*mine.different, *theirs.different))
    return MergedCompany(keyed | names, money.result(theirs.marked), list(different)[-MOST_NAMES:])


def _says(line: Line) -> MoneyLine:
    assert line.value is not None
    return line.value


class _MoneyMerge:
    def __init__(self, mine: Sequence[Line], theirs: Sequence[Line], who: Callable[[str], str], asking: Asking) -> None:
        self.mine, self.theirs, self.who, self.asking = list(mine), list(theirs), who, asking
        self.only_mine, self.only_theirs = dict.fromkeys(range(len(mine))), dict.fromkeys(range(len(theirs)))

    def result(self, marked: bool) -> list[Line]:
        for own, others in sorted(linked(self.mine, self.theirs)):
            for index, other in zip(own, others, strict=False):
                self._join(index, other)
            # One copy has two lines where the other took them for one. Somebody wrote both, so both stand.
            for lines, spare in ((self.mine, own[len(others) :]), (self.theirs, others[len(own) :])):
                for index in spare:
                    lines[index] = replace(lines[index], marks=tracking.first_marks("spare", str(lines[index].marks)))
        alike: defaultdict[Hashable, list[int]] = defaultdict(list)
        for index in self._standing(self.mine, self.only_mine):
            alike[self._content(_says(self.mine[index]))].append(index)
        for other in self._standing(self.theirs, self.only_theirs):
            if found := alike[self._content(_says(self.theirs[other]))]:
                self._join(found.pop(0), other)
        self._ask_about_rivals(marked)
        return self.mine + [self.theirs[other] for other in self.only_theirs]

    @staticmethod
    def _standing(lines: Sequence[Line], indexes: Mapping[int, None]) -> list[int]:
        return [index for index in indexes if not _says(lines[index]).undone]

    def _between(self, line: MoneyLine) -> Hashable:
        money = line.money
        return money.type, self.who(money.payer), self.who(money.payee)

    def _content(self, line: MoneyLine) -> Hashable:
        return self._between(line), line.money.coins, currency_key(line.money.currency), line.money.day

    def _holds(self, kept: MoneyLine, other: MoneyLine) -> bool:
        if kept.undone or other.undone:
            return kept.undone and other.undone
        both_settle = kept.money.is_of_a_settling and other.money.is_of_a_settling
        says_no_more = other.money.note in ("", kept.money.note) or both_settle
        return self._content(kept) == self._content(other) and says_no_more

    def _join(self, index: int, other: int) -> None:
        mine, theirs = self.mine[index], self.theirs[other]
        self.mine[index] = settle(mine, theirs, self._holds) or self.asking.settle(mine, theirs, About.MONEY)
        del self.only_mine[index], self.only_theirs[other]

    def _ask_about_rivals(self, marked: bool) -> None:
        """Each side has a line of its own between the same two people, which may be one payment.

        A file without marks does not say what was undone, so any line of its own may stand for any of mine.
        """
        rivals: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (lines, indexes) in enumerate(((self.mine, self.only_mine), (self.theirs, self.only_theirs))):
            for index in self._standing(lines, indexes):
                rivals[self._between(_says(lines[index])) if marked else None][side].append(index)
        undone = {self._content(line) for line in map(_says, self.mine) if line.undone and not marked}
        for own, others in rivals.values():
            mine, theirs = [self.mine[index] for index in own], [self.theirs[other] for other in others]
            if not theirs or not (mine or any(self._content(_says(line)) in undone for line in theirs)):
                continue
            choices = (Choice.BOTH, Choice.MINE, Choice.THEIRS) if mine else (Choice.MINE, Choice.THEIRS)
            key = key_of(About.MONEY, mine, theirs)
            choice = self.asking.ask(Question(key, About.MONEY, [*map(_says, mine)], [*map(_says, theirs)], choices))
            turned_down = {Choice.THEIRS: (self.mine, own), Choice.MINE: (self.theirs, others)}
            if choice in turned_down:
                _undo(*turned_down[choice])


def _undo(lines: list[Line], indexes: Sequence[int]) -> None:
    for index in indexes:
        lines[index] = changed(lines[index], _says(lines[index])._replace(undone=True))
