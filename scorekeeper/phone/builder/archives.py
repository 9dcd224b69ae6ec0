"""The archives of Python code: the standard library, the libraries, and our own."""

import io
import json
import os
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

import referee
from scorekeeper.hosting.paths import PACKAGE, bundled
from scorekeeper.phone.builder import parts

Tree = dict[str, bytes]

# Only what is surely unused is left out, so that whatever the app begins to use is there.
UNUSED_STDLIB = re.compile(
    r"""(_pyrepl|pydoc|pdb|bdb|doctest|unittest|xmlrpc|imaplib|poplib|ftplib|smtplib|mailbox|tarfile
    |pickletools|optparse|plistlib|_pydatetime|_pyio|cProfile|profile|pstats|trace|tracemalloc|modulefinder|pyclbr|wave
    |tabnanny|timeit|compileall|zipapp|antigravity|this|wsgiref/(simple_server|validate)|http/(server|cookiejar)
    |asyncio/windows_\w+|multiprocessing/(managers|pool|dummy|forkserver|popen_\w+|shared_memory|heap|queues)
    |concurrent/(interpreters|futures/(process|interpreter))|ctypes/macholib|xml/dom)(/|\.py$)""",
    re.VERBOSE,
)
UNUSED_LIBRARIES = re.compile(
    r"""django/(contrib/(?!messages/|staticfiles/|humanize/|__init__)|test/|conf/(app|project)_template/|bin/
        |db/backends/(oracle|mysql|postgresql)/|core/management/commands/|core/servers/|forms/jinja2/|views/templates/
        |core/mail/backends/|core/cache/backends/(redis|memcached)|utils/feedgenerator)
    |snowballstemmer/(?!english_|russian_|basestemmer|among)|pydantic/(v1/|mypy\.py)|segno/(cli|helpers)\.py|platformdirs/(windows|android|macos)|[^/]+\.data/|[^/]+/static/
    |[^/]+\.dist-info/(?!licenses/|LICENSE)|.*\.(pyi|po|typed)$""",
    re.VERBOSE,
)
# These are fetched only when a spreadsheet is first read.
FOR_SPREADSHEETS = re.compile(r"(chardet|dateutil|python_dateutil|defusedxml|et_xmlfile|openpyxl)(/|-\d)")
UNUSED_OF_OURS = re.compile(
    r"scorekeeper/(cli|phone/(builder|installer|worker))/|(.*/)?(static|__pycache__)/|.*\.(pyc|po)$"
)
_LOCALE = re.compile(r"/locale/([^/]+)/")


def files_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield prefix + path.relative_to(folder).as_posix(), path


def runtime() -> Path:
    """A folder with stdlib.zip and the archives of the libraries, which change only with a pin or a language."""
    pyodide, libraries = parts.pyodide(), parts.libraries()
    languages = {code for code, _name in settings.LANGUAGES}

    def wanted(name: str) -> bool:
        locale = _LOCALE.search(name)
        return not UNUSED_LIBRARIES.match(name) and (locale is None or locale[1] in languages)

    def make(folder: Path) -> None:
        with zipfile.ZipFile(pyodide / "python_stdlib.zip") as source:
            names = [name for name in source.namelist() if not (name.endswith("/") or UNUSED_STDLIB.match(name))]
            stdlib = {name: source.read(name) for name in names}
        (folder / "stdlib.zip").write_bytes(_zip(_compiled(pyodide, stdlib)))
        chosen = {name: path.read_bytes() for name, path in files_in(libraries) if wanted(name)}
        compiled = _compiled(pyodide, chosen)
        later = {name: compiled.pop(name) for name in list(compiled) if FOR_SPREADSHEETS.match(name)}
        (folder / "libraries.tar.zst").write_bytes(_archive(pyodide, compiled))
        (folder / "spreadsheets.tar.zst").write_bytes(_archive(pyodide, later))

    recipe = [(parts.HERE / name).read_bytes() for name in ("archives.py", "in_pyodide.py", "in-pyodide.mjs")]
    key = parts.digest(*recipe, f"{pyodide.name} {libraries.name} {sorted(languages)}".encode())
    return parts.cached(f"runtime-{key}", make)


def our_sources() -> Tree:
    """Laid out as in a wheel, with the templates and translations inside the package."""
    folders = [(Path(referee.__file__).parent, "referee/"), (PACKAGE, "scorekeeper/")]
    folders += [(bundled(name), f"scorekeeper/{name}/") for name in ("templates", "locale")]
    found = (file for folder, prefix in folders for file in files_in(folder, prefix))
    return {name: path.read_bytes() for name, path in found if not UNUSED_OF_OURS.match(name)}


def app(sources: Tree) -> bytes:
    """Compiled, started once to see that nothing is missing, and with the empty database that this start made."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _write(sources, folder)
        _in_pyodide(parts.pyodide(), folder, runtime(), "build_app")
        return _archive(parts.pyodide(), {name: path.read_bytes() for name, path in files_in(folder)})


def _archive(pyodide: Path, tree: Tree) -> bytes:
    """A tar file in Zstandard, which is over a quarter smaller than gzip. Pyodide has it, and Python 3.11 does not."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "archive")
        file.write_bytes(tar(tree))
        _in_pyodide(pyodide, file.parent, None, "compress_archive")
        return file.read_bytes()


def tar(tree: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes, so that a phone keeps an archive that has not changed."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(tree):
            member = tarfile.TarInfo(name)
            member.size = len(tree[name])
            archive.addfile(member, io.BytesIO(tree[name]))
    return content.getvalue()


def _zip(tree: Tree) -> bytes:
    """Not compressed, so that no start has to inflate it."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(tree):
            archive.writestr(zipfile.ZipInfo(name), tree[name])
    return content.getvalue()


def _write(tree: Tree, folder: Path) -> None:
    for name, content in tree.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _compiled(pyodide: Path, tree: Tree) -> Tree:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _write(tree, folder)
        _in_pyodide(pyodide, folder, None, "compile_library")
        return {name: path.read_bytes() for name, path in files_in(folder)}


def _in_pyodide(pyodide: Path, folder: Path, runtime_folder: Path | None, function: str) -> None:
    """Bytecode belongs to one version of Python, so Pyodide compiles its own."""
    job = {
        "pyodide": os.fspath(pyodide),
        "folder": os.fspath(folder),
        "runtime": runtime_folder and os.fspath(runtime_folder),
        "name": function,
    }
    failure = _("Pyodide could not prepare the app.")
    parts.run(failure, parts.program("node"), parts.HERE / "in-pyodide.mjs", json.dumps(job))
