"""Reading JSON and JSON Lines as people really save them. The web import and every command come through here."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from enum import auto
from typing import Any

from referee.reasons import Code, Format, Invalid

LONGEST_NUMBER = 40  # characters


class Unreadable(Code):
    EMPTY = auto()
    ENCODING = auto()
    NOT_JSON = auto()
    TOO_DEEP = auto()
    HUGE_NUMBER = auto()


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise Invalid(Unreadable.ENCODING(line=raw.count(b"\n", 0, error.start) + 1)) from None
    return re.sub(r"\r\n?", "\n", text)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Invalid(Format.KEY_TWICE(name=key))
        found[key] = value
    return found


def _checked(number: str) -> str:
    if len(number) > LONGEST_NUMBER or re.search(r"[eE][+-]?0*\d{4}", number):
        raise Invalid(Unreadable.HUGE_NUMBER(value=number))
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=lambda number: int(_checked(number)),
    parse_float=lambda number: Decimal(_checked(number)),
)
# Files that were joined together bring their byte order marks along.
_GAP = re.compile(r"[\s\ufeff\x1a]*")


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


def _documents(text: str) -> Iterator[object | Invalid]:
    start = _skip(text, 0)
    # In JSON Lines a broken line spoils only itself; in a file of several lines to an input, all that follows.
    line_by_line = text.find("\n", start) >= 0 and any(map(_is_input, text.split("\n", 50)[:50]))
    while start < len(text):
        try:
            document, end = _read(text, start)
        except Invalid as refusal:
            document, end = refusal, text.find("\n", start) if line_by_line else -1
        yield document
        start = len(text) if end < 0 else _skip(text, end)


def _is_input(line: str) -> bool:
    bare = line.lstrip("\ufeff").rstrip()
    return bare.startswith("{") and bare.endswith("}") and any(key in bare.lower() for key in ('"players"', '"hands"'))


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _read(text: str, start: int) -> tuple[object, int]:
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        near = text[error.pos : error.pos + 20].split("\n")[0] or text[max(start, error.pos - 20) : error.pos].strip()
        raise Invalid(Unreadable.NOT_JSON(line=error.lineno, column=error.colno, near=near)) from None
    except RecursionError:
        raise Invalid(Unreadable.TOO_DEEP()) from None
