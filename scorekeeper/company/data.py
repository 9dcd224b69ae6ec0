"""Everything that a company's pages are worked out from, each part read once and only if it is needed."""

from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property

from referee.debts import Debts, Money
from referee.roster import Roster, doubtful_pairs
from referee.schema import name_key
from scorekeeper.company.access import CompanyLink
from scorekeeper.company.storage import companies, company_games, members, money, summaries
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.responses.errors import from_script


def by_person(games: Iterable[GameSummary], roster: Roster) -> list[GameSummary]:
    """The finished ones, with members in place of their other names. A guest is spelt as in his latest game."""
    finished = [summary for summary in games if summary.result]
    for summary in reversed(finished):
        summary.result = summary.result and roster.applied(summary.result)
    return finished


class CompanyData:
    def __init__(self, company: CompanyLink, with_counts: bool = False) -> None:
        self.company, self._with_counts = company, with_counts

    @cached_property
    def roster(self) -> Roster:
        return members.roster(self.company.stored)

    @cached_property
    def games(self) -> list[GameSummary]:
        """The finished games, the oldest first."""
        games = company_games.counted(self.company.stored).filter(finished=True)
        found = summaries.of_games(games, summaries.token_for(self.company.keeper), self._with_counts)
        return by_person(summaries.once_each(found), self.roster)

    @cached_property
    def money(self) -> Sequence[Money]:
        return money.standing(self.company.stored)

    @cached_property
    def debts(self) -> Debts:
        results = [summary.result for summary in self.games if summary.result]
        return Debts(self.roster, results, self.money)

    @cached_property
    def tables(self) -> list[tuple[str, ...]]:
        """Who has sat together, in any game, finished or not. Each table once, the latest first."""
        finished = [[share.player for share in summary.result.shares] for summary in self.games if summary.result]
        playing = company_games.names_in(company_games.in_progress(self.company.stored))
        seen = dict.fromkeys(map(tuple, reversed(finished + playing)))
        return [tuple(map(self.roster.who, names)) for names in seen]

    @cached_property
    def people(self) -> list[str]:
        """The members, and then the guests who played or have a money line, the latest first."""
        played = [person for table in self.tables for person in table]
        paid = [self.roster.who(name) for line in self.money for name in (line.payer, line.payee)]
        return list(dict.fromkeys([*self.roster.members, *played, *paid, *self.roster.aliases]))

    def find(self, name: str) -> str | None:
        """The member or guest who has this name."""
        if known := self.roster.find(name):
            return known
        return next((person for person in self.people if name_key(person) == name_key(name)), None) if name else None

    @cached_property
    def doubts(self) -> list[tuple[str, str]]:
        """The pairs of names that a keeper has yet to call one person or two."""
        answered = {
            frozenset(name_key(self.roster.who(name)) for name in pair) for pair in self.company.stored.different
        }
        pairs = doubtful_pairs(self.roster, [*self.tables, *((person,) for person in self.people)])
        return [pair for pair in pairs if frozenset(map(name_key, pair)) not in answered]


class LivePage:
    """A page that follows the company. Make it before reading anything, so that a change meanwhile is not missed."""

    def __init__(self, request: HttpRequest, company: CompanyLink, with_counts: bool = False) -> None:
        self.request, self.data = request, CompanyData(company, with_counts)
        self._context: dict[str, object] = {"company": company, "stamp": companies.stamp(company.stored)}
        if from_script(request):
            self._context["messages"] = []  # they are meant for the next page

    def render(self, template: str, **context: object) -> HttpResponse:
        return render(self.request, template, self._context | context)
