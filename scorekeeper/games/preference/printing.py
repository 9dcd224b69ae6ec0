"""Preference on paper. Every price comes from the referee's rules."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from referee.numbers import Number
from referee.preference.bids import LEVELS, MISERE, TRICKS, Bid
from referee.preference.rules import Rules
from referee.preference.table import PreferenceTable
from referee.sheet import Sheet
from scorekeeper.drawing.svg import Point
from scorekeeper.games.kind import KINDS
from scorekeeper.games.preference.bullet.drawing import draw_blank_bullet, draw_bullet
from scorekeeper.games.preference.wording import bid_words
from scorekeeper.wording import fill
from scorekeeper.wording.options import option_words

# The height of a bullet's heading, prices and small print.
AROUND_THE_BULLET = 295


def prices(rules: Rules) -> list[tuple[str, list[Number | None]]]:
    """For a six to a ten, then for misère; None where there is no such price."""
    games = [Bid(level) for level in LEVELS]
    whisted = [*(None if bid.level == TRICKS and rules.ten == "checked" else bid for bid in games), None]
    return [
        (_("Pool, for a made game"), [bid.value for bid in (*games, MISERE)]),
        (_("Mountain, for an undertrick or a trick in misère"), [*map(rules.undertrick_price, (*games, MISERE))]),
        (_("Whists, for a trick of the defense"), [*map(rules.whist_price, games), None]),
        (_("Consolation, for an undertrick"), [*map(rules.consolation, games), None]),
        (_("Tricks that the defense owes"), [rules.quota(bid) if bid else None for bid in whisted]),
        (_("Mountain, for a missing whist trick"), [rules.shortfall_price(bid) if bid else None for bid in whisted]),
    ]


def _terms(rules: Rules, players: int) -> Iterator[str]:
    """What differs between the conventions, apart from the prices."""
    names = ["all_pass", "all_pass_prices", "all_pass_exit", "whist", "half_whist", "ten", "aid", "ends"]
    names += [name for name in ("stalingrad", "blind", "bombs", "pool_prize", "mountain_prize") if getattr(rules, name)]
    yield from (option_words(KINDS["preference"], name, rules) for name in names)
    yield fill(_("A pool point in mountain points: {worth}"), worth=rules.pool_worth)
    shares = rules.mountain_shares(players)
    yield fill(_("Whists on a player at settlement: the mountain × 10 ÷ {shares}"), shares=shares)


# An ordinary evening's totals leave room for larger type.
SHORT_GAME, ZOOM = 50, 1.25


def blank_sheet(table: PreferenceTable, room: Point) -> dict[str, Any]:
    players = len(table.seats)
    return {
        "bullet": draw_blank_bullet(players, Point(room.x, room.y - AROUND_THE_BULLET)),
        "bids": [*LEVELS, bid_words(MISERE)],
        "prices": prices(table.rules),
        "terms": list(_terms(table.rules, players)),
    }


def draw_sheet(sheet: Sheet, room: Point, crowded: bool) -> str:
    zoom = ZOOM if sheet.table.deals <= SHORT_GAME and not crowded else 1
    return draw_bullet(sheet, Point(room.x / zoom, room.y / zoom))
