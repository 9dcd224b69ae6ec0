"""The steps of a build that Pyodide itself runs, under Node.js."""

import ast
import importlib.util
import marshal
import os
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import CodeType

WORK = Path("/work")
SCOPE = "https://phone.invalid/"
# An entry of a line table that covers up to 8 code units, with no columns; its second byte moves the line on.
LINE_ONLY, LONGEST_RUN = 0b1_1101_000, 8


def _compile(path: Path, optimize: int) -> CodeType:
    return compile(path.read_bytes(), path.relative_to(WORK).as_posix(), "exec", dont_inherit=True, optimize=optimize)


def _drop_annotations(function: ast.FunctionDef) -> None:
    """Python compiles them into a second function, which only a decorator such as `singledispatch` would call."""
    function.returns = None
    for parameter in ast.walk(function.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None


def _compile_ours(path: Path) -> CodeType:
    """Without docstrings. Optimising would take the assertions away too."""
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.parse("''").body[0]
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            _drop_annotations(node)
    return compile(tree, path.relative_to(WORK).as_posix(), "exec", dont_inherit=True)


def _replace(path: Path, code: CodeType) -> None:
    """Bytecode in place of the source, which a phone would take seconds to compile at every start."""
    path.with_suffix(".pyc").write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    path.unlink()


def _without_lines(code: CodeType) -> CodeType:
    """A traceback then gives each function's first line. The table's format is in CPython's InternalDocs."""
    units = len(code.co_code) // 2
    runs = [min(LONGEST_RUN, units - start) for start in range(0, units, LONGEST_RUN)]
    table = b"".join(bytes([LINE_ONLY + run - 1, 0]) for run in runs)
    constants = tuple(_without_lines(one) if isinstance(one, CodeType) else one for one in code.co_consts)
    return code.replace(co_linetable=table, co_consts=constants)


def compile_library() -> None:
    """Docstrings and line numbers would be a third of the download."""
    for path in sorted(WORK.rglob("*.py")):
        reads_its_docstrings = path.relative_to(WORK).parts[0] in ("_pyodide", "pyodide")
        _replace(path, _without_lines(_compile(path, optimize=0 if reads_its_docstrings else 2)))


def compress_archive() -> None:
    file = WORK / "archive"
    file.write_bytes(import_module("compression.zstd").compress(file.read_bytes(), level=19))


def build_app() -> None:
    for path in sorted(WORK.rglob("*.py")):
        _replace(path, _compile_ours(path))
    sys.path[:0] = [str(WORK), "/site"]
    Path("/data").mkdir()
    Path("/data/games.sqlite3").touch()
    # An empty file counts as an old one, so the start migrates it and tries the home page.
    for _step in import_module("scorekeeper.phone.inside.bridge").start(SCOPE, os.urandom(32).hex(), False, True):
        pass
    copy_without_times(Path("/data/games.sqlite3"), WORK / "scorekeeper" / "empty.sqlite3")


def copy_without_times(migrated: Path, target: Path) -> None:
    """With them each build would differ, and every phone would fetch it as an update."""
    with closing(sqlite3.connect(migrated, isolation_level=None)) as database:
        database.execute("UPDATE django_migrations SET applied = '2000-01-01 00:00:00'")
        database.execute("VACUUM INTO ?", [os.fspath(target)])
