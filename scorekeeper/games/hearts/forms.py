"""The forms of Hearts, besides the round's."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from referee.hearts.rules import LAYOUTS
from referee.hearts.table import HeartsTable
from scorekeeper.forms.entry import PointsFields
from scorekeeper.forms.fields import switch
from scorekeeper.forms.games import NewGameForm
from scorekeeper.forms.rulings import RulingForm
from scorekeeper.forms.seats import JoinForm, LeaveForm
from scorekeeper.games.hearts.wording import layout_words


class HeartsRulingForm(RulingForm[HeartsTable], PointsFields[HeartsTable]):
    page = "hearts/ruling_form.html"

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["corrected"] = switch(_("A revoke that was found before the trick was turned"))

    def answers(self, entry: Any) -> dict[str, Any]:
        return super().answers(entry) | {"corrected": entry.corrected}

    def particulars(self) -> dict[str, Any]:
        return {"corrected": self.cleaned_data["corrected"]}


class HeartsJoinForm(JoinForm[HeartsTable]):
    intro = _(
        "The newcomer starts with the highest total. The deck and the passes become the usual ones for the new number "
        "of players, and the cycle of passes starts over."
    )


class HeartsLeaveForm(LeaveForm[HeartsTable]):
    intro = _(
        "Whoever leaves keeps the total and cannot win. The deck and the passes become the usual ones for the new "
        "number of players, and the cycle of passes starts over."
    )


class HeartsNewGameForm(NewGameForm):
    notes_unless = "removed"

    def seating_notes(self) -> dict[int, str]:
        return {count: layout_words(layout) for count, layout in LAYOUTS.items()}
