"""The chapter on all-passes."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.preference.bids import TRICKS
from referee.preference.table import PreferenceTable
from scorekeeper.games.preference.rulebook.shared import scored_example, source_of
from scorekeeper.rulebook.parts import (
    Grid,
    Options,
    Part,
    Rule,
    Source,
    example_names,
    row,
)
from scorekeeper.wording import fill

RULEBOOK, CUSTOM = Source.RULEBOOK, Source.CUSTOM


def all_pass(table: PreferenceTable, option: Options) -> Iterator[Part]:
    rules = table.rules
    if rules.all_pass == "mountain":
        yield option(
            "all_pass",
            RULEBOOK,
            _(
                "If nobody bids, play without trumps and avoid tricks: each goes to the mountain. The talon’s cards "
                "set the suit of the first two. A dealer who sits out plays those cards, and pays if they win."
            ),
        )
        yield option(
            "amnesty",
            RULEBOOK,
            _("Everyone is forgiven as many tricks as the best player took, except at a table of five."),
        )
    else:
        yield option(
            "all_pass",
            CUSTOM,
            _(
                "If nobody bids, play without trumps or talon and avoid tricks. The player with fewest writes whists "
                "for each opponent’s tricks. Two who tie split those whists and spare each other."
            ),
        )
    stages = range(max(len(rules.all_pass_prices), len(rules.all_pass_exit)))
    runs = [fill(_("{count} or more"), count=stage) if stage == stages[-1] else str(stage) for stage in stages]
    yield Grid(
        "",
        [_("All-passes so far"), _("Price of a trick"), _("Lowest bid")],
        [row(runs[stage], (rules.all_pass_price(stage), rules.lowest_level(stage))) for stage in stages],
        source_of(table, "all_pass_prices", "all_pass_exit"),
        bool(option.house & {"all_pass_prices", "all_pass_exit"}),
    )
    yield option.either(
        "exit_by_failed",
        source_of(table, "exit_by_failed"),
        _("Any contract or misère ends a run of all-passes, even a failed one."),
        _("Only a made contract or misère ends a run of all-passes."),
    )
    if not rules.exit_by_misere:
        words = _("However, no misère ends the run, made or caught.")
        yield Rule("", [words], CUSTOM, house="exit_by_misere" in option.house)
    if not rules.exit_by_unwhisted:
        words = _("However, a contract that nobody whists, or only half-whists, does not end it. A checked ten does.")
        yield Rule("", [words], CUSTOM, house="exit_by_unwhisted" in option.house)
    yield option.either(
        "deal_moves_in_all_pass",
        source_of(table, "deal_moves_in_all_pass"),
        _("After an all-pass the deal moves on as usual."),
        _("After an all-pass the same player deals again."),
    )
    by_the_book = rules.clean_bonus == "pool" and rules.all_pass == "mountain"
    yield option("clean_bonus", RULEBOOK if by_the_book else CUSTOM)
    counts = (0, TRICKS) if len(table.seats) == 2 else (0, 4, TRICKS - 4)
    yield scored_example(table, type="all-pass", tricks=dict(zip(example_names(), counts, strict=False)))
