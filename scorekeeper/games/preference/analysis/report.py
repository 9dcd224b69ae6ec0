"""A review and its odds arranged for the page, the job's early figures and the PDF."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from referee.cards import Card
from referee.preference.analysis.inputs import Cards, Choice, without
from referee.preference.analysis.odds import Odds
from referee.preference.analysis.review import GAMES, Line, is_made, likeliest
from referee.preference.bids import Bid
from referee.preference.position import Position
from scorekeeper.games.preference.analysis import wording
from scorekeeper.games.preference.analysis.work import Findings
from scorekeeper.games.preference.claims import diagrams
from scorekeeper.games.preference.claims.forms import answers
from scorekeeper.games.preference.claims.setting import Setting

BAR = 30  # the height of a bar that stands for all layouts


class Made(NamedTuple):
    game: str
    tricks: int
    discards: str
    address: str


class Cost(NamedTuple):
    decision: str
    whists: Decimal
    left: str  # the best that was left after it
    worth: Decimal
    address: str


class Bar(NamedTuple):
    tricks: int
    share: str
    height: int
    tone: str


class Chance(NamedTuple):
    contract: Bid
    discard: str
    own: bool
    made: str
    margin: str
    whists: Decimal
    whists_margin: Decimal
    lead: Card | None
    bars: list[Bar]
    worst: Position | None
    worst_hands: list[diagrams.Holding]
    address: str


@dataclass(frozen=True)
class Report:
    """With no `setting` it has no names and no links."""

    findings: Findings
    setting: Setting | None = None

    @property
    def headline(self) -> str:
        _asked, review, figures = self.findings
        if figures:
            return wording.headline(review, figures)
        return wording.what_was_there(review) if review else ""

    @property
    def caveats(self) -> list[str]:
        asked, _review, figures = self.findings
        flatters = [str(wording.FLATTERS)] if asked.hand.winning_bid.is_misere else []
        return [str(wording.OPEN_PLAY), *flatters, *([wording.sampling(figures.layouts)] if figures else [])]

    @property
    def about_misere(self) -> str:
        """Beside its row, unless `caveats` has said it."""
        return "" if self.findings.asked.hand.winning_bid.is_misere else str(wording.FLATTERS)

    @property
    def twelve(self) -> str:
        return wording.suit_by_suit(self.findings.asked.hand.twelve, falling=True)

    @property
    def hands(self) -> list[diagrams.Holding]:
        hand, deal = self.findings.asked
        if deal is None or self.setting is None:
            return []
        hands = [hand.twelve if seat == hand.declarer else cards for seat, cards in enumerate(deal.hands)]
        return [
            diagrams.Holding(name, False, seat == 0, diagrams.ranks(cards), None)
            for seat, (name, cards) in enumerate(zip(self.setting.names, hands, strict=True))
        ]

    @property
    def made(self) -> list[Made]:
        asked, review, _figures = self.findings
        rows = []
        for name, (tricks, discards) in review.best.items() if review else ():
            game = GAMES[name]
            contract = game if game.is_misere else Bid(max(tricks, game.level), game.strain)
            address = self._in_this_deal(Choice(likeliest(discards, game), contract))
            rows.append(Made(wording.game_name(game), tricks, wording.discards(discards, asked.hand.twelve), address))
        return rows

    @property
    def costs(self) -> list[Cost]:
        """The best line, which costs nothing, and then each decision."""
        costs = self.findings.review and self.findings.review.costs
        if not costs:
            return []
        return [self._cost("", Decimal(0), costs.best), *(self._cost(*row) for row in wording.cost_rows(costs))]

    def _cost(self, decision: str, whists: Decimal, left: Line) -> Cost:
        worth = wording.tenths(left.whists)
        return Cost(decision, whists, wording.line_words(left), worth, self._in_this_deal(left.choice))

    @property
    def chances(self) -> list[Chance]:
        figures = self.findings.figures
        if figures is None:
            return []
        # One scale for all the charts, so that they can be compared.
        counts = [count for odds in figures.all for count in odds.tricks]
        return [self._chance(odds, odds is figures.own, range(min(counts), max(counts) + 1)) for odds in figures.all]

    def _chance(self, odds: Odds, own: bool, counts: range) -> Chance:
        contract = odds.choice.contract
        worst = self._position(contract, odds.worst) if odds.worst and self.setting else None
        return Chance(
            contract,
            wording.pair(odds.choice.discard),
            own,
            f"{odds.layouts}/{odds.layouts}" if odds.made == 1 else wording.percent(odds.made),
            wording.percent(odds.margin),
            wording.tenths(odds.whists),
            wording.tenths(odds.whists_margin),
            odds.lead,
            [_bar(contract, count, odds.tricks.get(count, 0)) for count in counts],
            worst,
            diagrams.holdings(worst, self.setting.names) if worst and self.setting else [],
            self._address(worst, play=odds.lead or "") if worst else "",
        )

    def _position(self, contract: Bid, hands: tuple[Cards, ...]) -> Position:
        return Position(contract=contract, declarer=self.findings.asked.hand.declarer, leader=0, hands=hands)

    def _in_this_deal(self, choice: Choice) -> str:
        deal = self.findings.asked.deal
        assert deal
        ten = without(deal.twelve, choice.discard)
        hands = tuple(ten if seat == deal.declarer else hand for seat, hand in enumerate(deal.hands))
        return self._address(self._position(choice.contract, hands))

    def _address(self, position: Position, **more: object) -> str:
        return self.setting.to("verdict", **answers(position), **more) if self.setting else ""


def _bar(contract: Bid, tricks: int, share: float) -> Bar:
    tone = "gain" if is_made(contract, tricks) else "loss"
    return Bar(tricks, wording.percent(share) if share else "", math.ceil(share * BAR), tone)
