"""The form that raises whatever has ended a game."""

import math
from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from referee.table import Limit
from scorekeeper.forms.fields import WholeField
from scorekeeper.games.base_kind import BaseKind

ROUND_NUMBER = 5


def _further(limit: Limit, seats: int) -> int:
    """One more deal by each player, or about a quarter as far again."""
    if limit.in_deals:
        return math.floor(limit.reached) + seats
    return math.ceil((limit.reached + limit.value / 4) / ROUND_NUMBER) * ROUND_NUMBER


class PlayOnForm(forms.Form):
    use_required_attribute = False

    def __init__(self, kind: BaseKind, limits: Mapping[str, Limit], seats: int, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        for name, limit in limits.items():
            self.fields[name] = WholeField(math.floor(limit.reached) + 1, label=kind.options[name].label, required=True)
            self.initial[name] = _further(limit, seats)
