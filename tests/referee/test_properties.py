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
def test_any_game_adds_up_is_settled_and_comes_back_from_its_export(convention, players, random):
    record = read_record(random_game(random, convention, players))
    sheet = replay(record)
    for line in sheet.lines:
        check_results_add_up_to_zero_and_both_methods_agree(line.table.settlement)
    check_payments_settle_everyone_to_the_last_coin(sheet.table.settlement)
    check_export_then_import_gives_the_same_sheet(record, sheet)


def check_results_add_up_to_zero_and_both_methods_agree(settlement):
    assert sum(settlement.net.values()) == sum(settlement.rounded.values()) == 0
    assert settlement.net_pairwise == settlement.net
    assert all(abs(settlement.rounded[player] - net) < 1 for player, net in settlement.net.items())


def check_payments_settle_everyone_to_the_last_coin(settlement):
    owed = dict(settlement.money or settlement.rounded)
    for payer, payee, amount in settlement.payments:
        assert amount > 0
        owed[payer] += amount
        owed[payee] -= amount
    assert set(owed.values()) == {0}
    assert len(settlement.payments) < len(owed)


def check_export_then_import_gives_the_same_sheet(record, sheet):
    exported = json.dumps(replace(record, entries=tuple(map(with_dealer, sheet.lines))).data())
    again = replay(read_record(json.loads(exported)))
    assert [(line.postings, line.table) for line in again.lines] == [
        (line.postings, line.table) for line in sheet.lines
    ]


@every_table
@seeded
@given(randoms)
def test_aid_changes_nobodys_result(convention, players, random):
    # A newcomer's averages are rounded, and aid moves them, so nobody joins here.
    game = random_game(random, convention, players, comings_and_goings=False)
    game["rules"]["mountain_prize"] = 0  # points left over come off the mountain, and so may win that race
    aided, unaided = (replay(read_record(game | {"rules": game["rules"] | {"aid": aid}})) for aid in (True, False))
    assert aided.table.results == unaided.table.results
    assert max(aided.table.bullet.pool.values()) <= game["rules"]["pool"]
