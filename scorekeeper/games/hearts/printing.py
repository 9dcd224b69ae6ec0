"""The blank sheet of Hearts."""

from itertools import cycle, islice
from typing import Any

from django.utils.translation import gettext as _

from referee.hearts.table import HeartsTable
from scorekeeper.drawing.svg import Point
from scorekeeper.exports.blanks import ROUNDS
from scorekeeper.games.hearts.wording import PASSES, layout_words, moon_words, worth_words
from scorekeeper.games.kind import kind_of
from scorekeeper.wording import fill
from scorekeeper.wording.options import option_words

_SAID_ANYWAY = ("target", "rounds", "variant", "queen_points", "moon", "removed", "passes")


def blank_sheet(table: HeartsTable, _room: Point) -> dict[str, Any]:
    rules, layout = table.rules, table.layout
    scoring = [worth_words(layout), *moon_words(rules, layout)]
    if rules.rounds:
        scoring.append(fill(_("The lowest score after {count:rounds} wins."), count=rules.rounds))
    else:
        words = _("When anyone has {target} or more after a round, the lowest score wins.")
        scoring.append(fill(words, target=rules.target))
    others = [option for option in rules.differences(layout.players) if option not in _SAID_ANYWAY]
    return {
        "rounds": [PASSES[direction] for direction in islice(cycle(layout.passes), ROUNDS)],
        "cards": layout_words(layout),
        "scoring": " ".join([*scoring, *(f"{option_words(kind_of(table), option, rules)}." for option in others)]),
    }
