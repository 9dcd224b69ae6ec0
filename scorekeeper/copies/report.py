"""What an import has done and what it has to ask, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.schema import name_key
from scorekeeper.copies.company_copy import MONEY
from scorekeeper.copies.company_import import CompanyOutcome
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.game_import import Plan
from scorekeeper.copies.game_merge import another_game
from scorekeeper.copies.importer import Outcome, RulesOutcome
from scorekeeper.copies.merge import About
from scorekeeper.copies.tournament_import import TournamentOutcome
from scorekeeper.links.models import WithLinks
from scorekeeper.tournaments import questions as tournament_questions
from scorekeeper.wording import fill
from scorekeeper.wording.questions import Asked, asked, game_name


class Doubt(NamedTuple):
    """A game, a company, a tournament or the saved rules, with its questions."""

    name: str
    questions: Sequence[Asked]
    as_two_games: str = ""  # the key of the answer that makes them all needless


def doubts_of(outcome: Outcome) -> Iterator[Doubt]:
    if isinstance(outcome, Plan) and outcome.questions and outcome.mine:
        hidden = outcome.mine.result_hidden or outcome.theirs.result_hidden
        questions = [asked(question, outcome.mine.record.game, hidden=hidden) for question in outcome.questions]
        is_another = outcome.questions[0].about is About.ANOTHER_GAME
        key = "" if is_another else another_game(outcome.mine, outcome.theirs).key
        yield Doubt(game_name(outcome.mine.record), questions, key)
    elif isinstance(outcome, RulesOutcome) and outcome.questions:
        yield Doubt(_("Saved rules"), [asked(question) for question in outcome.questions])
    elif isinstance(outcome, TournamentOutcome):
        for plan in outcome.games.values():
            # One table cannot keep two games.
            yield from (doubt._replace(as_two_games="") for doubt in doubts_of(plan))
        if outcome.questions and outcome.tournament:
            records = [outcome.tournament.record, outcome.theirs.record]
            questions = [tournament_questions.asked(one, records, outcome.players) for one in outcome.questions]
            yield Doubt(str(outcome.tournament), questions)
    elif isinstance(outcome, CompanyOutcome):
        for plan in outcome.games:
            yield from doubts_of(plan)
        if outcome.questions and outcome.company:
            theirs = outcome.theirs
            names = {game.record.id: game_name(game.record) for game in theirs.games}
            names |= {name_key(text): text for text in theirs.record.members}
            names |= {name_key(text): text for text in outcome.company.names.values_list("text", flat=True)}
            yield Doubt(outcome.company.name, [asked(question, names=names) for question in outcome.questions])


@dataclass
class Report:
    """Of a whole file."""

    doubts: dict[str, Doubt] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    _games: dict[GameCopy, Plan] = field(default_factory=dict)
    _with_others: set[GameCopy] = field(default_factory=set)  # in a company or a tournament
    _companies: list[CompanyOutcome] = field(default_factory=list)
    _tournaments: list[TournamentOutcome] = field(default_factory=list)
    _rules: int = 0

    def add(self, outcome: Outcome) -> None:
        self.doubts |= {doubt.questions[0].key: doubt for doubt in doubts_of(outcome)}
        if isinstance(outcome, RulesOutcome):
            self._rules += outcome.changed
        elif isinstance(outcome, Plan):
            self._games |= {} if outcome.questions else {outcome.theirs: outcome}
        elif outcome.asks:
            return
        elif isinstance(outcome, TournamentOutcome):
            self._tournaments.append(outcome)
            self._with_others.update(outcome.theirs.games)
            self._games |= outcome.games
        else:
            self._companies.append(outcome)
            self._with_others.update(outcome.theirs.games)
            self._games = {plan.theirs: plan for plan in outcome.games} | self._games

    @property
    def address(self) -> str:
        """Of the one game, company or tournament that the file held, if that is all."""
        stored: list[WithLinks | None] = [
            plan.game for copy, plan in self._games.items() if copy not in self._with_others
        ]
        stored += [outcome.company for outcome in self._companies]
        stored += [outcome.tournament for outcome in self._tournaments]
        found = [one.keep_url for one in stored if one]
        return found[0] if len(found) == 1 else ""

    @property
    def came_back(self) -> list[int]:
        """The pks of the games that arrived with all that they have here, as an older copy does not."""
        return [plan.game.pk for plan in self._games.values() if plan.game and not plan.only_mine]

    def sentences(self, again: bool = False) -> Iterator[str]:
        """`again` is for a file that comes back with answers: the rest of it was told of the first time."""
        plans = list(self._games.values())
        counts = Counter("new" if plan.is_new else "merged" if plan.changes_the_sheet else "same" for plan in plans)
        if new := counts["new"]:
            yield fill(ngettext("{count} game was imported.", "{count} games were imported.", new), count=new)
        if merged := counts["merged"]:
            words = ngettext(
                "{count} game was brought up to date. You can undo that on its sheet.",
                "{count} games were brought up to date. The Undo of each takes that back.",
                merged,
            )
            yield fill(words, count=merged)
        if (same := counts["same"]) and not (again and (len(plans) > same or self._companies or self._tournaments)):
            words = ngettext(
                "{count} game was here already and stays as it is.",
                "{count} games were here already and stay as they are.",
                same,
            )
            yield fill(words, count=same)
        if only_here := sum(plan.only_mine for plan in plans):
            words = ngettext(
                "{count} entry here is not in the other copy, and stays.",
                "{count} entries here are not in the other copy, and stay.",
                only_here,
            )
            yield fill(words, count=only_here)
        if deleted := 0 if again else sum(plan.deleted for plan in plans):
            words = ngettext(
                "{count} entry was deleted, as in the other copy. The history can restore it.",
                "{count} entries were deleted, as in the other copy. The history can restore them.",
                deleted,
            )
            yield fill(words, count=deleted)
        if left_out := sum(plan.left_out for plan in plans):
            words = ngettext(
                "{count} entry of the other copy was deleted or undone here, and stays out. "
                "The history can restore it.",
                "{count} entries of the other copy were deleted or undone here, and stay out. "
                "The history can restore them.",
                left_out,
            )
            yield fill(words, count=left_out)
        for company in self._companies:
            yield from _of_company(company)
        yield from _of_tournaments(self._tournaments)
        if self._rules:
            yield _("Your saved rules were brought up to date.")


def _of_company(outcome: CompanyOutcome) -> Iterator[str]:
    if outcome.is_new:
        words = _("The group {name:quoted} was imported.")
    elif outcome.changes or any(plan.changes_the_sheet for plan in outcome.games):
        words = _("The group {name:quoted} was brought up to date. You can undo that in its ledger.")
    else:
        words = _("The group {name:quoted} stays as it is.")
    yield fill(words, name=str(outcome.company))
    if only_here := outcome.lines_only_here:
        words = ngettext(
            "{count} payment or balance here is not in the other copy, and stays.",
            "{count} payments or balances here are not in the other copy, and stay.",
            only_here,
        )
        yield fill(words, count=only_here)
    struck_out = sum(key.startswith(MONEY) and undone for key, (_before, undone) in outcome.changes.items())
    if struck_out:
        yield fill(_("Payments or balances that are now struck out: {count}."), count=struck_out)


def _of_tournaments(outcomes: Sequence[TournamentOutcome]) -> Iterator[str]:
    """In few words, since a club's backup has hundreds."""
    if new := [outcome for outcome in outcomes if outcome.is_new]:
        yield fill(_("Tournaments and matches imported: {count}."), count=len(new))
    if changed := [outcome for outcome in outcomes if outcome.is_changed]:
        words = _("Tournaments and matches brought up to date: {count}. The first page of each can undo that.")
        yield fill(words, count=len(changed))
    if same := len(outcomes) - len(new) - len(changed):
        yield fill(_("Tournaments and matches that stay as they are: {count}."), count=same)
