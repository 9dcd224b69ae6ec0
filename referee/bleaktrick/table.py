"""A game of Bleaktrick, round by round."""

from dataclasses import dataclass, replace
from enum import auto
from typing import Self

from referee.bleaktrick.entries import ENTRY_TYPES, Round, Ruling
from referee.bleaktrick.rules import Rules
from referee.bleaktrick.scoring import Piles, follow_tricks, piles_of, possible_owners
from referee.entries import Entry, NewDealer, PointsAdjustment
from referee.numbers import Number
from referee.points_table import PointsTable
from referee.reasons import Code
from referee.table import Agreed, Limit, Outcome


class Odd(Code):
    ROUND_LEFT_UNFINISHED = auto()
    NO_ORDER_GIVES_THE_OWNER = auto()


@dataclass(frozen=True, kw_only=True)
class BleaktrickTable(PointsTable):
    game = "bleaktrick"
    seat_counts = range(3, 5)
    rules_type = Rules
    entry_types = ENTRY_TYPES

    rules: Rules
    last_round: Piles | None = None
    live_round: Piles | None = None

    @property
    def limits(self) -> dict[str, Limit]:
        limits = {}
        if self.rules.rounds:
            limits["rounds"] = Limit(self.rules.rounds, self.deals, in_deals=True)
        if self.rules.target:
            limits["target"] = Limit(self.rules.target, max(self.totals.values()))
        return limits

    @property
    def may_look(self) -> str | None:
        """Who may look at two of the next round's unused cards."""
        return self.last_round.owner if self.last_round else None

    @property
    def round_in_play(self) -> Piles:
        return self.live_round or follow_tricks((), self.rules, self.seats)

    @property
    def live_scores(self) -> dict[str, Number]:
        """What the round would score if it ended now."""
        scores = {posting.player: posting.amount for posting in self.round_in_play.postings(self.rules)}
        return {player: scores.get(player, 0) for player in self.seats}

    def bare(self) -> Self:
        # All that the last round leaves behind, besides its points and the next dealer, is who owned the bleak card.
        last_round = self.last_round and Piles({}, self.may_look, self.rules.threshold, None)
        return replace(super().bare(), last_round=last_round)

    def dealt_as(self, entry: Entry) -> Self:
        # A ruling made in a live round is stored after that round, so the dealer that it names may have had his turn.
        # A new dealer who is named in one takes over when it ends.
        if isinstance(entry, Ruling) or (isinstance(entry, NewDealer) and self.live_round):
            return self
        return super().dealt_as(entry)

    def score(self, entry: Entry) -> Outcome:
        if isinstance(entry, Round):
            return self._round(entry)
        if isinstance(entry, Ruling):
            self.check_seated([entry.offender])
            postings = self.agreed(entry.points, Agreed.PENALTY())
            return Outcome(self.in_mid_round().added(postings), postings)
        assert isinstance(entry, PointsAdjustment)
        postings = self.agreed(entry.points, Agreed.ADJUSTMENT())
        return Outcome(self.added(postings), postings)

    def _round(self, entry: Round) -> Outcome:
        self.check_seated([*(winner for winner, _ in entry.tricks or ()), *(entry.piles or ()), entry.bleak])
        self.check_seated([entry.last_trick])
        piles = piles_of(entry, self.rules, self.seats)
        warnings = [Odd.ROUND_LEFT_UNFINISHED()] if self.live_round else []
        if entry.piles is not None and piles.owner:
            owners = possible_owners(piles.cards, self.rules, piles.last_trick)
            if piles.owner not in owners:
                warnings.append(Odd.NO_ORDER_GIVES_THE_OWNER(player=piles.owner, owners=owners))
        if entry.unfinished or piles.last_trick is None:
            return Outcome(replace(self.in_mid_round(), live_round=piles), (), warnings)
        postings = piles.postings(self.rules)
        after = self.after_round(postings, dealer=piles.last_trick)
        return Outcome(replace(after, last_round=piles, live_round=None), postings, warnings)
