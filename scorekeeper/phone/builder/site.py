"""The folder that a host serves. Whatever a phone keeps has its hash in its address."""

import gzip
import hashlib
import json
import mimetypes
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.management import call_command
from django.utils.translation import gettext as _

from scorekeeper.hosting.paths import PACKAGE
from scorekeeper.phone import release
from scorekeeper.phone.builder import archives, pages, parts
from scorekeeper.phone.builder.archives import Tree
from scorekeeper.phone.builder.notices import notices

# Raised when the worker no longer fits an older release's archives or its inside/bridge.py.
BRIDGE = 3
# Not left to the system's table, which on Windows can call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_ENTRY = """\
import {{ loadPyodide }} from "./{loader}";
import createPyodideModule from "./{module}";
import {{ serve }} from "./{service}";
import {{ withPython }} from "./{with-python}";

serve({policy}, withPython({policy}, {release}, {words}, {manifest}, {{ loadPyodide, createPyodideModule }}));
"""


class _HashedFiles(ManifestStaticFilesStorage):
    """The names that a server gives the same files."""

    support_js_module_import_aggregation = True


class Site:
    def __init__(self) -> None:
        self.tree: Tree = {}
        self.files: dict[str, dict[str, Any]] = {}
        self.roles: dict[str, str] = {}

    def add(self, path: str, content: bytes, role: str = "", **facts: object) -> None:
        kind = _TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
        self._list(path, content, content, role, type=kind, **facts)

    def add_packed(self, role: str, content: bytes, kind: str = "application/octet-stream") -> None:
        """Not named .gz, which some hosts would unpack on the way and others not."""
        path = f"app/{role}-{parts.digest(content)}.bin"
        self._list(path, content, _packed(content), role, type=kind, packed=True)

    def add_archive(self, role: str, content: bytes, **facts: object) -> None:
        """It is compressed already, and a phone keeps it so."""
        self.add(f"app/{role}-{parts.digest(content)}.bin", content, role, **facts)

    def _list(self, path: str, content: bytes, served: bytes, role: str, **facts: object) -> None:
        self.tree[path] = served
        self.files[path] = {"sha256": hashlib.sha256(content).hexdigest(), "size": len(served), **facts}
        if role:
            self.roles[role] = path


def build(folder: Path) -> int:
    """Write the app into `folder`, and return its size in bytes. Raises `BuildFailed`."""
    _check_folder(folder)
    parts.program("node")
    site = Site()
    runtime = _add_runtime(site)
    _add_worker(site)
    static_names, manifest = _add_static_files(site)
    site.add_archive("app", archives.app(archives.our_sources() | {"scorekeeper/staticfiles.json": manifest}))

    listed: dict[str, Any] = {
        "runtime": runtime,
        "source": release.source_digest(),
        "files": site.files,
        "roles": site.roles,
    }
    at_once = (site.tree[path] for path, facts in site.files.items() if not facts.get("onDemand"))
    listed["download"] = sum(len(gzip.compress(content, 1)) for content in at_once)
    listed = {"id": parts.digest(json.dumps(listed).encode())} | listed
    addresses = {name: f"static/{hashed}" for name, hashed in static_names.items()}
    web_manifest = pages.manifest(addresses)
    given = {"release": listed, "words": pages.worker_words(addresses), "manifest": web_manifest}
    given["policy"] = settings.CONTENT_SECURITY_POLICY
    site.tree |= {
        release.LIST: json.dumps(listed).encode(),
        "manifest.webmanifest": web_manifest.encode(),
        "index.html": pages.start_page(addresses, site.roles).encode(),
        "NOTICES.txt": notices(parts.libraries()).encode("utf-8-sig"),  # hosts name no encoding for .txt
        "404.html": pages.not_found_page().encode(),
        release.WORKER: _ENTRY.format(**site.roles, **{key: json.dumps(one) for key, one in given.items()}).encode(),
    }
    _write(site.tree, folder)
    return sum(map(len, site.tree.values()))


def _packed(content: bytes) -> bytes:
    """Kept in the cache, since it takes seconds and changes only with Pyodide."""

    def make(folder: Path) -> None:
        (folder / "packed").write_bytes(gzip.compress(content, mtime=0))

    return (parts.cached(f"packed-{parts.digest(content)}", make) / "packed").read_bytes()


def _check_folder(folder: Path) -> None:
    ours = any((folder / name).exists() for name in (release.LIST, release.WORKER))
    if folder.exists() and not ours and any(not path.name.startswith(".") for path in folder.iterdir()):
        message = _("{folder} holds other files. Name a new or empty folder, or one with an earlier build.")
        raise parts.BuildFailed(message.format(folder=folder))


def _add_runtime(site: Site) -> str:
    """Returns what two releases must share for one to run the other's Python."""
    pyodide, runtime = parts.pyodide(), archives.runtime()
    # Many hosts do not know that .mjs is a script.
    for role, name in (("loader", "pyodide"), ("module", "pyodide.asm")):
        script = parts.safe_on_apple_devices(pyodide / f"{name}.mjs")
        # The browser fetches a worker's imports past every cache, and keeps them itself.
        site.add(f"app/{pyodide.name}/{name}.{parts.digest(script)}.js", script, role, onDemand=True)
    # Pyodide checks this list of its packages at the start. We use none of them.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    site.add(f"app/{pyodide.name}/lock.json", json.dumps(lock).encode(), "lock")
    site.add_packed("wasm", (pyodide / "pyodide.asm.wasm").read_bytes(), "application/wasm")
    site.add_packed("stdlib", (runtime / "stdlib.zip").read_bytes())
    site.add_archive("libraries", (runtime / "libraries.tar.zst").read_bytes())
    site.add_archive("spreadsheets", (runtime / "spreadsheets.tar.zst").read_bytes(), onDemand=True)
    return f"{pyodide.name} {BRIDGE}"


def _add_worker(site: Site) -> None:
    """The scripts lie as they do in the package, so that they find each other."""
    patterns = ("phone/*/*.js", "static/scorekeeper/js/worker/*.js", "static/scorekeeper/js/stores/*.js")
    scripts = {path: path.read_bytes() for pattern in patterns for path in sorted(PACKAGE.glob(pattern))}
    folder = f"app/scripts-{parts.digest(*scripts.values())}"
    for path, content in scripts.items():
        site.add(f"{folder}/{path.relative_to(PACKAGE).as_posix()}", content, path.stem)


def _add_static_files(site: Site) -> tuple[dict[str, str], bytes]:
    """Returns each file's hashed name, and the manifest from which Django reads them."""
    with tempfile.TemporaryDirectory() as scratch:
        command = collectstatic.Command()
        storage = command.storage = _HashedFiles(location=scratch)
        call_command(command, interactive=False, verbosity=0, skip_checks=True)
        names = dict(sorted(storage.hashed_files.items()))
        for hashed in names.values():
            site.add(f"static/{hashed}", Path(scratch, hashed).read_bytes())
        return names, Path(scratch, storage.manifest_name).read_bytes()


def _write(tree: Tree, folder: Path) -> None:
    for name in ("app", "static"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for name, content in tree.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
