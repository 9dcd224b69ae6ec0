"""`scorekeeper pdf`"""

import json
import subprocess
from pathlib import Path

import pytest

from scorekeeper.cli.batch import write_whole
from tests.commands import call
from tests.printing import pages, paper_size, without_pango
from tests.processes import COMMAND, environment, run_command
from tests.records import all_pass, record

GAME = record(all_pass(2, 3, 5)) | {"title": "Пятница", "started_at": "2026-03-14T00:30+03:00"}


def test_a_record_becomes_a_pdf_without_a_data_folder(tmp_path):
    out = tmp_path / "game.pdf"
    done = run_command(tmp_path / "data", "pdf", "-", "-o", out, stdin=GAME)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"Written: {out}\n", "")
    first, second = pages(out.read_bytes())
    assert "Пятница" in first
    assert "14 March 2026" in first
    assert "1. All-pass" in second
    assert list(tmp_path.iterdir()) == [out]


def test_a_summary_in_russian_on_letter_goes_to_standard_output(tmp_path):
    words = [*COMMAND, "pdf", "-", "-o", "-", "--language", "ru", "--paper", "Letter", "--summary"]
    content = subprocess.check_output(words, input=json.dumps(GAME).encode(), env=environment(tmp_path))
    (text,) = pages(content)
    assert "14 марта 2026" in text
    assert paper_size(content) == "letter"


def test_many_records_get_a_file_each_and_a_refused_one_gets_none(tmp_path):
    lines = "\n".join(map(json.dumps, [GAME, record(all_pass(9, 9, 9)), record(game="hearts")])).encode()
    done = call("pdf", "-", "-o", tmp_path / "game.pdf", "--json", stdin=lines)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert [Path(first["file"]).name, Path(third["file"]).name] == ["game-1.pdf", "game-3.pdf"]
    assert second["error"].startswith("Entry 1")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game-1.pdf", "game-3.pdf"]


def test_a_company_is_named_as_such(tmp_path):
    done = call("pdf", "-", "-o", tmp_path / "game.pdf", "--json", stdin={"company": "Fridays", "games": [GAME]})
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert json.loads(done.stdout)["error"].startswith("This is a group")


@pytest.mark.parametrize(
    ("output", "cause"), [("missing/game.pdf", "Cannot write"), (".", "is a folder"), ("game.json", "record itself")]
)
def test_an_output_that_cannot_be_written_is_explained(tmp_path, output, cause):
    source = tmp_path / "game.json"
    source.write_text(json.dumps(GAME))
    done = call("pdf", source, "-o", tmp_path / output)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert list(tmp_path.iterdir()) == [source]
    assert json.loads(source.read_text()) == GAME


def test_a_full_disk_leaves_the_earlier_pdf_as_it_was(tmp_path, monkeypatch):
    def half(path, content):
        path.write_text("%PD")
        raise OSError("No space left on device")

    out = tmp_path / "game.pdf"
    out.write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(OSError, match="No space"):
        write_whole(out, b"%PDF")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_without_pango_the_command_says_how_to_install_it(tmp_path):
    out = tmp_path / "game.pdf"
    done = run_command(tmp_path, "pdf", "-", "-o", out, "--json", stdin=GAME, **without_pango(tmp_path / "lack"))
    message, command = json.loads(done.stdout)["error"].split("Install it with: ")
    assert (done.returncode, done.stderr, out.exists()) == (1, "", False)
    assert "Pango" in message
    assert "pango" in command
