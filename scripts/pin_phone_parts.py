"""Pins the libraries of the app for phones, with their checksums: `.venv/bin/python scripts/pin_phone_parts.py`."""

import hashlib
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from scorekeeper.phone.builder.parts import FOR_PYODIDE, REQUIREMENTS

ROOT = Path(__file__).resolve().parents[1]
SERVER_ONLY = {"arabic-reshaper", "fonttools", "ifaddr", "polib", "python-bidi", "waitress", "weasyprint", "whitenoise"}


def plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def wanted() -> set[str]:
    """The project's dependencies that a phone needs."""
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return {plain(re.split(r"[^\w.-]", line)[0]) for line in dependencies} - SERVER_ONLY


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", *FOR_PYODIDE, "--dest", scratch]
        subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", *sorted(wanted())], check=True)
        lines = ["# Written by scripts/pin_phone_parts.py."]
        for wheel in sorted(Path(scratch).iterdir(), key=lambda path: path.name.lower()):
            name, version, *_tags = wheel.name.split("-")
            lines.append(f"{plain(name)}=={version} --hash=sha256:{hashlib.sha256(wheel.read_bytes()).hexdigest()}")
    REQUIREMENTS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
