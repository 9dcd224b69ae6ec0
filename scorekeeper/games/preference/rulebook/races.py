"""The chapter on Skachki and its two prizes."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.preference.table import PreferenceTable
from scorekeeper.rulebook.parts import Options, Part, Rule, Source, only_if, rule


def prizes(table: PreferenceTable, option: Options) -> Iterator[Rule]:
    rules = table.rules
    words = _(
        "Whoever closes the pool first writes {prize:whists} on each opponent at the end, even if overtaken since."
    )
    pool = option("pool_prize", Source.CUSTOM, words if rules.pool_race else "", prize=rules.pool_race)
    yield only_if(bool(rules.pool_race), pool)
    words = _("Whoever has the lowest mountain at the end writes {prize:whists} on each opponent.")
    mountain = option("mountain_prize", Source.CUSTOM, words if rules.mountain_race else "", prize=rules.mountain_race)
    yield only_if(bool(rules.mountain_race), mountain)


def races(table: PreferenceTable, option: Options) -> Iterator[Part]:
    yield from prizes(table, option)
    words = _("If several close their pools in one deal, the highest of those pools was first.")
    yield only_if(bool(table.rules.pool_race), rule(Source.OURS, words))
    yield from (only_if(bool(table.races), one) for one in _either_race())


def _either_race() -> Iterator[Rule]:
    yield rule(
        Source.CUSTOM,
        _(
            "Players who are level share a prize: each of the others pays it once, in equal parts, and they write "
            "nothing on each other."
        ),
    )
    yield rule(
        Source.OURS,
        _("A game that the table stops sooner has no prizes. If you raise the pool and play on, they are taken back."),
    )
    yield rule(
        Source.CUSTOM,
        _(
            "Skachki, “the races”, is a match of four players over four legs. Each leg is a game, the first deal "
            "moves on one seat each leg, and the results are added up. Many tables open each leg with all-passes, "
            "and some have seven legs, three players or a pool of 17."
        ),
    )
    yield rule(
        Source.OURS,
        _(
            "Some tables also have prizes for the whole match. We have not found their terms, so agree on them and "
            "give them as the judge’s points."
        ),
    )
