"""`score` and `import` with `--game`."""

import json

from tests.commands import call, call_on

SHEET = b"Date,Anna,Boris,Vera\n2019-03-14,40,-15,-25\n2019-03-14,40,-15,-25\n"
PAD = b"Hand,Mom,Dad,Joe\n1,17,1,8\n2,43,27,8\n"


def bring(data, sheet, game="preference"):
    return json.loads(call_on(data, "import", "-", "--game", game, "--json", stdin=sheet).stdout)


def standings(data, game="preference"):
    exported = call_on(data, "export").stdout.encode()
    company = json.loads(call("score", "-", "--json", stdin=exported).stdout.splitlines()[-1])
    assert company["debts"] == []
    return {one["name"]: (one["games"], one["total"]) for one in company["standings"][game]}


def test_a_bad_row_refuses_the_file_by_its_number():
    done = call("score", "-", "--game", "preference", stdin=SHEET + b"\n2019-03-15,40,-15,-5\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Row 5: The figures add up to +20")


def test_a_date_with_two_readings_is_asked_about():
    sheet = b"Date,A,B\n03/04/2019,1,-1\n"
    assert "--dates day-first" in call("score", "-", "--game", "preference", stdin=sheet).stderr
    assert call("score", "-", "--game", "preference", "--dates", "day-first", stdin=sheet).returncode == 0


def test_the_same_sheet_with_more_rows_adds_only_those(tmp_path):
    first = bring(tmp_path, SHEET)
    assert bring(tmp_path, SHEET) == first
    assert bring(tmp_path, SHEET.replace(b"Vera\n", b"Vera\n2019-03-21,1,2,-3\n")) == first
    assert standings(tmp_path) == {"Anna": (3, 81), "Boris": (3, -28), "Vera": (3, -53)}
    assert "correction" in bring(tmp_path, SHEET.replace(b"40,-15", b"50,-25", 1))["error"]


def test_a_pad_with_more_rounds_is_the_same_game(tmp_path):
    first = bring(tmp_path, PAD, "hearts")
    assert bring(tmp_path, PAD + b"3,50,40,14\n", "hearts") == first
    assert standings(tmp_path, "hearts") == {"Mom": (1, 50), "Dad": (1, 40), "Joe": (1, 14)}
