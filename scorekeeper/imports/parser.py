"""Reading JSON and JSON Lines. The web import and every command come through here.

Broken JSON is refused with its place and never mended, since a guessed repair can change a figure.
"""

import codecs
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from enum import auto
from typing import Any

from referee.reasons import Code, Invalid


class Unreadable(Code):
    EMPTY = auto()
    ENCODING = auto()
    NOT_JSON = auto()
    NO_JSON_AT_ALL = auto()
    CUT_OFF = auto()
    WRONG_QUOTES = auto()
    TOO_DEEP = auto()
    HUGE_NUMBER = auto()
    NOT_A_RECORD = auto()


# What people pick by mistake. A spreadsheet or a Word document is a ZIP file.
_OTHER_FILES = {
    b"%PDF": "PDF",
    b"PK\x03\x04": "ZIP",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"SQLite format": "SQLite",
    b"<?xml": "XML",
}


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    for start, kind in _OTHER_FILES.items():
        if raw.removeprefix(codecs.BOM_UTF8).startswith(start):
            raise Invalid(Unreadable.NOT_A_RECORD(kind=kind))
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise Invalid(Unreadable.ENCODING(line=raw.count(b"\n", 0, error.start) + 1)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        # The schema forgives the space and so meets the key twice; unlike the parser, it can name the entry.
        found[f"{key} " if key in found else key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=Decimal)
_HUGE_NUMBER = re.compile(r"(?<!\d)\d{4000}|\d[eE][+-]?\d{18}")
# Files that were joined together bring their byte order marks along.
_GAP = re.compile(r"[\s\ufeff\x1a]*")
_FIGURES_ALIKE = bytes.maketrans(b"123456789eE", b"000000000..")
_SIZES = {b"[": 90, b"{": 190, b'"': 28, b",": 12, b"0.": 110}
_INPUT_KEYS = ('"players"', '"hands"', '"company"')


def read_inputs(raw: bytes) -> Iterator[object | Invalid]:
    """Each input in the file, or in its place why it cannot be read. A list at the top is that many inputs."""
    try:
        text = decode(raw)
    except Invalid as refusal:
        yield refusal
        return
    found = False
    for document in _documents(text):
        for item in document if isinstance(document, list) else [document]:
            found = True
            yield item
    if not found:
        yield Invalid(Unreadable.EMPTY())


def memory_needed(raw: bytes) -> int:
    """About how many bytes the file's values would take once read: for junk, fifty times its size."""
    marks = raw.translate(_FIGURES_ALIKE, b"\0")
    return sum(marks.count(mark) * size for mark, size in _SIZES.items())


def is_list(raw: bytes) -> bool:
    """Whether the file opens with a square bracket, as a backup does."""
    return raw[:1000].decode(json.detect_encoding(raw), "replace").lstrip().startswith("[")


def _documents(text: str) -> Iterator[object | Invalid]:
    start = _skip(text, 0)
    # In JSON Lines a broken line spoils only itself; in a file of several lines to an input, all that follows.
    lines = text[start:].split("\n", 50)[:50]
    line_by_line = not lines[0].strip().endswith("[") and lines[0].strip() != "{" and any(map(_is_input, lines))
    while start < len(text):
        try:
            document, end = _read(text, start)
        except Invalid as refusal:
            document, end = refusal, text.find("\n", start) if line_by_line else -1
        yield document
        start = len(text) if end < 0 else _skip(text, end)


def _is_input(line: str) -> bool:
    bare = line.lstrip("\ufeff").rstrip()
    return bare.startswith("{") and bare.endswith("}") and any(key in bare.lower() for key in _INPUT_KEYS)


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _read(text: str, start: int) -> tuple[object, int]:
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        near = text[error.pos : error.pos + 20].split("\n")[0] or text[max(start, error.pos - 20) : error.pos].strip()
        cut_off = error.pos >= len(text) or error.msg.startswith("Unterminated")
        cause = Unreadable.CUT_OFF if cut_off else Unreadable.NOT_JSON
        cause = Unreadable.WRONG_QUOTES if near.startswith(tuple("'“”„«‘")) and not cut_off else cause
        cause = cause if re.search(r"[{\[]", text) else Unreadable.NO_JSON_AT_ALL
        raise Invalid(cause(line=error.lineno, column=error.colno, near=near)) from None
    except RecursionError:
        raise Invalid(Unreadable.TOO_DEEP(line=_line_at(text, start))) from None
    except (ValueError, ArithmeticError):  # beyond `int` and `Decimal`; anything smaller the schema refuses itself
        found = _HUGE_NUMBER.search(text, start)
        raise Invalid(Unreadable.HUGE_NUMBER(line=_line_at(text, found.start() if found else start))) from None


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
