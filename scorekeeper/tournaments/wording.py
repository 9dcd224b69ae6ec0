"""A tournament's rounds and rules in words."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from referee.games import GAMES
from referee.standings.points import Scoring
from referee.tournament_record import TournamentRecord
from scorekeeper.wording import fill, values

# By the name of the measure that tells two players apart who are level on points.
TIES = {
    "total": gettext_lazy("Level on points with {player}. The sum of results decides: {own:signed} to {other:signed}."),
    "wins": gettext_lazy("Level on points and results with {player}. The wins decide: {own} to {other}."),
    None: gettext_lazy("Level in everything with {player}, so the place is shared."),
}


def round_name(number: int, final: bool, is_leg: bool) -> str:
    if is_leg:
        return fill(_("Leg {number}"), number=number)
    return _("Final") if final else fill(pgettext("of a tournament", "Round {number}"), number=number)


def rule_for_points(record: TournamentRecord, sizes: set[int]) -> Iterator[str]:
    """Whole sentences. `sizes` are those of the tables."""
    game, scoring = GAMES[record.game], record.scoring
    if game.results_are_balances:
        yield _("A player’s result at a table is his exact balance in its game.")
    elif game.lowest_wins:
        yield _("A player’s result at a table is the table’s average score minus his own, so higher is better.")
    else:
        yield _("A player’s result at a table is his own score minus the table’s average.")
    if scoring.by == "sum":
        yield _("His points are the sum of his results.")
    elif scoring.by == "bands":
        yield fill(_("A result counts in bands, a loss like a gain: {bands}."), bands="; ".join(_bands(scoring)))
    else:
        for size in sorted(sizes or {record.settings.table}):
            points = " – ".join(map(values.number, scoring.for_places(size)))
            yield fill(_("Points by place at a table of {size}: {points}."), size=size, points=points)
        yield _("Players who tie share the points of their places.")
    if not record.settings.match:
        yield _("A missed round gives no points.")
    yield _(
        "With equal points the sum of results decides, and then the number of wins. Those still level share a place."
    )


def rule_for_the_final(scoring: Scoring) -> str:
    carried = {
        Decimal(0): _("They start the final with none of their points from the tables."),
        Decimal("0.5"): _("They start the final with half of their points from the tables."),
        Decimal(1): _("They start the final with all of their points."),
    }
    return " ".join(
        [_("Finalists stand above all others."), carried[scoring.carry], _("The judge’s points always count in full.")]
    )


def _bands(scoring: Scoring) -> Iterator[str]:
    for limit, rate in scoring.bands:
        words = _("the rest at {percent}%") if limit is None else _("up to {limit} at {percent}%")
        yield fill(words, limit=limit, percent=(rate * 100).normalize())
    if scoring.bands[-1][0] is not None:
        yield _("nothing beyond")
