"""The chapter on Preference's multipliers. Their figures are found by letting the referee run the case."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from referee.preference.bidding import AllPassed, Auction
from referee.preference.calls import BLIND_PASS, PASS
from referee.preference.rules import Rules
from referee.preference.table import PreferenceTable
from scorekeeper.rulebook.parts import (
    Options,
    Part,
    Source,
    example_names,
    rule,
)
from scorekeeper.wording import fill


def _blind_pass(earlier: int) -> tuple[int, int]:
    """The level that overcalls a blind pass, and what the all-pass is multiplied by if nobody does."""
    auction = Auction(Rules.read({"blind": True}), tuple(example_names()[:3]), blind_passes=earlier).say(BLIND_PASS)
    result = auction.after([PASS, PASS]).result
    assert isinstance(result, AllPassed)
    return auction.lowest_level, result.factor


def blind_and_bombs(table: PreferenceTable, option: Options) -> Iterator[Part]:
    (level, factor), (next_level, next_factor) = _blind_pass(0), _blind_pass(1)
    blind = option(
        "blind",
        Source.RULEBOOK,
        _(
            "Bid before looking at your cards, and the whole deal counts double; the talon is not shown. Any open bid "
            "beats a blind one. A blind six must be whisted by both. You may switch to a plain misère until you pick "
            "up the talon."
        ),
    )
    more = [
        _("Against a blind misère the defense plays closed. Only a blind nine or an open ten beats it."),
        fill(
            _(
                "After a blind pass the bidding starts at {level}, and an all-pass counts ×{factor}. Right after "
                "such an all-pass, another starts it at {next_level} and counts ×{next_factor}."
            ),
            level=level,
            factor=factor,
            next_level=next_level,
            next_factor=next_factor,
        ),
    ]
    yield replace(blind, lines=[*blind.lines, *more])
    words = _("Each further blind all-pass in a row doubles again, up to ×{limit} (article 3.3.19).")
    limit = option("blind_limit", Source.CODE, words, limit=table.rules.blind_limit)
    yield replace(limit, unused=not table.rules.blind)
    yield from _bombs_by_the_code(table, option) if table.rules.bomb_order == "code" else _merged_bombs(table, option)
    kept = rule(Source.CODE, _("You keep a bomb until you make a game on it (note 29)."))
    yield replace(kept, unused=not table.rules.bombs)


def _merged_bombs(table: PreferenceTable, option: Options) -> Iterator[Part]:
    armed = replace(table, rules=Rules.read({"bombs": True}), earned_bombs={}, missed={})
    one, two, three = (replace(armed, string=string).bombs(table.dealer)[-1] for string in (1, 2, 3))
    yield option(
        "bombs",
        Source.CUSTOM,
        _(
            "All-passes in a row give each player a bomb: ×{one} after one, ×{two} after two, ×{three} after more. "
            "When you declare, your oldest bomb multiplies the whole deal, blind doubling included."
        ),
        one=one,
        two=two,
        three=three,
    )


def _bombs_by_the_code(table: PreferenceTable, option: Options) -> Iterator[Part]:
    words = _("When you declare, your oldest bomb multiplies the whole deal, blind doubling included.")
    yield option("bombs", Source.CUSTOM, words)
    words = _(
        "Only a blind all-pass earns bombs, and each earns its own, worth that deal’s multiplier. Everybody gets one, "
        "the dealer too, except those who looked before passing. They are used oldest first (article 3.3.19, note 30)."
    )
    yield replace(option("bomb_order", Source.CODE, words), unused=not table.rules.bombs)
