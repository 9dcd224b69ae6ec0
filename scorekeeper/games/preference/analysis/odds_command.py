"""`scorekeeper odds`"""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from referee.preference.analysis.choices import Figures, weigh
from referee.preference.analysis.inputs import OneHand
from referee.preference.analysis.odds import Odds
from scorekeeper.cli.batch import Answer, add_arguments, answer_each
from scorekeeper.games.preference.analysis import wording
from scorekeeper.games.preference.claims.forms import written
from scorekeeper.jobs.job import run_to_end
from scorekeeper.wording import fill

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    return answer_each(arguments, _odds)


def _odds(data: object) -> Answer:
    hand = OneHand.read(data)
    figures = run_to_end(weigh(hand))
    rows = [_figures(odds) | ({"own": True} if odds is figures.own else {}) for odds in figures.all]
    answer = _figures(figures.all[0]) if hand.has_discarded else {"choices": rows}
    return Answer(answer | {"layouts": figures.layouts}, "\n".join(_lines(hand, figures)))


def _figures(odds: Odds) -> dict[str, Any]:
    return {
        "discard": written(odds.choice.discard),
        "contract": str(odds.choice.contract),
        "made": round(odds.made, 4),
        "margin": round(odds.margin, 4),
        "tricks": {count: round(share, 4) for count, share in odds.tricks.items()},
        "whists": round(odds.whists, 2),
        "whists_margin": round(odds.whists_margin, 2),
        "lead": odds.lead and str(odds.lead),
        "worst": odds.worst and list(map(written, odds.worst)),
    }


def _lines(hand: OneHand, figures: Figures) -> Iterator[str]:
    yield wording.one_contract(figures.all[0]) if hand.has_discarded else wording.headline(None, figures)
    for odds in figures.all:
        line = fill(
            _("{contract}, throwing {discard}: made {made} ± {margin}, whists {whists:signed} ± {whists_margin}"),
            contract=odds.choice.contract,
            discard=wording.pair(odds.choice.discard),
            made=wording.percent(odds.made),
            margin=wording.percent(odds.margin),
            whists=wording.tenths(odds.whists),
            whists_margin=wording.tenths(odds.whists_margin),
        )
        yield line + (", " + fill(_("leading {card}"), card=odds.lead) if odds.lead else "")
    yield wording.sampling(figures.layouts)
    yield f"{wording.OPEN_PLAY} {wording.FLATTERS}" if hand.winning_bid.is_misere else str(wording.OPEN_PLAY)
