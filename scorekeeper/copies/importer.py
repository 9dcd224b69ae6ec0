"""The one importer, behind the page, a link, a move to the server and the command."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.copies.company_copy import CompanyCopy
from scorekeeper.copies.company_import import CompanyOutcome, bring_company
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.game_import import GameImporter, Plan
from scorekeeper.copies.merge import About, Asking, Question
from scorekeeper.copies.reader import Copy
from scorekeeper.copies.saved_rules import SavedRules
from scorekeeper.copies.tournament_copy import TournamentCopy
from scorekeeper.copies.tournament_import import TournamentOutcome, bring_tournament
from scorekeeper.storage import bookmarks, games, saved_rules
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import tables, tournaments


@dataclass(frozen=True)
class RulesOutcome:
    changed: int = 0
    questions: Sequence[Question] = ()


Outcome = Plan | CompanyOutcome | TournamentOutcome | RulesOutcome


class Importer:
    """For the copies of one file, in order. With no `browser` it works for the server's owner, who keeps everything.

    Each game is stored on its own, since one transaction for a whole backup would lock out every table that is
    playing. If an import is cut short, the same file adds the rest.
    """

    def __init__(self, browser: str = "", answers: Mapping[str, str] | None = None) -> None:
        kept = bookmarks.my_games(browser, kept=True, with_companies=True) if browser else games.not_deleted()
        kept = kept.exclude(at_table__in=tables.organized_by_others(browser)) if browser else kept
        self.games = GameImporter(kept.values_list("pk", "record_id"), browser, answers or {})
        self._brought: dict[GameCopy, Plan] = {}
        self._companies: set[int] = set()
        self._tournaments: list[tuple[str, Tournament]] = []  # each after the id of its company

    def bring(self, copy: Copy) -> Generator[None, None, Outcome]:
        """Store or merge a copy, unless its outcome has questions. Yields after each game. Raises a `Refusal`."""
        if isinstance(copy, SavedRules):
            return self._bring_rules(copy)
        if isinstance(copy, TournamentCopy):
            return (yield from self._bring_tournament(copy))
        if isinstance(copy, CompanyCopy):
            return (yield from self._bring_company(copy))
        self._brought[copy] = plan = self.games.store(self.games.plan(copy, self.games.with_its_id(copy)))
        yield
        return plan

    def _bring_tournament(self, copy: TournamentCopy) -> Generator[None, None, TournamentOutcome]:
        outcome = yield from bring_tournament(copy, self.games)
        if outcome.tournament and not outcome.asks:
            self._brought |= outcome.games
            self._tournaments.append((copy.extras.company, outcome.tournament))
        return outcome

    def _bring_company(self, copy: CompanyCopy) -> Generator[None, None, CompanyOutcome]:
        outcome = yield from bring_company(copy, self.games, self._brought)
        if outcome.asks and outcome.company and outcome.company.pk in self._companies:
            # A file that holds a company twice, and differently, comes from a server that kept both.
            outcome = yield from bring_company(copy, self.games, self._brought, apart_from=self._companies)
        if outcome.company and not outcome.asks:
            self._companies.add(outcome.company.pk)
        for company_id, tournament in self._tournaments:
            if outcome.company and company_id == copy.record.id:
                tournaments.join_company(tournament, outcome.company)
        return outcome

    def _bring_rules(self, theirs: SavedRules) -> RulesOutcome:
        """Saved rules are a browser's, so the command has nowhere to put them."""
        if not self.games.browser:
            return RulesOutcome()
        mine, asking = saved_rules.copy_of(self.games.browser).things, Asking(self.games.answers)
        merged = dict(theirs.things)
        for key in sorted(mine.keys() & merged.keys()):
            merged[key] = asking.settle(mine[key], merged[key], About.RULES, subject=" ".join(key))
        if asking.open:
            return RulesOutcome(questions=asking.open)
        return RulesOutcome(changed=saved_rules.apply(self.games.browser, mine, merged))
