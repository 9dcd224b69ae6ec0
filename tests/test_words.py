"""Every reason has its sentence, and every sentence its Russian."""

import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module

import polib
import pytest
from django.utils import translation

import referee
import scorekeeper
from referee.games import GAMES
from referee.reasons import Code
from scorekeeper.games.kind import KINDS
from scorekeeper.wording import fill, sentences
from scorekeeper.wording.lines import tell
from tests.processes import ROOT
from tests.records import all_pass, contract, sheet

CATALOGUES = sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po"))
MARKS = re.compile(r"\{\w+(?=[:}])|%\(\w+\)s|</?\w+")


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


@pytest.fixture(params=CATALOGUES, ids=lambda path: path.parts[-3])
def catalogue(request):
    return polib.pofile(str(request.param))


def test_every_reason_has_a_sentence():
    import_module("scorekeeper.urls")  # it registers the converters that other routes use
    for package in (referee, scorekeeper):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith(("__main__", ".wsgi")):
                import_module(module.name)
    codes = {code for kind in Code.__subclasses__() for code in kind}
    assert codes == set(sentences())


@pytest.mark.parametrize("game", GAMES)
def test_every_option_has_a_name_and_a_line(game):
    assert set(KINDS[game].options) == set(GAMES[game].rules_type.model_fields)
    assert all(str(option.help) for name, option in KINDS[game].options.items() if name != "convention")


@pytest.mark.skipif(not shutil.which("xgettext"), reason="finding the texts in the source needs GNU gettext")
def test_the_catalogues_hold_the_texts_of_the_source(tmp_path):
    """`scripts/messages` brings them up to date."""
    for part in ("scorekeeper", "templates", "locale", "scripts"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("__pycache__", "static"))
    environment = {"PATH": os.environ["PATH"], "PYTHON": sys.executable}
    subprocess.run([tmp_path / "scripts" / "messages"], env=environment, check=True)
    for path in CATALOGUES:
        kept, found = (polib.pofile(str(root / path.relative_to(ROOT))) for root in (ROOT, tmp_path))
        assert set(map(key, kept)) == set(map(key, found))


def test_no_translation_is_missing(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_no_text_spells_a_character_by_its_code(catalogue):
    """xgettext does not read such an escape, so the translation would never be found. Type the character itself."""
    assert [entry.msgid for entry in catalogue if re.search(r"\\[uUN]", entry.msgid + entry.msgid_plural)] == []


def test_translations_name_the_same_facts_and_tags(catalogue):
    for entry in catalogue:
        wanted = set(MARKS.findall(entry.msgid + entry.msgid_plural))
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(MARKS.findall(text)) == wanted, entry.msgid


def test_russian_counts_take_their_right_forms():
    with translation.override("ru"):
        assert [fill("{n:tricks}", n=count) for count in (1, 3, 5, 11, 21)] == [
            "1 взятка",
            "3 взятки",
            "5 взяток",
            "11 взяток",
            "21 взятка",
        ]


def test_a_deal_explains_itself_in_the_players_own_russian():
    line = sheet(contract("Анна", "7H", 6, Борис="whist"), players=["Анна", "Борис", "Вера"]).lines[0]
    with translation.override("ru"):
        told = " ".join(tell(line).postings)
    assert "Борис: 4 виста на игрока Анна (за подсад без\u00a0одной, по 4)" in told
    assert not re.search("[A-Za-z]", told)


def test_russian_leaves_a_price_of_one_unsaid():
    with translation.override("ru"):
        first, second = (tell(line).postings for line in sheet(all_pass(3, 2, 5), all_pass(3, 1, 6)).lines)
    assert "Anna: +1 в гору (3 взятки, 2 списаны)" in first
    assert "Anna: +4 в гору (3 взятки по 2, 1 списана)" in second


def test_an_arrow_between_two_players_only_ever_means_a_payment(catalogue):
    assert [entry.msgid for entry in catalogue if "→" in entry.msgstr and "→" not in entry.msgid] == []
