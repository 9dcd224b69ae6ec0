"""Brings the translations' catalogues in line with the source: `python scripts/messages.py`. Needs no gettext."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
CATALOGUES = sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po"))
_SHAPES = {"gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2), "npgettext": ((1, "c"), 2, 3)}
_KEYWORDS = {"_": None} | _SHAPES | {f"{name}_lazy": shape for name, shape in _SHAPES.items()}


def _as_python(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return source
    # Django turns a template into gettext calls among filler, which is not quite Python; keep the calls.
    text = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
    calls = re.finditer(rf"\b(?:n?p?gettext|_)\({text}(?:, {text})*(?:, ?count)?\)", templatize(source))
    return "\n".join(call[0] for call in calls)


def texts_in_source() -> Iterator[polib.POEntry]:
    """Every translatable text once, with the files that use it."""
    found: dict[tuple[str | None, str], polib.POEntry] = {}
    templates = (path for path in ROOT.glob("templates/**/*.*") if path.is_file())
    for path in sorted([*ROOT.glob("scorekeeper/**/*.py"), *templates]):
        source = io.BytesIO(_as_python(path).encode())
        for _line, message, _comments, context in extract("python", source, _KEYWORDS):
            singular, plural = (message, "") if isinstance(message, str) else message
            entry = found.setdefault((context, singular), polib.POEntry(msgctxt=context, msgid=singular))
            entry.msgid_plural = entry.msgid_plural or plural
            if (place := (path.relative_to(ROOT).as_posix(), "")) not in entry.occurrences:
                entry.occurrences.append(place)
    return iter(found.values())


def update(path: Path) -> int:
    """Add new texts and drop unused ones. Returns how many have no translation."""
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=120)
    new.metadata = old.metadata
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    forms = int(re.findall(r"nplurals=(\d+)", old.metadata["Plural-Forms"])[0])
    for entry in texts_in_source():
        if translated := known.get((entry.msgctxt, entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural = translated.msgstr, translated.msgstr_plural
        elif entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(forms), "")
        new.append(entry)
    new.save(str(path))
    return len(new.untranslated_entries())


if __name__ == "__main__":
    for catalogue in CATALOGUES:
        print(f"{catalogue.relative_to(ROOT)}: {update(catalogue)} without a translation")
