"""Sets the checkout up, using no dependency: `python scripts/bootstrap.py run|test|install [arguments]`."""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each package manager: its install command, then the packages for Pango, for Chromium and for its quicker,
# headless build.
MANAGERS = {
    "apt-get": (
        "apt-get install -y -q",
        "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
        "chromium",
        "chromium-headless-shell",
    ),
    "dnf": ("dnf install -y", "pango", "chromium", ""),
    "pacman": ("pacman -S --noconfirm --needed", "pango", "chromium", ""),
    "apk": ("apk add", "pango harfbuzz-subset", "chromium", ""),
    "brew": ("brew install", "pango", "", ""),
}
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MOST_WORKERS = 6


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, check=False).returncode == 0


def environment_works() -> bool:
    """After an upgrade of the system's Python, the environment starts the new one, which finds none of its packages."""
    try:
        return subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def install_project(extras: list[str]) -> None:
    """Make the environment, and install into it whenever the project's requirements or its place have changed."""
    wanted = hashlib.sha256(
        (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes() + bytes(ROOT)
    ).hexdigest()
    stamps = [VENV / f"installed-{extra}" for extra in ["base", *extras]]
    works = environment_works()
    if works and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing Scorekeeper's environment; this is needed only once.", flush=True)
    if not works:
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (SystemExit, subprocess.CalledProcessError):
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit("This Python cannot make an environment. On Debian or Ubuntu: sudo apt-get install python3-venv")
    project = f".[{','.join(extras)}]" if extras else "."
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
    if not succeeds(PYTHON, *pip, "--editable", project):
        sys.exit("The dependencies could not be installed; pip's message is above.")
    for stamp in stamps:
        stamp.write_text(wanted)


def install_packages(column: int) -> bool:
    """Install one column of `MANAGERS` if that needs no password."""
    manager = next((name for name in MANAGERS if shutil.which(name)), None)
    # On Windows it would be that of MSYS2, whose packages of these names are of no use to this Python.
    if sys.platform == "win32" or manager is None or not MANAGERS[manager][column]:
        return False
    sudo = [] if manager == "brew" or os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not (shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0):
        return False
    if manager == "apt-get":
        succeeds(*sudo, "apt-get", "update", "-q")
    return succeeds(*sudo, *MANAGERS[manager][0].split(), *MANAGERS[manager][column].split())


def install_pango(insist: bool) -> None:
    """Tried once for `run`, so that a second start is quick. If it fails, the server prints the command to use."""
    tried = VENV / "pango-tried"
    if all(map(ctypes.util.find_library, ("pangoft2-1.0", "harfbuzz-subset"))) or (tried.exists() and not insist):
        return
    tried.touch()
    install_packages(1)


def install_browser() -> None:
    if os.environ.get("CHROMIUM") or any(map(shutil.which, BROWSERS)) or install_packages(2):
        return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("The browser tests need Chromium or Chrome. Install one, or name its program in CHROMIUM.")


def install_headless_browser() -> None:
    """Tried once: without it the tests are only slower."""
    tried = VENV / "headless-tried"
    if not (os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or tried.exists()):
        tried.touch()
        install_packages(3)


def main(job: str = "run", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what meets an old Python
        sys.exit("Scorekeeper needs Python 3.11 or newer.")
    testing = job != "run"
    install_project(["dev"] if testing else ["postgres"] if os.environ.get("DATABASE_URL") else [])
    install_pango(insist=testing)
    if testing:
        install_browser()
        install_headless_browser()
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each worker would compile the app and the tests anew
    if job == "install":
        return 0
    # A worker for each core: more would only slow the browsers down. `-n0` among the arguments overrides it.
    pytest = ["pytest", f"--numprocesses={min(os.cpu_count() or 1, MOST_WORKERS)}", "--dist=worksteal"]
    command = [str(PYTHON), "-m", *(pytest if testing else ["scorekeeper", "serve"]), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that a signal to this process reaches the server itself
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
