"""What a page that teaches a game needs besides the parts of a rules page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from referee.cards import Card
from scorekeeper.rulebook.parts import Chapter, Part, Play, Rule, Trick, example_names
from scorekeeper.wording import Words, fill


def line(words: Words, /, **facts: object) -> Rule:
    return Rule("", [fill(words, **facts)])


def steps(*titled: tuple[str, Iterable[Part]]) -> Iterator[Chapter]:
    """A beginner is told only what his table plays, and not on whose authority."""
    for number, (title, parts) in enumerate(titled, 1):
        plain = (replace(part, source=None, house=False) if isinstance(part, Rule) else part for part in parts)
        yield Chapter(f"step-{number}", title, list(plain)).as_played()


def trick(cards: Sequence[Card], taker: int, words: Words, names: Sequence[str] = ()) -> Trick:
    """`words` may name the `taker` and his `best` card, the suit `led`, and the `last` player and his `thrown` card."""
    players = (names or example_names())[: len(cards)]
    plays = [
        Play(player, card, place == taker) for place, (player, card) in enumerate(zip(players, cards, strict=True))
    ]
    facts = {"taker": players[taker], "best": cards[taker], "last": players[-1], "thrown": cards[-1]}
    return Trick(plays, fill(words, led=cards[0].suit, **facts))
