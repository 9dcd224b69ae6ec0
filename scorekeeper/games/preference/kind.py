from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.preference.table import PreferenceTable
from scorekeeper.forms.entry import COMMON_FORMS
from scorekeeper.games.kind import Kind
from scorekeeper.games.preference import (
    hearings,
    in_play,
    infractions,
    legal_play,
    options,
    outcomes,
    printing,
    standings,
    statistics,
    wording,
)
from scorekeeper.games.preference.analysis import wording as analysis_wording
from scorekeeper.games.preference.auction import wording as auction_wording
from scorekeeper.games.preference.claims import wording as claims_wording
from scorekeeper.games.preference.forms import between_deals
from scorekeeper.games.preference.forms.deal import PreferenceDealForm
from scorekeeper.games.preference.forms.draw import DrawForm
from scorekeeper.games.preference.forms.ruling import PreferenceRulingForm
from scorekeeper.games.preference.highlights import highlights
from scorekeeper.games.preference.rulebook.chapters import chapters
from scorekeeper.games.preference.rulebook.glossary import TERMS
from scorekeeper.games.preference.rulebook.how_to_play import lesson
from scorekeeper.games.preference.rulebook.synonyms import SYNONYMS
from scorekeeper.games.preference.sample import sample

KIND = Kind(
    table=PreferenceTable,
    usual_players=3,
    sample=sample,
    urls="scorekeeper.games.preference.urls",
    commands={
        "solve": ("scorekeeper.games.preference.claims.command", _("Decide an open Preference hand.")),
        "review": ("scorekeeper.games.preference.analysis.review_command", _("Say what a deal could have made.")),
        "odds": ("scorekeeper.games.preference.analysis.odds_command", _("Give the odds of a Preference hand.")),
    },
    label=_("Preference"),
    blurb=_("2 to 5 players, any convention"),
    sheet_label=pgettext_lazy("bullet", "Sheet"),
    deal_label=pgettext_lazy("column", "Deal"),
    deals_label=_("Deals"),
    deals_noun="deals",
    nouns={**wording.NOUNS, **in_play.NOUNS},
    reasons={
        **wording.REASONS,
        **in_play.REASONS,
        **auction_wording.REASONS,
        **claims_wording.REASONS,
        **analysis_wording.REASONS,
    },
    headline=wording.headline,
    terms=options.terms,
    option_groups=options.GROUPS,
    argued_about=(
        "whole_units",
        "whist",
        "responsibility",
        "all_pass_prices",
        "all_pass_exit",
        "stalingrad",
        "ten",
        "penalties",
    ),
    new_game_form=DrawForm,
    deal_form=PreferenceDealForm,
    other_forms={
        "adjustment": between_deals.AdjustmentForm,
        "join": between_deals.PreferenceJoinForm,
        "leave": between_deals.PreferenceLeaveForm,
        "pool": between_deals.NewPoolForm,
        "ruling": PreferenceRulingForm,
        **COMMON_FORMS,
    },
    infractions=infractions.INFRACTIONS,
    rulings=infractions.RULINGS,
    ruling_details=in_play.ruling_details,
    complaints=hearings.COMPLAINTS,
    price_keys=hearings.PRICE_KEYS,
    ruling_cost=hearings.ruling_cost,
    situation=legal_play.situation,
    scores=lambda table: table.settlement.rounded,
    gist=outcomes.gist,
    progress=standings.progress,
    figures=standings.figures,
    marks=standings.marks,
    payments=standings.payments,
    sheet_words=lambda table: [] if table.written_down else wording.bullet_words(table.bullet),
    highlights=highlights,
    statistics=statistics.blocks,
    balance_label=pgettext_lazy("column", "Balance, whists"),
    counts=statistics.counts,
    career=statistics.career,
    record_counts=statistics.RECORD_COUNTS,
    chapters=chapters,
    lesson=lesson,
    lesson_in_steps=True,
    glossary=TERMS,
    synonyms=SYNONYMS,
    blank_sheet=printing.blank_sheet,
    draw_sheet=printing.draw_sheet,
)
