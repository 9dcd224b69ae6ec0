"""Scoring one round of Hearts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import auto

from referee.cards import Card
from referee.hearts.entries import Round
from referee.hearts.rules import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Layout, Rules
from referee.hearts.taken import can_be_dealt, known_takers, named_cards, unnamed_points
from referee.hearts.taken import queen_holder as queen_holder
from referee.numbers import Number
from referee.reasons import Code, Impossible, Reason
from referee.table import Account, Posting
from referee.tricks import check_cards


class Why(Code):
    HEARTS = auto()
    QUEEN = auto()
    QUEEN_AND_HEARTS = auto()
    TAKEN = auto()
    CARDS = auto()
    CARDS_AND_HEARTS = auto()
    CALLED_OUT = auto()
    AS_WRITTEN = auto()
    MOON_ADDED = auto()
    MOON_SUBTRACTED = auto()
    SUN_ADDED = auto()
    SUN_SUBTRACTED = auto()
    JACK = auto()
    NO_TRICKS = auto()
    EXACT_TARGET = auto()
    REVOKE = auto()
    HIGHEST_TOTAL = auto()
    NEW_LAYOUT = auto()


class Cannot(Code):
    WRONG_TOTAL = auto()
    NOBODY_HAS_THE_QUEEN = auto()
    QUEEN_WITH_TOO_FEW = auto()
    CARDS_WITH_TOO_FEW = auto()
    SUN_WITHOUT_MOON = auto()
    NO_TRICKS_BUT_CARDS = auto()
    JACK_IN_A_SUN = auto()


class Odd(Code):
    JACK_NOT_NAMED = auto()
    MOON_NOT_CHOSEN = auto()
    MOON_NOT_A_CHOICE = auto()
    NO_CARDS_MAKE_THE_POINTS = auto()
    MISCOUNTED = auto()


def sole_taker(entry: Round) -> str | None:
    """Who took every card that costs points."""
    takers = [player for player, points in entry.points.items() if points]
    return takers[0] if len(takers) == 1 and not entry.as_written else None


def shooter(entry: Round, rules: Rules | None = None) -> str | None:
    """Who shot the moon, in a game that has one."""
    return None if rules and rules.moon == "none" else sole_taker(entry)


def jack_bonus(rules: Rules, layout: Layout) -> int:
    return 0 if JACK_OF_DIAMONDS in layout.removed else rules.jack_of_diamonds


def written_shooter(points: Mapping[str, int], seats: Sequence[str], layout: Layout) -> str | None:
    """Whose moon these figures are, as a pad has it: 26, 26, 26, 0, or 0, 0, 0, −26."""
    lowest, *others = sorted(seats, key=lambda player: points.get(player, 0))
    own = points.get(lowest, 0)
    is_moon = own in (0, -layout.points) and all(points.get(other, 0) == own + layout.points for other in others)
    return lowest if is_moon else None


def adds_up(points: Mapping[str, int], rules: Rules, seats: Sequence[str]) -> bool:
    """Whether figures as written are a round's total or a moon's, with or without the jack's bonus."""
    layout = rules.layout(len(seats))
    readings = [points]
    if bonus := jack_bonus(rules, layout):
        readings += [{**points, player: points.get(player, 0) - bonus} for player in seats]
    return any(sum(one.values()) == layout.points or written_shooter(one, seats, layout) for one in readings)


def score_as_written(entry: Round, rules: Rules, seats: Sequence[str]) -> tuple[list[Posting], list[Reason]]:
    """With its warning, if any."""
    scorers = [player for player in seats if entry.points.get(player)]
    postings = [Posting(player, Account.POINTS, entry.points[player], Why.AS_WRITTEN()) for player in scorers]
    if adds_up(entry.points, rules, seats):
        return postings, []
    layout = rules.layout(len(seats))
    due = layout.points + (jack_bonus(rules, layout) if entry.jack else 0)
    return postings, [Odd.MISCOUNTED(total=sum(entry.points.values()), due=due)]


def check_round(entry: Round, layout: Layout) -> None:
    total, queen = sum(entry.points.values()), layout.queen
    if total != layout.points:
        raise Impossible(Cannot.WRONG_TOTAL(total=total, due=layout.points))
    if max(entry.points.values()) < queen:
        raise Impossible(Cannot.NOBODY_HAS_THE_QUEEN(worth=queen))
    if entry.queen and (points := entry.points.get(entry.queen, 0)) < queen:
        raise Impossible(Cannot.QUEEN_WITH_TOO_FEW(player=entry.queen, points=points, worth=queen))
    if entry.cards:
        _check_named_cards(entry, layout)
    if entry.sun and not sole_taker(entry):
        raise Impossible(Cannot.SUN_WITHOUT_MOON())
    if entry.sun and entry.jack not in (None, sole_taker(entry)):
        raise Impossible(Cannot.JACK_IN_A_SUN(player=entry.jack))
    for player in entry.no_tricks:
        if entry.points.get(player) or player == entry.jack:
            raise Impossible(Cannot.NO_TRICKS_BUT_CARDS(player=player))


def _check_named_cards(entry: Round, layout: Layout) -> None:
    cards = [card for taken in entry.cards.values() for card in taken]
    if entry.queen and QUEEN_OF_SPADES in cards and QUEEN_OF_SPADES not in entry.cards.get(entry.queen, ()):
        cards.append(QUEEN_OF_SPADES)
    check_cards(cards, layout.deck)
    takers = known_takers(entry, layout)
    for player, left in unnamed_points(entry.points, takers, layout).items():
        if left < 0:
            points, his = entry.points.get(player, 0), [card for card in takers if takers[card] == player]
            raise Impossible(Cannot.CARDS_WITH_TOO_FEW(player=player, points=points, cards=his, worth=points - left))


def round_warnings(entry: Round, rules: Rules, layout: Layout) -> Iterator[Reason]:
    if jack_bonus(rules, layout) and not (entry.jack or entry.sun):
        yield Odd.JACK_NOT_NAMED()
    if sole_taker(entry) and rules.moon == "choice" and not entry.moon:
        yield Odd.MOON_NOT_CHOSEN()
    if sole_taker(entry) and rules.moon != "choice" and entry.moon not in (None, rules.moon):
        yield Odd.MOON_NOT_A_CHOICE()
    if layout.variant != "standard" and not can_be_dealt(entry, layout):
        yield Odd.NO_CARDS_MAKE_THE_POINTS()


def score_round(
    entry: Round, rules: Rules, seats: Sequence[str], loses: Callable[[str, list[Posting]], bool]
) -> list[Posting]:
    """`loses` says whether the given postings would end the game with the given player not lowest."""
    layout = rules.layout(len(seats))
    if moon := shooter(entry, rules):
        postings = _score_moon(entry, moon, rules, seats, loses)
    else:
        takers = known_takers(entry, layout)
        postings = [
            Posting(player, Account.POINTS, points, _why_taken(player, points, takers, layout))
            for player in seats
            if (points := entry.points.get(player))
        ]
        if rules.no_trick_bonus:
            postings += [
                Posting(player, Account.POINTS, rules.no_trick_bonus, Why.NO_TRICKS())
                for player in seats
                if player in entry.no_tricks
            ]
    if jack_bonus(rules, layout) and (jack := sole_taker(entry) if entry.sun else entry.jack):
        postings.append(Posting(jack, Account.POINTS, rules.jack_of_diamonds, Why.JACK()))
    return postings


def _why_taken(player: str, points: int, takers: Mapping[Card, str], layout: Layout) -> Reason:
    if any(card not in takers for card in named_cards(layout)):
        either = layout.variant == "standard" and points == layout.queen == layout.hearts
        return Why.TAKEN() if either else Why.CALLED_OUT()
    cards = [card for card in named_cards(layout) if takers[card] == player]
    hearts = points - sum(layout.worths[card] for card in cards)
    if not cards:
        return Why.HEARTS(hearts=hearts)
    if cards == [QUEEN_OF_SPADES]:
        return Why.QUEEN_AND_HEARTS(hearts=hearts) if hearts else Why.QUEEN()
    worths = [layout.worths[card] for card in cards]
    return (Why.CARDS_AND_HEARTS if hearts else Why.CARDS)(cards=cards, worths=worths, hearts=hearts)


def _score_moon(
    entry: Round, moon: str, rules: Rules, seats: Sequence[str], loses: Callable[[str, list[Posting]], bool]
) -> list[Posting]:
    value = rules.sun_value(len(seats)) if entry.sun else rules.layout(len(seats)).points
    reason = (Why.SUN_ADDED if entry.sun else Why.MOON_ADDED)(player=moon)
    added = [Posting(player, Account.POINTS, value, reason) for player in seats if player != moon]
    way = entry.moon or rules.moon
    if way == "subtract" or (way == "subtract-if-losing" and loses(moon, added)):
        return [Posting(moon, Account.POINTS, -value, (Why.SUN_SUBTRACTED if entry.sun else Why.MOON_SUBTRACTED)())]
    return added


def settled_points(rules: Rules, taken: Sequence[Sequence[Card]]) -> list[Number] | None:
    """The score of a deal that may have stopped early; None while a card that is left can change it."""
    layout = rules.layout(len(taken))
    left = set(layout.deck).difference(*taken)
    if left & layout.worths.keys() or (jack_bonus(rules, layout) and JACK_OF_DIAMONDS in left):
        return None
    points = deal_points(rules, taken)
    # The tricks that are left can still spoil a sun, or somebody's bonus for taking none.
    for seat in range(len(taken)):
        if (
            deal_points(rules, [[*cards, *left] if other == seat else cards for other, cards in enumerate(taken)])
            != points
        ):
            return None
    return points


def deal_points(rules: Rules, taken: Sequence[Sequence[Card]]) -> list[Number]:
    """The score of one deal on its own, from the cards that each seat took."""
    piles = {str(seat): cards for seat, cards in enumerate(taken)}
    worths = rules.layout(len(taken)).worths
    empty = tuple(seat for seat, cards in piles.items() if not cards)
    entry = Round(
        points={seat: sum(worths.get(card, 0) for card in cards) for seat, cards in piles.items()},
        jack=next((seat for seat, cards in piles.items() if JACK_OF_DIAMONDS in cards), None),
        no_tricks=empty,
        sun=len(empty) == len(piles) - 1,
    )
    postings = score_round(entry, rules, list(piles), loses=lambda _player, _added: False)
    return [sum(posting.amount for posting in postings if posting.player == seat) for seat in piles]
