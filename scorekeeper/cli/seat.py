"""`scorekeeper seat`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.games import GAMES
from referee.seating.plans import LARGEST_TABLE, Round, plan, repeats
from scorekeeper.cli import batch
from scorekeeper.jobs.job import run_to_end
from scorekeeper.wording import fill

LIMITS = {"players": (3, 200), "table": (3, 4), "rounds": (1, 50)}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=int, metavar="N", required=True, help=_limits("players"))
    parser.add_argument("--table", type=int, metavar="N", default=4, help=_("players at a table: 3, or by default 4"))
    parser.add_argument("--rounds", type=int, metavar="N", required=True, help=_limits("rounds"))
    parser.add_argument("--game", choices=GAMES, help=_("five players share a table unless this game forbids it"))
    parser.add_argument("--seed", type=int, metavar="N", default=0, help=_("another number gives another plan"))
    parser.add_argument("--json", action="store_true", help=_("print the plan as one line of JSON"))


def _limits(name: str) -> str:
    low, high = LIMITS[name]
    return fill(_("from {low} to {high}"), low=low, high=high)


def run(arguments: Namespace) -> int:
    for name, (low, high) in LIMITS.items():
        if not low <= getattr(arguments, name) <= high:
            batch.report(arguments, fill(_("{option} must be {limits}."), option=f"--{name}", limits=_limits(name)))
            return 1
    players = range(1, arguments.players + 1)
    seat_counts = GAMES[arguments.game].seat_counts if arguments.game else range(LARGEST_TABLE + 1)
    rounds = run_to_end(plan(players, arguments.rounds, arguments.table, seat_counts, seed=arguments.seed))
    data = {"rounds": rounds, "repeats": repeats(rounds)}
    batch.show(arguments, batch.Answer(data, "\n".join(_lines(players, rounds))))
    return 0


def _lines(players: range, rounds: Sequence[Round[int]]) -> Iterator[str]:
    for number, tables in enumerate(rounds, 1):
        yield fill(pgettext("of a seating plan", "Round {number}"), number=number)
        for place, seats in enumerate(tables, 1):
            yield "  " + fill(_("Table {number}: {players}"), number=place, players=seats)
        if resting := [player for player in players if all(player not in seats for seats in tables)]:
            yield "  " + fill(_("Resting: {players}"), players=resting)
    yield _("Each table is listed clockwise, from its first dealer.")
    yield fill(_("Repeated meetings: {count}"), count=repeats(rounds))
