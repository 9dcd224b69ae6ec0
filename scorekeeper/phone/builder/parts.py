"""Pyodide and the Python libraries: fetched through npm and pip, checked against their pins, and kept."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import platformdirs
from django.utils.translation import gettext as _

from scorekeeper.hosting.paths import alone_in

HERE = Path(__file__).resolve().parent
PYODIDE = "314.0.7"  # 314.0.8 lacks the guard that `safe_on_apple_devices` looks for
PYODIDE_SHA512 = "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
# What makes pip choose wheels for that Pyodide, whatever Python runs it.
FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:")
REQUIREMENTS = HERE / "requirements.txt"
_GUARD = b"/iPad|iPhone|iPod/.test(navigator.userAgent)"


class BuildFailed(Exception):
    """Its text is for whoever runs the build."""


def cache_folder() -> Path:
    chosen = os.environ.get("SCOREKEEPER_CACHE")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_cache_path("scorekeeper", False)


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:12]


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder `name`. It appears whole or not at all, and builds that run together make it once."""
    folder = cache_folder() / name
    with alone_in(cache_folder()):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
                draft = Path(scratch, name)
                draft.mkdir()
                make(draft)
                draft.rename(folder)
    return folder


def program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        message = _(
            "Building the app needs Node.js 20 or newer with npm, and {program} was not found. Install them with "
            "“sudo apt-get install nodejs npm”, “brew install node” or “winget install OpenJS.NodeJS.LTS”."
        )
        raise BuildFailed(message.format(program=name))
    return found


def run(failure: str, *command: str | Path, cwd: Path | None = None) -> None:
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise BuildFailed(f"{failure}\n{(done.stderr or done.stdout).strip()[-4000:]}")


def pyodide() -> Path:
    return cached(f"pyodide-{PYODIDE}", _fetch_pyodide)


def safe_on_apple_devices(script: Path) -> bytes:
    """From iOS 18.3.1 on, Safari crashes on Pyodide's garbage-collected WebAssembly: webkit.org/b/293113.

    Each of its two scripts has a guard that takes a slower way there. An iPad calls itself a Mac, and the guard tells
    the two apart by `maxTouchPoints`, which a worker lacks. So every Safari takes the slower way, as do our
    tests in WebKit. Chromium's user agent names another version of WebKit.
    """
    content = script.read_bytes()
    if content.count(_GUARD) != 1:
        message = _("{file} lacks the guard without which Pyodide crashes on iPhones. Pin a release that has it.")
        raise BuildFailed(message.format(file=script))
    return content.replace(_GUARD, _GUARD.replace(b"iPod", rb"iPod|AppleWebKit\/6"))


def libraries() -> Path:
    """The wheels, unpacked into one folder."""
    return cached(f"libraries-{digest(REQUIREMENTS.read_bytes())}", _fetch_libraries)


def _fetch_pyodide(folder: Path) -> None:
    failure = _("npm could not fetch Pyodide. Is the network up?")
    run(failure, program("npm"), "pack", "--ignore-scripts", f"pyodide@{PYODIDE}", cwd=folder)
    (packed,) = folder.glob("*.tgz")
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        raise BuildFailed(_("The Pyodide that npm fetched has the wrong checksum."))
    with tarfile.open(packed) as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    packed.unlink()


def _fetch_libraries(folder: Path) -> None:
    if not find_spec("pip"):
        raise BuildFailed(_("Building the app needs pip. Install it with “python -m ensurepip”."))
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", *FOR_PYODIDE]
    failure = _("pip could not fetch the libraries, or one has the wrong checksum.")
    run(failure, *download, "--no-deps", "--require-hashes", "--requirement", REQUIREMENTS, "--dest", folder)
    for wheel in list(folder.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
        wheel.unlink()
