"""A game of Hearts, round by round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import gcd
from typing import Any, Self

from referee.entries import End, Entry, Join, Leave, PointsAdjustment
from referee.hearts import pad, scoring
from referee.hearts.entries import ENTRY_TYPES, Round, Ruling
from referee.hearts.rules import Layout, Rules, Unfit
from referee.numbers import Number, exact
from referee.points_table import PointsTable
from referee.reasons import Impossible, Reason, located
from referee.table import Account, Agreed, Limit, Outcome, Posting


@dataclass(frozen=True, kw_only=True)
class HeartsTable(PointsTable):
    game = "hearts"
    seat_counts = range(2, 7)
    rules_type = Rules
    entry_types = ENTRY_TYPES
    lowest_wins = True
    has_pad = True

    rules: Rules
    first_count: int  # how many sat down; the table's own deck and passes are made for that number
    cycle_start: int = 0  # the rounds played when somebody last joined or left
    withdrawn: frozenset[str] = frozenset()  # who left before the end, and so cannot win

    @classmethod
    def start(cls, rules: Rules, players: tuple[str, ...], dealer: str) -> Self:
        totals = dict.fromkeys(players, 0)
        return cls(rules=rules, seats=players, dealer=dealer, totals=totals, first_count=len(players))

    @classmethod
    def from_pad(
        cls, rules: Rules, players: tuple[str, ...], rows: Sequence[Mapping[str, int]]
    ) -> tuple[Rules, list[Entry]]:
        entries: list[Entry] = []
        totals, highest = dict.fromkeys(players, 0), 0
        for number, points in enumerate(pad.best_reading(rows, rules, players)[0], 1):
            highest = max(highest, *totals.values())
            totals = {player: total + points[player] for player, total in totals.items()}
            with located(entry=number):
                entries.append(pad.round_of(points, rules, players))
        if highest >= rules.target:
            # They played to some other target, and the pad does not say which.
            rules = Rules.read(rules.model_dump(mode="json") | {"target": highest + 1})
        return rules, [*entries, End()]

    @classmethod
    def sound_rounds(cls, rows: Sequence[Mapping[str, int]]) -> int:
        players = tuple(dict.fromkeys(player for row in rows for player in row))
        if len(players) not in cls.seat_counts or cls.is_final(rows[0]):
            return 0
        return pad.best_reading(rows, Rules(), players)[1]

    @classmethod
    def is_final(cls, row: Mapping[str, int]) -> bool:
        return max(row.values(), default=0) >= Rules().target

    @classmethod
    def starts_anew(cls, rows: Sequence[Mapping[str, int]]) -> bool:
        *before, last = rows
        have_risen = all(row.get(name, 0) >= was for old, row in pairwise(before) for name, was in old.items())
        if len(before) > 2 and have_risen and 2 * sum(last.values()) < sum(before[-1].values()):
            return True
        if not cls.sound_rounds([last]):
            return False
        is_over = max(sum(row.get(player, 0) for row in before) for player in last) >= Rules().target
        return is_over or cls.sound_rounds(rows) <= cls.sound_rounds(before)

    def step_of_totals(self) -> int | None:
        rules, layout = self.rules_in_force, self.layout
        return gcd(layout.points, rules.sun or 0, scoring.jack_bonus(rules, layout))

    @property
    def rules_in_force(self) -> Rules:
        return self.rules.reseated(self.first_count, len(self.seats))

    @property
    def layout(self) -> Layout:
        return self.rules_in_force.layout(len(self.seats))

    @property
    def seated_totals(self) -> dict[str, Number]:
        return {player: self.totals[player] for player in self.seats}

    @property
    def order(self) -> Mapping[str, tuple[bool, Number]]:
        """Whoever left before the end comes after all who stayed."""
        return {player: (player in self.withdrawn, result) for player, result in self.results.items()}

    @property
    def passing(self) -> str:
        """Where the three cards go in the next round."""
        return self.coming_passes[0]

    @property
    def coming_passes(self) -> tuple[str, ...]:
        """One whole cycle, from the next round on."""
        passed = (self.deals - self.cycle_start) % len(self.layout.passes)
        return (*self.layout.passes[passed:], *self.layout.passes[:passed])

    @property
    def results(self) -> Mapping[str, Number]:
        if not self.rules.partners:
            return self.totals
        return {player: total + self.totals[self.partner(player)] for player, total in self.totals.items()}

    def partner(self, player: str) -> str:
        return self.left_of(player)[1]

    @property
    def played_out(self) -> bool:
        tied = len(self.leaders) > (2 if self.rules.partners else 1)
        return super().played_out and not (tied and self.rules.tie == "play-on")

    @property
    def near_the_end(self) -> list[str]:
        """Who would end the game by taking one round's points."""
        if self.rules.rounds or self.finished:
            return []
        return [player for player in self.seats if self.totals[player] + self.layout.points >= self.rules.target]

    @property
    def limits(self) -> dict[str, Limit]:
        if self.rules.rounds:
            return {"rounds": Limit(self.rules.rounds, self.deals, in_deals=True)}
        return {"target": Limit(self.rules.target, max(self.seated_totals.values()))}

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"pass": self.passing}

    def score(self, entry: Entry) -> Outcome:
        if isinstance(entry, Round):
            # Whoever is not at the table may be listed with no points.
            takers = [player for player, points in entry.points.items() if points]
            self.check_seated([*takers, *entry.cards, *entry.no_tricks, entry.queen, entry.jack])
            if entry.as_written:
                return self._round(*scoring.score_as_written(entry, self.rules_in_force, self.seats))
            scoring.check_round(entry, self.layout)
            postings = scoring.score_round(entry, self.rules_in_force, self.seats, self._loses)
            return self._round(postings, scoring.round_warnings(entry, self.rules, self.layout))
        if isinstance(entry, Join):
            return self._join(entry)
        if isinstance(entry, Leave):
            withdrawn = self.withdrawn if self.finished else self.withdrawn | {entry.player}
            return self._reseated(replace(self.without(entry.player), withdrawn=withdrawn))
        if isinstance(entry, Ruling):
            self.check_seated([entry.offender])
            postings = self.agreed(entry.points, Agreed.PENALTY())
            if entry.ends_deal:
                revoke = Posting(entry.offender, Account.POINTS, self.layout.points, scoring.Why.REVOKE())
                return self._round([revoke, *postings])
            return Outcome(self.in_mid_round().added(postings), postings)
        assert isinstance(entry, PointsAdjustment)
        postings = self.agreed(entry.points, Agreed.ADJUSTMENT())
        return Outcome(self.added(postings), postings)

    def _join(self, entry: Join) -> Outcome:
        player, seat = entry.player, self.seat(entry)
        circle = [other for other in self.totals if other != player]
        circle.insert(circle.index(seat.neighbour) + 1, player)
        totals = {name: self.totals.get(name, 0) for name in circle}
        highest = max(self.seated_totals.values())
        posting = Posting(player, Account.POINTS, highest - totals[player], scoring.Why.HIGHEST_TOTAL(total=highest))
        # The deal moves left, so it reaches a newcomer who sits between the last dealer and the next.
        his_turn = seat.neighbour == self.last_dealer == self.right_of(self.dealer)
        after = replace(
            self,
            seats=seat.seats,
            totals=totals,
            dealer=player if his_turn else self.dealer,
            withdrawn=self.withdrawn - {player},
        )
        return self._reseated(after.added([posting]))._replace(postings=[posting], warnings=seat.warnings)

    def _reseated(self, after: Self) -> Outcome:
        if self.rules.partners:
            raise Impossible(Unfit.PARTNERS_NEED_FOUR(count=len(after.seats)))
        after = replace(after, cycle_start=self.deals, stopped=self.finished)
        return Outcome(after, remarks=[] if self.finished else [scoring.Why.NEW_LAYOUT(layout=after.layout)])

    def _round(self, postings: list[Posting], warnings: Iterable[Reason] = ()) -> Outcome:
        if self.rules.exact_target_halves:
            target = self.rules.target
            postings += [
                Posting(player, Account.POINTS, -exact(target, 2), scoring.Why.EXACT_TARGET(target=target))
                for player, total in self.added(postings).seated_totals.items()
                if total == target
            ]
        return Outcome(self.after_round(postings, self.left_of(self.dealer)[0]), postings, warnings)

    def _loses(self, shooter: str, added: list[Posting]) -> bool:
        after = self._round(list(added)).table
        assert isinstance(after, HeartsTable)
        return after.played_out and after.totals[shooter] > min(after.seated_totals.values())
