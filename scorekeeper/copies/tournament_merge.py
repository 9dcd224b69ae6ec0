"""The merge of two copies of a tournament: its settings, players, rounds and the judge's points. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.tournament_record import TournamentRecord, read_tournament
from scorekeeper.copies.company_copy import NAME, SET_UP, CompanyThings
from scorekeeper.copies.merge import About, Asking, Thing
from scorekeeper.copies.name_merge import merge_names
from scorekeeper.copies.tournament_copy import POINTS, ROUND, SeatedRound

Things = Mapping[str, Thing[Any]]


def merge_tournament(mine: Things, theirs: Things, tables: Iterable[Sequence[str]], asking: Asking) -> Things:
    """`tables` are the players of every game of either. The result stands only if `asking` has no new questions."""
    things = dict(mine) | {key: thing for key, thing in theirs.items() if key not in mine}
    for key in sorted(mine.keys() & theirs.keys()):
        if key.startswith(ROUND):
            things[key] = asking.settle(mine[key], theirs[key], About.ROUND, _has_gone_on, key.removeprefix(ROUND))
        elif not key.startswith(NAME):
            things[key] = asking.settle(mine[key], theirs[key], About.SET_UP if key == SET_UP else About.POINTS)
    own, others = (CompanyThings(keyed=side, money=()) for side in (mine, theirs))
    return things | merge_names(own, others, tables, asking)


def _has_gone_on(kept: SeatedRound, other: SeatedRound) -> bool:
    return kept == other._replace(begun=True)


def rounds_in(things: Things) -> dict[int, SeatedRound]:
    return {
        int(key.removeprefix(ROUND)): one.value for key, one in things.items() if key.startswith(ROUND) and one.value
    }


def record_from(things: Things, record: TournamentRecord, seated: Iterable[str]) -> TournamentRecord:
    """`record` with the values of `things`. Raises a `Refusal` if the two copies together pass a limit.

    Whoever one copy has removed stays, if the other has given him points or a seat.
    """
    names = {key.removeprefix(NAME): one.value for key, one in things.items() if key.startswith(NAME) and one.value}
    set_up = things[SET_UP].value
    assert set_up is not None
    record = replace(
        record,
        **set_up._asdict(),
        players=tuple(name.text for name in names.values() if not name.alias_of),
        absent=frozenset(name.text for name in names.values() if name.retired and not name.alias_of),
        aliases={name.text: names[name.alias_of].text for name in names.values() if name.alias_of},
        adjustments=tuple(one.value for key, one in things.items() if key.startswith(POINTS) and one.value),
    )
    for name in [*seated, *(adjustment.player for adjustment in record.adjustments)]:
        if record.roster.find(name) is None:
            record = record.with_players([name])
    return read_tournament(record.data(rounds=()))
