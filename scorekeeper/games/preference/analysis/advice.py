"""The rulebook's advice, each point with a hand on which to try it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from scorekeeper.wording import Words


class Example(NamedTuple):
    twelve: str
    seat: int
    discard: str
    contract: str


class Point(NamedTuple):
    words: Words
    examples: tuple[Example, ...]


def _point(words: Words, *examples: tuple[str, int, str, str]) -> Point:
    return Point(words, tuple(Example(*example) for example in examples))


ADVICE: dict[Words, list[Point]] = {
    _("Bidding"): [
        _point(
            _("Open when you can count six tricks, or five with a fair hope that the talon brings the sixth."),
            ("♠AKQJ ♣A87 ♦KQJ ♥87", 0, "7H 8H", "6S"),
        ),
        _point(
            _("Expect one trick from the talon at most. Here it brought none, and five tricks stayed five."),
            ("♠AKQJ ♣A87 ♦987 ♥87", 1, "7H 8H", "6S"),
        ),
        _point(
            _("Count two doubtful tricks as one. Four sure tricks and these two suits make five, not six."),
            ("♠AKQJ ♣KJ9 ♦KJ9 ♥87", 0, "7H 8H", "6S"),
        ),
        _point(
            _("With six tricks you may bid up to seven, and with seven up to eight: the talon has to bring only one."),
            ("♠AKQJ ♣A7 ♦AK8 ♥987", 0, "7H 8H", "7S"),
        ),
        _point(
            _("With five tricks and a good whist, pass once another has opened. Such cards are better on defense."),
            ("♠KQ8 ♣KQ8 ♦AK8 ♥A87", 1, "7H 8H", "6S"),
        ),
    ],
    _("The discard"): [
        _point(
            _("Keep your long side suit: its small cards can force out a defender’s trump. Here it is thrown away."),
            ("♠AKQ8 ♣AK987 ♦A7 ♥8", 0, "7C 8C", "9S"),
        ),
        _point(
            _("Of two doubtful tricks, keep the likelier. Here the wrong one is kept."),
            ("♠AKQJ ♣A7 ♦KJ9 ♥Q87", 0, "9D JD", "6S"),
        ),
        _point(
            _(
                "Do not make a void if it lets the defenders score their trumps separately. "
                "Here the declarer does better by keeping the lone heart."
            ),
            ("♠KQ109 ♣AK87 ♦A87 ♥8", 2, "7D 8H", "6S"),
        ),
        _point(
            _("Vary your habits. When several discards are equally good, do not let the table learn which you choose."),
            ("♠AKQJ10 ♣A7 ♦A7 ♥A87", 0, "7C 7D", "8S"),
        ),
    ],
    _("The contract"): [
        _point(
            _("Bid for a bad layout. A doubtful seven wins little more than a sure six, and loses a great deal."),
            ("♠AKQJ ♣KQ87 ♦KQ ♥87", 0, "7H 8H", "7C"),
        ),
        _point(
            _("Make the longer suit trumps, even if the shorter one is stronger."),
            ("♠AKQ ♣QJ1087 ♦A7 ♥87", 1, "7H 8H", "6S"),
        ),
        _point(
            _("Of two equally long suits, make trumps the one that takes longer to set up."),
            ("♠AKQJ ♣KQ87 ♦KQ ♥87", 1, "7H 8H", "6S"),
        ),
        _point(
            _("Play no trumps only with the lead, or with every suit stopped twice."),
            ("♠A7 ♣AKQ87 ♦A7 ♥AQ10", 0, "7S 7D", "9NT"),
            ("♠A7 ♣AKQ87 ♦A7 ♥AQ10", 1, "7S 7D", "9NT"),
        ),
        _point(
            _("The same cards are often worth a trick more on first hand than on second."),
            ("♠KQJ ♣KQJ ♦AK7 ♥AK7", 0, "7D 7H", "8NT"),
            ("♠KQJ ♣KQJ ♦AK7 ♥AK7", 1, "7D 7H", "8NT"),
        ),
    ],
    _("Whisting"): [
        _point(
            _(
                "The defense gains most by setting the contract, and that usually takes open play. So one defender "
                "passes, even with good cards. See how often open play beats this seven."
            ),
            ("♠KQJ87 ♣A7 ♦A7 ♥QJ10", 0, "7C 7D", "7S"),
        ),
        _point(
            _(
                "Before you whist, weigh your trumps, who has the lead, any void, and the bidding. "
                "Look at the layout that beats this eight."
            ),
            ("♠AKQJ87 ♣KJ10 ♦A ♥87", 1, "7H 8H", "8S"),
        ),
    ],
}
