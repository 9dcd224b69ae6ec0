import ast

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
