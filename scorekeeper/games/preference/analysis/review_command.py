"""`scorekeeper review`"""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from referee.numbers import for_json
from referee.preference.analysis.inputs import WholeDeal
from referee.preference.analysis.review import GAMES, Costs, Line, Review, review
from scorekeeper.cli.batch import Answer, add_arguments, answer_each
from scorekeeper.games.preference.analysis import wording
from scorekeeper.games.preference.claims.forms import written
from scorekeeper.jobs.job import run_to_end
from scorekeeper.wording import fill

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    return answer_each(arguments, _review)


def _review(data: object) -> Answer:
    deal = WholeDeal.read(data)
    found = run_to_end(review(deal))
    answer: dict[str, Any] = {
        "best": {
            game: {"tricks": best.tricks, "discards": list(map(written, best.discards))}
            for game, best in found.best.items()
        }
    }
    if found.costs:
        answer |= _costs(found.costs)
    return Answer(answer, "\n".join(_lines(deal, found)))


def _costs(costs: Costs) -> dict[str, Any]:
    amounts = {"discard": costs.discard, "contract": costs.contract, "play": costs.play}
    return {
        "costs": {decision: for_json(cost) for decision, cost in amounts.items() if cost is not None},
        "lines": {name: _line(line) for name, line in costs._asdict().items() if line},
    }


def _line(line: Line) -> dict[str, Any]:
    choice = {"discard": written(line.choice.discard), "contract": str(line.choice.contract)}
    return {**choice, "tricks": line.tricks, "whists": for_json(line.whists)}


def _lines(deal: WholeDeal, found: Review) -> Iterator[str]:
    yield wording.what_was_there(found)
    for game, best in found.best.items():
        discards = wording.discards(best.discards, deal.twelve)
        name = wording.game_name(GAMES[game])
        yield fill(_("{game}: {count:tricks}, throwing {discards}"), game=name, count=best.tricks, discards=discards)
    for decision, cost, _left in wording.cost_rows(found.costs) if found.costs else ():
        yield fill(_("{decision}, cost in whists: {cost}"), decision=decision, cost=cost)
    yield f"{wording.OPEN_PLAY} {wording.FLATTERS}"
