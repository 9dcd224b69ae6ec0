"""What could have been made, with all the cards known."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from referee.numbers import Number, exact
from referee.preference.analysis.counting import Counter, Question, better
from referee.preference.analysis.inputs import TALON, Cards, Choice, WholeDeal, without
from referee.preference.analysis.prices import Prices
from referee.preference.bids import MISERE, STRAINS, Bid

# Each strain by its lowest contract.
GAMES = {**{strain: Bid(6, strain) for strain in STRAINS}, "misere": MISERE}


class Best(NamedTuple):
    tricks: int
    discards: tuple[Cards, ...]  # every pair that reaches it


class Line(NamedTuple):
    """A discard and a contract, with the tricks taken and what they are worth."""

    choice: Choice
    tricks: int
    whists: Number

    @property
    def made(self) -> bool:
        return is_made(self.choice.contract, self.tricks)


class Costs(NamedTuple):
    """Each decision is judged as if all that followed it were perfect, so the costs add up."""

    best: Line
    after_discard: Line
    after_contract: Line
    after_play: Line | None

    @property
    def discard(self) -> Number:
        return exact(self.best.whists - self.after_discard.whists)

    @property
    def contract(self) -> Number:
        return exact(self.after_discard.whists - self.after_contract.whists)

    @property
    def play(self) -> Number | None:
        """Below zero if the defence gave more away than the declarer."""
        return exact(self.after_contract.whists - self.after_play.whists) if self.after_play else None


@dataclass(frozen=True)
class Review:
    best: dict[str, Best]  # by the keys of `GAMES`
    line: Line  # the best that the bidding left open
    costs: Costs | None


def game_of(contract: Bid) -> str:
    return contract.strain or "misere"


def is_made(contract: Bid, tricks: int) -> bool:
    return tricks == 0 if contract.is_misere else tricks >= contract.level


def review(deal: WholeDeal) -> Generator[None, None, Review]:
    counter, prices, own = Counter(), deal.prices(), deal.own
    best: dict[str, Best] = {}
    for game, contract in GAMES.items():
        pairs = _likeliest_first(deal.twelve, contract)
        tricks = counter.count(_question(deal, pairs[0], contract, 0 if contract.is_misere else 5))
        discards: list[Cards] = []
        for pair in pairs:
            yield
            question = _question(deal, pair, contract, tricks)
            if counter.does_as_well(question, tricks):
                found = counter.count(question)
                discards = [*discards, pair] if found == tricks else [pair]
                tricks = found
        best[game] = Best(tricks, tuple(sorted(discards)))

    def best_discard(contract: Bid) -> Cards:
        discards = best[game_of(contract)].discards
        return own.discard if own and own.discard in discards else likeliest(discards, contract)

    line = _best_line(
        deal, (_line(prices, best_discard(bid), bid, best[game_of(bid)].tricks) for bid in deal.contracts)
    )
    if own is None:
        return Review(best, line, None)
    left = {game: counter.count(_question(deal, own.discard, GAMES[game], best[game].tricks)) for game in GAMES}
    lines = {bid: _line(prices, own.discard, bid, left[game_of(bid)]) for bid in deal.contracts}
    played = None if deal.taken is None else _line(prices, *own, deal.taken)
    return Review(best, line, Costs(line, _best_line(deal, lines.values()), lines[own.contract], played))


def _question(deal: WholeDeal, discard: Cards, contract: Bid, guess: int) -> Question:
    return Question((without(deal.twelve, discard), *deal.defenders), deal.declarer, contract, guess)


def _promise(pair: Cards, contract: Bid) -> tuple[int, int]:
    return sum(card.suit is contract.trumps for card in pair), better(contract) * sum(card.rank for card in pair)


def _likeliest_first(twelve: Cards, contract: Bid) -> list[Cards]:
    return sorted(combinations(twelve, TALON), key=lambda pair: _promise(pair, contract))


def likeliest(discards: Iterable[Cards], contract: Bid) -> Cards:
    """Of discards that tie, the one that a player would make."""
    return min(discards, key=lambda pair: _promise(pair, contract))


def _line(prices: Prices, discard: Cards, contract: Bid, tricks: int) -> Line:
    return Line(Choice(discard, contract), tricks, prices.of(contract)[tricks])


def _best_line(deal: WholeDeal, lines: Iterable[Line]) -> Line:
    """A tie goes to the declarer's own contract."""
    return max(lines, key=lambda line: (line.whists, line.choice.contract == deal.contract))
