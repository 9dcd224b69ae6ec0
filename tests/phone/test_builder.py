"""`scorekeeper build-app`, when something is amiss."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.phone.builder import in_pyodide, parts
from scripts.pin_phone_parts import plain, wanted
from tests.commands import call
from tests.processes import ROOT


def pins(path):
    return {plain(name): version for name, version in re.findall(r"^([\w.-]+)==(\S+)", path.read_text(), re.MULTILINE)}


def test_the_phone_has_the_libraries_that_the_tests_pass_with():
    """`scripts/pin_phone_parts.py` brings them up to date."""
    phone, tested = pins(parts.REQUIREMENTS), pins(ROOT / "constraints.txt")
    assert wanted() <= set(phone)
    assert {name: tested.get(name, version) for name, version in phone.items()} == phone


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    done = call("build-app", tmp_path / "app")
    assert (done.returncode, "apt-get install nodejs npm" in done.stderr) == (1, True)
    assert not (tmp_path / "app").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "static").mkdir()
    done = call("build-app", tmp_path)
    assert (done.returncode, "holds other files" in done.stderr) == (1, True)
    assert (tmp_path / "static").exists()


def test_a_pyodide_without_the_guard_for_iphones_is_refused(tmp_path):
    (tmp_path / "pyodide.mjs").write_text("await WebAssembly.compile(withGarbageCollection)")
    with pytest.raises(parts.BuildFailed, match="crashes on iPhones"):
        parts.safe_on_apple_devices(tmp_path / "pyodide.mjs")


def test_a_pyodide_with_another_checksum_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_CACHE", str(tmp_path))
    monkeypatch.setattr(parts, "program", str)
    monkeypatch.setattr(parts, "run", lambda *_words, cwd: (cwd / "pyodide.tgz").write_bytes(b"something else"))
    with pytest.raises(parts.BuildFailed, match="wrong checksum"):
        parts.pyodide()
    assert [path for path in tmp_path.iterdir() if path.is_dir()] == []


def test_the_app_carries_the_licence_of_every_library_in_it(built):
    text = (built / "NOTICES.txt").read_text("utf-8-sig")
    titles = " ".join(re.findall("^==== (.*) ====$", text, re.MULTILINE)).lower().replace("_", "-")
    assert [name for name in ("scorekeeper", "fonts", "python", *pins(parts.REQUIREMENTS)) if name not in titles] == []


def test_the_empty_database_does_not_tell_when_it_was_built(tmp_path):
    for time in ("2027-01-01 10:00:00", "2027-01-02 10:00:00.232999"):
        with closing(sqlite3.connect(migrated := tmp_path / f"migrated-{len(time)}")) as database:
            database.executescript(f"CREATE TABLE django_migrations AS SELECT '0001' AS name, '{time}' AS applied")
        in_pyodide.copy_without_times(migrated, tmp_path / f"empty-{len(time)}")
    first, second = (file.read_bytes() for file in tmp_path.glob("empty-*"))
    assert first == second
    assert b"0001" in first
