"""From the bytes of a workbook or of a text to rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Generator, Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from referee.reasons import Invalid, Refusal
from scorekeeper.spreadsheets.faults import LIMITS, MEGABYTE, Fault, Unusable

Cell = str | int | float | date  # an empty one is ""

ROWS_IN_A_STEP = 500
LONGEST_CELL = 2000  # characters; more than any name, figure or note that can be used
LAST_ROW, LAST_COLUMN = 2**20, 2**14  # of a spreadsheet
MOST_CELLS = 12_000_000  # empty ones too
MOST_SHEETS = 100
# What a workbook may unpack to. Its reader builds whole rows and all styles in memory, so elements count besides bytes.
MOST_UNPACKED = 32 * MEGABYTE
MOST_MARKS = 750_000  # elements and their attributes
MOST_MARKS_BESIDE_THE_CELLS = 150_000

_ZIP = b"PK\x03\x04"
_OTHER_FILES = {
    b"%PDF": "PDF",
    b"\xd0\xcf\x11\xe0": "XLS",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"{\\rtf": "RTF",
}
# As Excel in Russia and in the West, LibreOffice and Google Sheets save text.
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# A comma is the least sure of them, since it also stands in 73,33.
_SEPARATORS = {"\t": 3, ";": 2, ",": 1}


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    """One sheet, without its empty rows."""

    name: str
    rows: Sequence[Row]
    separator: str = ""


def read_grids(raw: bytes) -> Generator[None, None, list[Grid]]:
    """Yields between short steps. Raises a `Refusal`."""
    if len(raw) > LIMITS["mb"] * MEGABYTE:
        raise Invalid(Unusable.TOO_LARGE(**LIMITS))
    for start, kind in _OTHER_FILES.items():
        if raw.startswith(start):
            raise Invalid(Unusable.OTHER_FILE(kind=kind))
    grids = yield from (_workbook(raw) if raw.startswith(_ZIP) else _text(raw))
    if not (grids := [grid for grid in grids if grid.rows]):
        raise Invalid(Unusable.EMPTY())
    return grids


class _Budget:
    """For all the sheets of one file."""

    def __init__(self) -> None:
        self.rows = self.cells = 0

    def take(self, found: Iterable[Sequence[object]]) -> Generator[None, None, list[Row]]:
        rows = []
        for number, values in enumerate(found, 1):
            self.cells += len(values) + 1
            filled = len(values) - values.count(None) - values.count("")
            if filled > LIMITS["columns"]:
                raise Invalid(Unusable.TOO_LARGE(**LIMITS))
            cells = list(map(_cell, values)) if filled else []
            while cells and cells[-1] == "":
                cells.pop()
            if cells:
                self.rows += 1
                rows.append(Row(number, tuple(cells)))
            too_many = self.rows > LIMITS["rows"] or len(cells) > LIMITS["columns"]
            if too_many or self.cells > MOST_CELLS or number > LAST_ROW:
                raise Invalid(Unusable.TOO_LARGE(**LIMITS))
            if number % ROWS_IN_A_STEP == 0:
                yield
        return rows


def _cell(value: object) -> Cell:
    if value is None:
        return ""
    if isinstance(value, int | float | date) and not isinstance(value, bool):
        return value
    return str(value)[:LONGEST_CELL].strip(" \t\r\n\0\xa0\u200b\ufeff")


def _decode(raw: bytes) -> str:
    import chardet

    # Among thousands of figures a few names are too little to go by, so only the words in doubt are shown to it.
    words = dict.fromkeys(word[0] for word in re.finditer(rb"[A-Za-z\x80-\xff]+", raw) if not word[0].isascii())
    is_wide = b"\0" in raw[:8] or raw.startswith((b"\xff\xfe", b"\xfe\xff"))
    sample = raw if is_wide else b" ".join(words)
    possible = _UNICODE + _code_pages(sample, from_a_mac=b"\n" not in raw)
    encoding = chardet.detect(sample, include_encodings=possible)["encoding"] if sample else "utf-8"
    try:
        return raw.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Invalid(Unusable.NOT_TEXT()) from None


def _code_pages(words: bytes, from_a_mac: bool) -> list[str]:
    """Russian has whole words outside ASCII, and a Western name only an accent: José is not Josй."""
    cyrillic, western = ["cp1251", "cp866"], ["cp1252"]
    if from_a_mac:
        cyrillic, western = [*cyrillic, "mac-cyrillic"], [*western, "mac-roman"]
    has_russian = any(len({*word}) > 2 and min(word) >= 0x80 for word in words.split())
    has_accents = re.search(rb"[A-Za-z]{2}[\xc0-\xff]|[\xc0-\xff][A-Za-z]{2}|[A-Za-z][\x80-\xff][A-Za-z]", words)
    if has_russian == bool(has_accents):
        return cyrillic + western
    return cyrillic if has_russian else western


def _split(text: str, separator: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            # A quote that is never closed swallows all the rows below it.
            if (
                row
                and row[-1].count("\n") > 1
                and row[-1].count(separator) > row[-1].count("\n")
                and text.count('"') % 2
            ):
                raise Invalid(Fault(number, Unusable.BROKEN_QUOTES()).reason)
            yield row
    except csv.Error:
        raise Invalid(Fault(number + 1, Unusable.BROKEN_QUOTES()).reason) from None


def _text(raw: bytes) -> Generator[None, None, list[Grid]]:
    text = _decode(raw)
    if text.lstrip("\ufeff \r\n").startswith(("{", "[{", "[\n", "<")):
        raise Invalid(Unusable.OTHER_FILE(kind="XML" if text.lstrip("\ufeff \r\n")[0] == "<" else "JSON"))

    def weight(separator: str) -> int:
        rows = csv.reader(io.StringIO(text[:20_000], newline=None), delimiter=separator, skipinitialspace=True)
        return _SEPARATORS[separator] * sum(len(row) - 1 for row in rows if row)

    separator = max(_SEPARATORS, key=weight)
    rows = yield from _Budget().take(_split(text.removeprefix("\ufeff"), separator))
    return [Grid("", rows, separator)]


def _check_unpacked(raw: bytes) -> None:
    """`zipfile` never unpacks more than a member says it has."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        members = archive.infolist()
        if len(members) > 20 * MOST_SHEETS or sum(member.file_size for member in members) > MOST_UNPACKED:
            raise Invalid(Unusable.UNPACKS_TOO_LARGE())
        marks = {True: 0, False: 0}
        for member in members:
            has_cells = "worksheets/" in member.filename or member.filename.endswith("sharedStrings.xml")
            with archive.open(member) as content:
                while chunk := content.read(MEGABYTE):
                    marks[has_cells] += chunk.count(b"<") - chunk.count(b"</") + chunk.count(b"=")
                    if chunk.count(b"<c") > LAST_COLUMN and b"row" not in chunk and has_cells:
                        raise Invalid(Unusable.TOO_LARGE(**LIMITS))
        if marks[True] > MOST_MARKS or marks[False] > MOST_MARKS_BESIDE_THE_CELLS:
            raise Invalid(Unusable.UNPACKS_TOO_LARGE())


def _workbook(raw: bytes) -> Generator[None, None, list[Grid]]:
    import openpyxl

    grids, budget = [], _Budget()
    try:
        _check_unpacked(raw)
        yield
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which say nothing of the cells
            workbook = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
        for sheet in islice(workbook.worksheets, MOST_SHEETS):
            sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
            grids.append(Grid(sheet.title, (yield from budget.take(sheet.values))))
    except Refusal:
        raise
    except Exception:  # the library has no error of its own for a damaged workbook
        raise Invalid(Unusable.NOT_A_WORKBOOK()) from None
    return grids


def is_a_sheet(raw: bytes) -> bool:
    """For a file that was given where JSON is expected: a workbook, or lines of cells with no brackets."""
    if raw.startswith(_ZIP):
        return b"xl/workbook" in raw
    start = raw[:2000].replace(b"\0", b"")
    rows = sum(bool(re.search(rb"\d[,;\t]|[,;\t]\W{0,4}\d", line)) for line in start.splitlines()[1:])
    return rows > 0 and not re.search(rb"[{<]", start) and not start.startswith(tuple(_OTHER_FILES))
