from django.utils.translation import gettext_lazy as _

from referee.bleaktrick.table import BleaktrickTable
from scorekeeper.forms.entry import COMMON_FORMS, PointsAdjustmentForm
from scorekeeper.games.bleaktrick import (
    forms,
    hearings,
    infractions,
    legal_play,
    options,
    printing,
    rulebook,
    standings,
    statistics,
    wording,
)
from scorekeeper.games.bleaktrick.lesson import lesson
from scorekeeper.games.bleaktrick.sample import sample
from scorekeeper.games.bleaktrick.synonyms import SYNONYMS
from scorekeeper.games.kind import Kind

KIND = Kind(
    table=BleaktrickTable,
    usual_players=4,
    label=_("Bleaktrick"),
    blurb=_("3 or 4 players, highest wins"),
    reasons=wording.REASONS,
    headline=wording.headline,
    terms=options.terms,
    option_groups=options.GROUPS,
    argued_about=("threshold", "card_points"),
    deal_form=forms.BleaktrickRoundForm,
    other_forms={
        "adjustment": PointsAdjustmentForm,
        "tricks": forms.BleaktrickTricksForm,
        "ruling": forms.BleaktrickRulingForm,
        **COMMON_FORMS,
        "dealer": forms.BleaktrickDealerForm,
        "round-dealer": forms.RoundDealerForm,
    },
    infractions=infractions.INFRACTIONS,
    rulings=infractions.RULINGS,
    complaints=hearings.COMPLAINTS,
    situation=legal_play.situation,
    gist=standings.gist,
    progress=standings.progress,
    marks=standings.marks,
    highlights=standings.highlights,
    statistics=statistics.blocks,
    counts=statistics.counts,
    career=statistics.career,
    record_counts=statistics.RECORD_COUNTS,
    chapters=rulebook.chapters,
    lesson=lesson,
    sample=sample,
    glossary=rulebook.TERMS,
    synonyms=SYNONYMS,
    blank_sheet=printing.blank_sheet,
)
