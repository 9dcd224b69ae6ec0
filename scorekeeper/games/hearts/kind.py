from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.hearts.table import HeartsTable
from scorekeeper.forms.entry import COMMON_FORMS, PointsAdjustmentForm
from scorekeeper.games.hearts import (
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
from scorekeeper.games.hearts.lesson import lesson
from scorekeeper.games.hearts.round_form import HeartsRoundForm
from scorekeeper.games.hearts.sample import sample
from scorekeeper.games.hearts.synonyms import SYNONYMS
from scorekeeper.games.kind import Kind

KIND = Kind(
    table=HeartsTable,
    usual_players=4,
    label=pgettext_lazy("game", "Hearts"),
    blurb=_("2 to 6 players, lowest wins"),
    nouns=wording.NOUNS,
    reasons=wording.REASONS,
    headline=wording.headline,
    terms=options.terms,
    option_groups=options.GROUPS,
    argued_about=("variant", "moon", "jack_of_diamonds", "first_trick_ban"),
    new_game_form=forms.HeartsNewGameForm,
    deal_form=HeartsRoundForm,
    other_forms={
        "adjustment": PointsAdjustmentForm,
        "join": forms.HeartsJoinForm,
        "leave": forms.HeartsLeaveForm,
        "ruling": forms.HeartsRulingForm,
        **COMMON_FORMS,
    },
    infractions=infractions.INFRACTIONS,
    rulings=infractions.RULINGS,
    complaints=hearings.COMPLAINTS,
    next_deal_words=wording.next_deal_words,
    situation=legal_play.situation,
    gist=standings.gist,
    progress=standings.progress,
    figures=standings.figures,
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
