"""Which stored game an arriving one is, if any, and storing it or merging it in place."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from referee.reasons import Refusal
from referee.record import written_by_the_app
from scorekeeper.copies.game_copy import GameCopy, with_id
from scorekeeper.copies.game_merge import MergedGame, another_game, merge_game
from scorekeeper.copies.merge import Asking, Choice, Question
from scorekeeper.copies.reader import first_id, namesake_id
from scorekeeper.models import Game
from scorekeeper.storage import copies, games, homes
from scorekeeper.storage.revisions import locked
from scorekeeper.tickets import Stopped


@dataclass(frozen=True, eq=False)
class Plan:
    """What becomes of `theirs`. With no `game` it is new; with no `merged`, the game stays as it is."""

    theirs: GameCopy
    game: Game | None = None
    mine: GameCopy | None = None
    merged: MergedGame | None = None
    questions: Sequence[Question] = ()
    is_new: bool = False
    changes_the_sheet: bool = False
    only_mine: int = 0  # entries that the other copy lacks
    deleted: int = 0  # entries that go, since the other copy has deleted them
    left_out: int = 0  # entries of the other copy that were deleted here

    @property
    def record_id(self) -> str:
        return self.game.record_id if self.game else self.theirs.record.id

    def done(self) -> "Plan":
        """Without the entries: those of a whole backup would take hundreds of megabytes."""
        return self if self.questions else replace(self, mine=None, merged=None)


@dataclass
class GameImporter:
    """`kept` has the pk and id of each game that an arrival may merge into: an id gives no access to any other."""

    kept: Iterable[tuple[int, str]]
    browser: str
    answers: Mapping[str, str]
    by_id: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    # The games that this file has brought or met already, and the revision that it left on top of each.
    brought: set[int] = field(default_factory=set)
    steps: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for pk, record_id in self.kept:
            self.by_id[first_id(record_id)][pk] = record_id

    def with_its_id(self, theirs: GameCopy) -> Mapping[int, str]:
        return self.by_id[first_id(theirs.record.id)]

    def plan(self, theirs: GameCopy, pks: Collection[int], likely: bool = False) -> Plan:
        """Against the games `pks`. One with another id is asked about only if it is `likely` to be this game."""
        plans, is_another = [], False
        for game in games.latest_first(pks):
            plan = self._against(game, theirs)
            same_id = game.record_id == theirs.record.id
            if plan is None:
                is_another |= same_id
            elif plan.questions and game.pk in self.brought and written_by_the_app(theirs.record):
                continue  # a backup that holds a game twice, and differently, comes from somewhere that kept both
            elif same_id or likely or not (plan.questions or game.pk in self.brought):
                plans.append(plan)
        if plans:
            return min(plans, key=lambda plan: (bool(plan.questions), plan.changes_the_sheet, plan.only_mine))
        if is_another:
            theirs = with_id(theirs, namesake_id(theirs.record.id, set(self.with_its_id(theirs).values())))
        return Plan(theirs)

    def _against(self, game: Game, theirs: GameCopy) -> Plan | None:
        """None if the user has said that it is another game."""
        mine, asking = copies.copy_of(game, with_changes=False), Asking(self.answers)
        answer = asking.answer(another_game(mine, theirs)) if self.answers else None
        if answer is Choice.BOTH:
            return None
        merged = None if answer is Choice.MINE else merge_game(mine, theirs, asking)
        if merged is None:
            return Plan(theirs, game, mine, questions=asking.open)
        plan = Plan(theirs, game, mine, merged, changes_the_sheet=merged.changes_the_sheet, only_mine=merged.only_mine)
        plan = replace(plan, deleted=merged.deleted, left_out=merged.left_out(theirs))
        return plan if merged.changes_anything else plan.done()

    def store(self, plan: Plan, within: str = "") -> Plan:
        """Returns the plan as it was carried out, or with the questions that a save meanwhile has raised.

        `within` names the company that a new game is for.
        """
        if plan.game is None:
            game = self._start(plan.theirs, within)
            self.brought.add(game.pk)
            return replace(plan, game=game, is_new=True)
        self.brought.add(plan.game.pk)
        if plan.merged is None:
            return plan
        if homes.is_copy(plan.game):
            # The phone makes its copy anew from the server's game, so a merge into it would be lost.
            if plan.changes_the_sheet:
                raise Refusal(Stopped.GAME_IS_ON_THE_SERVER())
            return plan.done()
        with locked(plan.game) as game:
            if game.version != plan.game.version:
                plan = self._against(game, plan.theirs) or replace(plan, merged=None)
            if plan.merged and (step := copies.apply(game, plan.merged)):
                self.steps[game.pk] = step
        return replace(plan, game=game).done()

    def _start(self, theirs: GameCopy, within: str) -> Game:
        namesakes = self.with_its_id(theirs)
        # Two taps at once see the same kept games and so make the same key, which starts one game.
        start_key = import_key(self.browser, theirs.record.id, within, *sorted(namesakes))
        game = copies.start(theirs, start_key, self.browser)
        self.by_id[first_id(game.record_id)][game.pk] = game.record_id
        return game

    def count_new(self, arrivals: Iterable[GameCopy]) -> tuple[int, int]:
        """How many of these games have an id that is not kept, and their entries."""
        new = [game for game in dict.fromkeys(arrivals) if not self.with_its_id(game)]
        return len(new), sum(len(game.record.entries) for game in new)


def import_key(browser: str, *seen: object) -> str:
    """Empty for the command, which nobody taps twice."""
    return hashlib.sha256(repr((browser, seen)).encode()).hexdigest() if browser else ""
