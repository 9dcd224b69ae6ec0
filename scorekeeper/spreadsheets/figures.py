"""A cell as a number."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from referee.numbers import read_decimal, tidy_number
from referee.reasons import Format, Invalid
from scorekeeper.spreadsheets.grids import Cell

# A workbook keeps a third to 15 decimals, and a text to however many were shown.
DECIMALS = 6

_FIGURE = re.compile(r"\(?[-+−–—]? ?(?=[.,]?\d)[\d\s.,'’]+(e[-+]?\d+)?[-−)]?", re.IGNORECASE)
_DASH = re.compile(r"[-−–—‒]*")
_BELOW_ZERO = re.compile(r"\(([\d .,]+)\)|([\d .,]+)-")
_EXPONENT = re.compile(r"[-+]?\d+([.,]\d+)?[eE][-+]?\d\d?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_DECIMALS = re.compile(r"[-+]?[\d ]*([.,])\d+")


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_DASH.fullmatch(cell))


def looks_like_a_figure(cell: Cell) -> bool:
    return bool(_FIGURE.fullmatch(cell)) if isinstance(cell, str) else isinstance(cell, int | float)


def _tidy(text: str) -> str:
    text = tidy_number(unicodedata.normalize("NFKC", text))
    return f"-{found[1] or found[2]}" if (found := _BELOW_ZERO.fullmatch(text)) else text


class Figures:
    """Reads the figures of one sheet. Whether 1,250 is above a thousand is decided by all the others."""

    def __init__(self, cells: Iterable[Cell], separator: str) -> None:
        signs, doubtful, count = Counter[str](), 0, 0
        for text in (_tidy(cell) for cell in cells if isinstance(cell, str) and cell):
            count += 1
            if _THOUSANDS_OR_DECIMALS.fullmatch(text):
                doubtful += 1
            elif found := _DECIMALS.fullmatch(text):
                signs[found[1]] += 1
        self._decimal_sign = ""
        if signs:
            self._decimal_sign = signs.most_common(1)[0][0]
        elif separator == ";":
            self._decimal_sign = ","
        elif separator == "," or 2 * doubtful <= count:
            self._decimal_sign = "."

    def read(self, cell: Cell) -> Decimal:
        """Raises a `Refusal`."""
        value: object = cell
        if isinstance(cell, str):
            value = text = _tidy(cell)
            if _EXPONENT.fullmatch(text):
                value = float(text.replace(",", "."))
            elif (found := _THOUSANDS_OR_DECIMALS.fullmatch(text)) and self._decimal_sign:
                value = text.replace(found[1], "." if found[1] == self._decimal_sign else "")
        elif not isinstance(cell, int | float):
            raise Invalid(Format.NOT_A_NUMBER(value=cell))
        number = read_decimal(round(value, DECIMALS) if isinstance(value, float) else value)
        return round(number, DECIMALS) if -int(number.as_tuple().exponent) > DECIMALS else number
