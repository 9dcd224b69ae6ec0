"""The licences of all that the app redistributes, as one text to publish beside it."""

from pathlib import Path

from scorekeeper.hosting.paths import PACKAGE, bundled

_STARTS = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


def notices(libraries: Path) -> str:
    """`libraries` is the folder of unpacked wheels."""
    files = {
        "Notices": bundled("NOTICE"),
        "Scorekeeper": bundled("LICENSE"),
        "The fonts": PACKAGE / "static/scorekeeper/fonts/LICENSE.txt",
        "Python": Path(__file__).with_name("python-licence.txt"),
    }
    for folder in sorted(libraries.glob("*.dist-info")):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.name.upper().startswith(_STARTS):
                files[f"{folder.stem}: {path.name}"] = path
    return "\n\n".join(f"==== {title} ====\n\n{path.read_text('utf-8')}" for title, path in files.items())
