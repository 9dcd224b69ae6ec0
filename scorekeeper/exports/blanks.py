"""Blank sheets, for an evening without a phone. Every price on them comes from the referee's rules."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from django.utils.translation import gettext as _

from referee.bleaktrick import rules as bleaktrick
from referee.hearts import rules as hearts
from referee.numbers import Number
from referee.preference.bids import LEVELS, MISERE, TRICKS, Bid
from referee.preference.rules import Rules
from referee.record import read_rules
from scorekeeper.drawing.bullet import draw_blank_bullet
from scorekeeper.drawing.svg import Point
from scorekeeper.exports.printouts import PAPERS, Printout
from scorekeeper.kinds import KINDS
from scorekeeper.wording import fill, options, values
from scorekeeper.wording.hearts import PASSES, layout_words

ROUNDS = 24
# The height of a bullet's heading, prices and small print.
AROUND_THE_BULLET = 295


def blank_printout(game: str, players: int, paper: str = "a4", convention: str = "sochi") -> Printout:
    rules = read_rules(game, {"convention": convention} if game == "preference" else {}, players)
    title = str(KINDS[game].label)
    context: dict[str, Any] = {"seats": range(players), "rules": rules}
    if isinstance(rules, Rules):
        room = PAPERS[paper]
        title = f"{title} · {options.CONVENTIONS[convention]}"
        context |= {
            "bullet": draw_blank_bullet(players, Point(room.x, room.y - AROUND_THE_BULLET)),
            "bids": [*LEVELS, values.bid(MISERE)],
            "prices": prices(rules),
            "terms": list(_terms(rules, players)),
        }
    elif isinstance(rules, hearts.Rules):
        layout = hearts.LAYOUTS[players]
        context |= {
            "rounds": [PASSES[direction] for direction in islice(cycle(layout.passes), ROUNDS)],
            "layout": layout,
            "cards": layout_words(layout),
            "queen": hearts.QUEEN_POINTS,
        }
    else:
        context |= {"rounds": [""] * ROUNDS, "tricks": bleaktrick.TRICKS_IN_A_ROUND[players]}
    return Printout(f"print/blank_{game}.html", title, paper, context)


def prices(rules: Rules) -> list[tuple[str, list[Number | None]]]:
    """For a six to a ten, then for misère; None where there is no such price."""
    games = [Bid(level) for level in LEVELS]
    whisted = [*(None if bid.level == TRICKS and rules.ten == "checked" else bid for bid in games), None]
    return [
        (_("Pool, for a made game"), [bid.value for bid in (*games, MISERE)]),
        (_("Mountain, for an undertrick or a trick in misère"), [*map(rules.undertrick_price, (*games, MISERE))]),
        (_("Whists, for a trick of the defence"), [*map(rules.whist_price, games), None]),
        (_("Consolation, for an undertrick"), [*map(rules.consolation, games), None]),
        (_("Tricks that the defence owes"), [rules.quota(bid) if bid else None for bid in whisted]),
        (_("Mountain, for a missing whist trick"), [rules.shortfall_price(bid) if bid else None for bid in whisted]),
    ]


def _terms(rules: Rules, players: int) -> Iterator[str]:
    """What differs between the conventions, apart from the prices."""
    names = ["all_pass", "all_pass_prices", "all_pass_exit", "whist", "half_whist", "ten", "aid", "ends"]
    names += [name for name in ("stalingrad", "blind", "bombs") if getattr(rules, name)]
    yield from (options.option_words("preference", name, rules) for name in names)
    yield fill(_("A pool point in mountain points: {worth}"), worth=rules.pool_worth)
    shares = rules.mountain_shares(players)
    yield fill(_("Whists on a player at settlement: the mountain × 10 ÷ {shares}"), shares=shares)
