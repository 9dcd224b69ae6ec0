"""Testing a claim: a doubter plays the cards of one side, and the other side answers with its best."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from referee.cards import Card
from referee.preference.position import Playout, Position, play
from referee.preference.solver import Verdict

Outcomes = Mapping[Card, int]  # the declarer's tricks from here after each legal card


@dataclass(frozen=True, slots=True)
class Trial:
    cards: tuple[Card, ...]  # all that were played, the answers included
    playout: Playout
    back: tuple[Card, ...] | None  # the cards before the doubter's last; None until he has played one
    totals: Outcomes  # for each card that he may play now, the declarer's tricks in the whole deal
    best: tuple[Card, ...]
    total: int  # the declarer's tricks in the whole deal, with best play from here


def verdict_of(position: Position, outcomes: Outcomes) -> Verdict:
    tricks = max(outcomes.values()) if position.wants_more else min(outcomes.values())
    return Verdict(tricks, tuple(card for card, result in outcomes.items() if result == tricks))


def try_cards(
    start: Position, cards: Sequence[Card], for_declarer: bool, outcomes: Callable[[Position], Outcomes]
) -> Trial:
    """Play `cards`, then answer them until it is the doubter's turn. Raises `Impossible` at an unplayable card."""

    def doubter_plays(position: Position | None) -> bool:
        return position is not None and (position.to_play == position.declarer) == for_declarer

    played = tuple(cards)
    playout = play(start, played)
    earlier = (played[:count] for count in reversed(range(len(played))))
    back = next((before for before in earlier if doubter_plays(play(start, before).position)), None)
    while position := playout.position:
        results = outcomes(position)
        verdict = verdict_of(position, results)
        if doubter_plays(position):
            totals = {card: position.taken + tricks for card, tricks in results.items()}
            return Trial(played, playout, back, totals, verdict.best, position.taken + verdict.tricks)
        # Of equally good cards a player parts with the lowest, or in a misère with the highest.
        choose = max if start.contract.is_misere else min
        played += (choose(verdict.best, key=lambda card: card.rank),)
        playout = play(start, played)
    return Trial(played, playout, back, {}, (), start.taken + playout.won)
