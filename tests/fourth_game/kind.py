from referee.bleaktrick.play import Situation
from scorekeeper.forms.entry import COMMON_FORMS, DealForm, PointsAdjustmentForm, PointsFields
from scorekeeper.forms.fields import keys
from scorekeeper.forms.hearing import unpriced
from scorekeeper.forms.rulings import RulingForm
from scorekeeper.games.kind import Kind
from scorekeeper.games.types import Group, Option
from scorekeeper.rulebook.parts import Chapter, Source, rule
from scorekeeper.scoreboard.statistics import block
from scorekeeper.wording.infractions import COMMON_INFRACTIONS, NOT_COVERED
from scorekeeper.wording.options import points_terms

from .table import SnapTable, Why


class RoundForm(DealForm):
    title = "Round"
    entry_types = ("round",)

    def add_fields(self):
        self.fields["winner"] = keys("Who snapped?", self.players())
        super().add_fields()

    def answers(self, entry):
        return {"winner": self.ids[entry.winner]}

    def facts(self):
        return super().facts() | {"winner": self.names[self.need("winner")], "dealer": self.dealer}


class SnapRulingForm(RulingForm, PointsFields):
    pass


KIND = Kind(
    table=SnapTable,
    usual_players=2,
    label="Snap",
    blurb="2 to 4 players",
    reasons={Why.WON: "the quickest hand"},
    headline=lambda entry, _table: [f"{entry.winner} snaps"],
    terms=lambda table: points_terms(table, None, table.rules.target),
    option_groups=[Group("", {"target": Option("Target", "Snaps to win.")})],
    deal_form=RoundForm,
    other_forms={"adjustment": PointsAdjustmentForm, "ruling": SnapRulingForm, **COMMON_FORMS},
    infractions=COMMON_INFRACTIONS,
    rulings={"other": NOT_COVERED},
    complaints=[("At any time", {"other": unpriced})],
    situation=lambda _form, _table: Situation(players=3),
    statistics=lambda sheet: [block("Snaps", sheet.table.totals, {"Won": lambda total: total})],
    counts=lambda sheet: {player: {"won": total} for player, total in sheet.table.totals.items()},
    career=lambda counts: [block("Snaps", counts, {"Won": lambda own: own["won"]})],
    record_counts={"won": "Most snaps"},
    chapters=lambda _table: iter([Chapter("play", "Play", [rule(Source.OURS, "Shout first.")])]),
    glossary=[("Snap", "The shout.")],
    blank_sheet=lambda _table, _room: {"rounds": [""] * 10},
)
