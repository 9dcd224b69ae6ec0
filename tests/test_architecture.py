import ast
import re

import pytest

from referee.games import GAMES
from tests.processes import ROOT

REFEREE = sorted((ROOT / "referee").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import, which this test cannot follow"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_referee_imports_neither_django_nor_the_app():
    found = {name.split(".")[0] for path in REFEREE for name in imports(path)}
    assert "pydantic" in found
    assert not found & {"django", "scorekeeper"}


@pytest.mark.parametrize("game", GAMES)
def test_no_game_imports_another_even_through_a_shared_module(game):
    reached, waiting = set(), [game]
    while waiting:
        reached.add(part := waiting.pop())
        files = [path for path in REFEREE if path.relative_to(ROOT / "referee").parts[0] in (part, f"{part}.py")]
        used = {name.split(".")[1] for path in files for name in imports(path) if name.startswith("referee.")}
        waiting += used - reached
    assert "table" in reached
    assert reached & set(GAMES) == {game}


APP = ROOT / "scorekeeper"
SHARED = [
    path
    for path in [*APP.rglob("*"), *(ROOT / "templates").rglob("*")]
    if path.suffix in (".py", ".html", ".js") and not any(path.is_relative_to(APP / "games" / game) for game in GAMES)
]
# The one list of games, and the suit.
MAY_NAME_A_GAME = ('"scorekeeper.games.', 'pgettext("suit", "hearts")')


def test_shared_code_names_no_game():
    named = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in SHARED
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search("|".join(GAMES), line, re.IGNORECASE) and not any(words in line for words in MAY_NAME_A_GAME)
    ]
    assert len(SHARED) > 100
    assert named == []


def test_few_modules_lie_loose():
    assert len(list(APP.glob("*.py"))) <= 12


def test_only_storage_queries_the_database():
    querying = [path.parent for path in APP.rglob("*.py") if ".objects." in path.read_text("utf-8")]
    assert {folder for folder in querying if folder.name != "migrations"} == {
        APP / package / "storage" for package in ("", "company", "tournaments")
    }
