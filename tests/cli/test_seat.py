import json
from itertools import combinations

import pytest

from tests.commands import call


def test_the_json_has_each_rounds_tables_and_counts_the_repeats():
    answer = json.loads(call("seat", "--players", 8, "--table", 4, "--rounds", 3, "--json").stdout)
    assert [sorted(first + second) for first, second in answer["rounds"]] == [list(range(1, 9))] * 3
    pairs = [pair for tables in answer["rounds"] for table in tables for pair in combinations(sorted(table), 2)]
    assert answer["repeats"] == len(pairs) - len(set(pairs)) == 8


def test_five_share_a_table_unless_the_game_forbids_it():
    assert "Table 1: 2, 3, 4, 5, 1" in call("seat", "--players", 5, "--rounds", 2).stdout
    lines = call("seat", "--players", 5, "--rounds", 1, "--game", "bleaktrick").stdout.splitlines()
    assert lines[:3] == ["Round 1", "  Table 1: 1, 2, 3, 4", "  Resting: 5"]


@pytest.mark.parametrize(
    ("option", "value", "limits"),
    [
        ("--players", 2, "3 to 200"),
        ("--players", 201, "3 to 200"),
        ("--table", 5, "3 to 4"),
        ("--rounds", 0, "1 to 50"),
    ],
)
def test_a_number_out_of_range_is_refused_with_its_limits(option, value, limits):
    done = call("seat", "--players", 8, "--rounds", 3, option, value, "--json")
    assert (done.returncode, json.loads(done.stdout)) == (1, {"error": f"{option} must be from {limits}."})
