import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import read_record, replay
from referee.sheet import with_dealer
from tests.random_games import TABLES, random_game

every_table = pytest.mark.parametrize(("convention", "players"), TABLES)
seeded = settings(derandomize=True, max_examples=12, deadline=None, database=None)
randoms = st.randoms(use_true_random=True)


@every_table
@seeded
@given(randoms)
def test_results_add_up_to_zero_and_both_methods_agree(convention, players, random):
    for line in replay(read_record(random_game(random, convention, players))).lines:
        settlement = line.table.settlement
        assert sum(settlement.net.values()) == sum(settlement.rounded.values()) == 0
        assert settlement.net_pairwise == settlement.net
        assert all(abs(settlement.rounded[player] - net) < 1 for player, net in settlement.net.items())


@every_table
@seeded
@given(randoms)
def test_payments_settle_everyone_to_the_last_coin(convention, players, random):
    settlement = replay(read_record(random_game(random, convention, players))).table.settlement
    owed = dict(settlement.money or settlement.rounded)
    for payer, payee, amount in settlement.payments:
        assert amount > 0
        owed[payer] += amount
        owed[payee] -= amount
    assert set(owed.values()) == {0}
    assert len(settlement.payments) < len(owed)


@every_table
@seeded
@given(randoms)
def test_aid_changes_nobodys_result(convention, players, random):
    # A newcomer's averages are rounded, and aid moves them, so nobody joins here.
    game = random_game(random, convention, players, comings_and_goings=False)
    aided, unaided = (replay(read_record(game | {"rules": game["rules"] | {"aid": aid}})) for aid in (True, False))
    assert aided.table.results == unaided.table.results
    assert max(aided.table.bullet.pool.values()) <= game["rules"]["pool"]


@every_table
@seeded
@given(randoms)
def test_export_then_import_gives_the_same_sheet(convention, players, random):
    record = read_record(random_game(random, convention, players))
    sheet = replay(record)
    exported = json.dumps(replace(record, entries=tuple(map(with_dealer, sheet.lines))).data())
    again = replay(read_record(json.loads(exported)))
    assert [(line.postings, line.table) for line in again.lines] == [
        (line.postings, line.table) for line in sheet.lines
    ]
