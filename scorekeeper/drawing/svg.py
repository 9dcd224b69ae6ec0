"""Small pieces of SVG. Colours are attributes, which is all that the PDF reads; on a page, classes override them."""

import unicodedata
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

INK, FAINT, RULE = "#1b1f27", "#585d68", "#9a9ea8"
_COLOURS = {"ink": INK, "faint": FAINT, "rule": RULE}
_NARROW = dict.fromkeys(" .,:;'’ijlfI|!", 0.34) | dict.fromkeys("rt()-", 0.42)
_WIDE = dict.fromkeys("mwMWжмфшщюыЖМФШЩЮЫ…½¼¾⅓⅔@%", 1.0) | dict.fromkeys("−+→", 0.84)


class Point(NamedTuple):
    x: float
    y: float


def width(text: str, size: float, bold: bool = False) -> float:
    """About how wide `text` is in DejaVu Sans, never much too little."""
    return sum(map(_letter_width, text)) * size * (1.1 if bold else 1)


def _letter_width(letter: str) -> float:
    if known := _NARROW.get(letter) or _WIDE.get(letter):
        return known
    if letter > "\u2000" and unicodedata.east_asian_width(letter) in "WF":
        return 1.2
    return 0.78 if letter.isupper() else 0.64


def clipped(text: str, room: float, size: float, bold: bool = False) -> str:
    if width(text, size, bold) <= room:
        return text
    room -= width("…", size, bold)
    for end, letter in enumerate(text):
        room -= width(letter, size, bold)
        if room < 0:
            return text[: max(1, end)].rstrip() + "…"
    return text


def text(
    at: Point,
    words: str,
    size: float,
    colour: str = "ink",
    *,
    bold: bool = False,
    anchor: str = "middle",
    turn: int = 0,
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    turned = f' transform="rotate({turn} {at.x:.0f} {at.y:.0f})"' if turn else ""
    return (
        f'<text x="{at.x:.1f}" y="{at.y:.1f}" font-size="{size:.3g}" text-anchor="{anchor}" '
        f'class="{colour}" fill="{_COLOURS[colour]}"{weight}{turned}>{escape(words)}</text>'
    )


def lines(
    runs: Iterable[Iterable[Point]], thickness: float, colour: str = "ink", dashes: str = "", name: str = ""
) -> str:
    path = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in run) for run in runs)
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return (
        f'<path d="{path}" fill="none" class="{name or colour}" stroke="{_COLOURS[colour]}" '
        f'stroke-width="{thickness}" stroke-linejoin="round"{dashed}/>'
    )


def drawing(size: Point, name: str, description: str, parts: Iterable[str]) -> SafeString:
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size.x:g} {size.y:g}" class="drawing {name}" role="img" '
        f'aria-label="{escape(description)}" font-family="Pad, DejaVu Sans, sans-serif">{"".join(parts)}</svg>'
    )
