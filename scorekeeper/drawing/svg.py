"""Small pieces of SVG. Colours are attributes, which is all that the PDF reads; on a page, classes override them."""

import json
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from scorekeeper.hosting.paths import PACKAGE

INK, FAINT, RULE = "#1b1f27", "#585d68", "#9a9ea8"
# The players' own colours, as in base.css. None is the green of a gain or the red of a loss.
SEATS = ("#1d5fad", "#a35200", "#7340b8", "#006f7d", "#ad2880", "#5f6400")
_COLOURS = {"ink": INK, "faint": FAINT, "rule": RULE, "paper": "#fff"}
_COLOURS |= {f"seat-{order}": colour for order, colour in enumerate(SEATS)}


class Point(NamedTuple):
    x: float
    y: float


@lru_cache(maxsize=8192)
def _ems(text: str, bold: bool) -> float:
    known = _letter_widths(bold)
    return sum(known[letter] if letter in known else _guessed_width(letter) for letter in text)


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    """In ems. scripts/subset_font.py measures them, so that a phone needs no library for fonts."""
    fonts: dict[str, dict[str, float]] = json.loads((PACKAGE / "drawing" / "letter_widths.json").read_bytes())
    return fonts["pad-bold" if bold else "pad"]


def _guessed_width(letter: str) -> float:
    """For a letter that some font of the system has to draw."""
    if unicodedata.combining(letter) or unicodedata.category(letter) == "Cf":
        return 0
    if unicodedata.bidirectional(letter) in ("R", "AL"):
        return 0.6
    return 1.25 if unicodedata.east_asian_width(letter) in ("W", "F") else 0.85


def width(text: str, size: float, bold: bool = False) -> float:
    """How wide `text` is in the bundled font."""
    return _ems(text, bold) * size


def fitted(text: str, room: float, size: float, smallest: float, bold: bool = False) -> tuple[str, float]:
    """The text and its size: made smaller to fit, and cut short only when that is not enough."""
    size = max(smallest, min(size, 0.99 * room / (width(text, 1, bold) or 1)))
    return clipped(text, room, size, bold), size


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


def lines(runs: Iterable[Iterable[Point]], thickness: float, colour: str = "ink", dashes: str = "") -> str:
    path = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in run) for run in runs)
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return (
        f'<path d="{path}" fill="none" class="{colour}" stroke="{_COLOURS[colour]}" '
        f'stroke-width="{thickness}" stroke-linejoin="round"{dashed}/>'
    )


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in corners)


def drawing(size: Point, name: str, description: str, parts: Iterable[str]) -> SafeString:
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size.x:g} {size.y:g}" class="drawing {name}" '
        f'role="img" aria-label="{escape(description)}" font-family="Pad, sans-serif">'
        f"{''.join(parts)}</svg>"
    )
