import json

import pytest

from tests.cases import FOLDER, cases
from tests.commands import call

ENDING = {"contract": "6NT", "declarer": 0, "leader": 0, "hands": ["AS QS 7H", "KS JS AH", "7D 8D 9D"]}


def solve(positions, *words):
    lines = "\n".join(json.dumps(position) for position in positions)
    return call("solve", "-", *words, stdin=lines.encode())


def test_every_outside_position_gets_its_known_verdict_in_one_run():
    path = FOLDER / "open-hands.jsonl"
    if not path.exists():
        pytest.skip(f"no outside cases at {path}")
    known = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    keys = ("contract", "declarer", "leader", "hands", "trick")
    done = solve([{key: case[key] for key in keys if key in case} for case in known], "--json")
    assert (done.returncode, done.stderr) == (0, "")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(answer["tricks"], sorted(answer["best"])) for answer in answers] == [
        (case["tricks"], sorted(case["best"])) for case in known
    ]


@pytest.mark.parametrize("case", cases("hand-texts"))
def test_every_outside_text_gets_its_known_verdict(case):
    answer = json.loads(solve([case["position"]], "--json").stdout)
    assert (answer["tricks"], sorted(answer["best"])) == (case["tricks"], sorted(case["best"]))


def test_a_books_west_north_and_east_are_seats_0_to_2():
    report = FOLDER / "reports" / "north-west-east.json"
    if not report.exists():
        pytest.skip(f"no outside case at {report}")
    assert json.loads(solve([json.loads(report.read_bytes())], "--json").stdout)["tricks"] == 0


def test_a_pasted_deal_is_seated_by_its_names_and_one_with_two_readings_is_refused():
    texts = ["South: ♦987 / West: ♠ТД ♥7 / East: ♠КВ ♥Т", "Запад: ♦T7\nВосток: ♦K9\nЮг: ♣87"]
    named, doubtful = map(json.loads, solve([ENDING | {"hands": text} for text in texts], "--json").stdout.splitlines())
    assert named == {"tricks": 2, "best": ["7H"]}
    assert "more than one way: with 10♦, or with A♦" in doubtful["error"]


def test_text_gives_the_verdict_and_judges_the_contract_only_if_the_earlier_tricks_are_known():
    bare, counted = solve([ENDING, ENDING | {"taken": 3}]).stdout.split("\n\n")
    assert bare.splitlines() == [
        "The declarer’s tricks from here: 2 of 3.",
        "Best for seat 0: 7♥.",
        "The verdict assumes that everyone sees all the cards and makes no mistake.",
    ]
    assert "The contract of 6NT fails: 1 undertrick." in counted


def test_each_impossible_position_is_named_on_its_line_and_the_rest_are_solved():
    faults = {
        "A♠ is there twice": {"hands": ["AS", "AS", "7D"]},
        "2, 1, 1": {"hands": ["AS KS", "QS", "7D"]},
        "7♦ cannot be played": {"hands": ["KS", "QS", "8D 9D"], "trick": ["AS", "7D"]},
        "names no suit": {"contract": "7"},
    }
    done = solve([*(ENDING | fault for fault in faults.values()), ENDING], "--json")
    *errors, answer = map(json.loads, done.stdout.splitlines())
    for words, line in zip(faults, errors, strict=True):
        assert words in line["error"]
    assert (answer, done.returncode, done.stderr) == ({"tricks": 2, "best": ["7H"]}, 1, "")
