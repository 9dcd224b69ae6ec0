"""Scoring one round of Hearts."""

from collections.abc import Callable, Iterator, Sequence
from enum import auto

from referee.cards import Card, Suit
from referee.hearts.entries import Round
from referee.hearts.rules import JACK_OF_DIAMONDS, LAYOUTS, QUEEN_OF_SPADES, QUEEN_POINTS, Rules
from referee.numbers import Number
from referee.reasons import Code, Impossible, Reason
from referee.table import Account, Posting


class Why(Code):
    HEARTS = auto()
    QUEEN = auto()
    QUEEN_AND_HEARTS = auto()
    TAKEN = auto()
    MOON_ADDED = auto()
    MOON_SUBTRACTED = auto()
    SUN_ADDED = auto()
    SUN_SUBTRACTED = auto()
    JACK = auto()
    NO_TRICKS = auto()
    EXACT_TARGET = auto()
    REVOKE = auto()


class Cannot(Code):
    WRONG_TOTAL = auto()
    NOBODY_HAS_THE_QUEEN = auto()
    QUEEN_WITH_TOO_FEW = auto()
    SUN_WITHOUT_MOON = auto()
    NO_TRICKS_BUT_CARDS = auto()
    JACK_IN_A_SUN = auto()


class Odd(Code):
    JACK_NOT_NAMED = auto()
    MOON_NOT_CHOSEN = auto()
    MOON_NOT_A_CHOICE = auto()


def shooter(entry: Round) -> str | None:
    """Who took every heart and the queen."""
    takers = [player for player, points in entry.points.items() if points]
    return takers[0] if len(takers) == 1 else None


def queen_holder(entry: Round) -> str | None:
    """Who took the queen; unknown only when two have thirteen each and the record names neither."""
    holders = [player for player, points in entry.points.items() if points >= QUEEN_POINTS]
    return entry.queen or (holders[0] if len(holders) == 1 else None)


def check_round(entry: Round, players: int) -> None:
    total, due = sum(entry.points.values()), LAYOUTS[players].points
    if total != due:
        raise Impossible(Cannot.WRONG_TOTAL(total=total, due=due))
    if max(entry.points.values()) < QUEEN_POINTS:
        raise Impossible(Cannot.NOBODY_HAS_THE_QUEEN())
    if entry.queen and entry.points.get(entry.queen, 0) < QUEEN_POINTS:
        raise Impossible(Cannot.QUEEN_WITH_TOO_FEW(player=entry.queen, points=entry.points.get(entry.queen, 0)))
    if entry.sun and not shooter(entry):
        raise Impossible(Cannot.SUN_WITHOUT_MOON())
    if entry.sun and entry.jack not in (None, shooter(entry)):
        raise Impossible(Cannot.JACK_IN_A_SUN(player=entry.jack))
    for player in entry.no_tricks:
        if entry.points.get(player) or player == entry.jack:
            raise Impossible(Cannot.NO_TRICKS_BUT_CARDS(player=player))


def round_warnings(entry: Round, rules: Rules) -> Iterator[Reason]:
    if rules.jack_of_diamonds and not (entry.jack or entry.sun):
        yield Odd.JACK_NOT_NAMED()
    if shooter(entry) and rules.moon == "choice" and not entry.moon:
        yield Odd.MOON_NOT_CHOSEN()
    if shooter(entry) and rules.moon != "choice" and entry.moon not in (None, rules.moon):
        yield Odd.MOON_NOT_A_CHOICE()


def score_round(
    entry: Round, rules: Rules, seats: Sequence[str], loses: Callable[[str, list[Posting]], bool]
) -> list[Posting]:
    """`loses` says whether the given postings would end the game with the given player not lowest."""
    if moon := shooter(entry):
        postings = _score_moon(entry, moon, rules, seats, loses)
    else:
        postings = [_taken(player, entry) for player in seats if entry.points.get(player)]
        if rules.no_trick_bonus:
            postings += [
                Posting(player, Account.POINTS, rules.no_trick_bonus, Why.NO_TRICKS())
                for player in seats
                if player in entry.no_tricks
            ]
    if rules.jack_of_diamonds and (jack := moon if entry.sun else entry.jack):
        postings.append(Posting(jack, Account.POINTS, rules.jack_of_diamonds, Why.JACK()))
    return postings


def _taken(player: str, entry: Round) -> Posting:
    points, queen = entry.points[player], queen_holder(entry)
    if queen is None:
        reason = Why.TAKEN()
    elif player != queen:
        reason = Why.HEARTS(hearts=points)
    else:
        reason = Why.QUEEN_AND_HEARTS(hearts=points - QUEEN_POINTS) if points > QUEEN_POINTS else Why.QUEEN()
    return Posting(player, Account.POINTS, points, reason)


def _score_moon(
    entry: Round, moon: str, rules: Rules, seats: Sequence[str], loses: Callable[[str, list[Posting]], bool]
) -> list[Posting]:
    value = rules.sun_value(len(seats)) if entry.sun else LAYOUTS[len(seats)].points
    reason = (Why.SUN_ADDED if entry.sun else Why.MOON_ADDED)(player=moon)
    added = [Posting(player, Account.POINTS, value, reason) for player in seats if player != moon]
    way = entry.moon or rules.moon
    if way == "subtract" or (way == "subtract-if-losing" and loses(moon, added)):
        return [Posting(moon, Account.POINTS, -value, (Why.SUN_SUBTRACTED if entry.sun else Why.MOON_SUBTRACTED)())]
    return added


def deal_points(rules: Rules, taken: Sequence[Sequence[Card]]) -> list[Number]:
    """The score of one deal on its own, from the cards that each seat took."""
    piles = {str(seat): cards for seat, cards in enumerate(taken)}
    empty = tuple(seat for seat, cards in piles.items() if not cards)
    entry = Round(
        points={
            seat: sum(card.suit is Suit.HEARTS for card in cards) + QUEEN_POINTS * (QUEEN_OF_SPADES in cards)
            for seat, cards in piles.items()
        },
        jack=next((seat for seat, cards in piles.items() if JACK_OF_DIAMONDS in cards), None),
        no_tricks=empty,
        sun=len(empty) == len(piles) - 1,
    )
    postings = score_round(entry, rules, list(piles), loses=lambda _player, _added: False)
    return [sum(posting.amount for posting in postings if posting.player == seat) for seat in piles]
