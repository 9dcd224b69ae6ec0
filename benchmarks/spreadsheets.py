"""What a spreadsheet costs: `.venv/bin/python -m benchmarks.spreadsheets`. Exits with 1 if a target is missed."""

import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import openpyxl

from scorekeeper.spreadsheets.grids import MOST_MARKS
from scorekeeper.spreadsheets.reading import Choices, read_sheet

NAMES = ["Anna", "Boris", "Vera", "Gleb", "Dina", "Egor"]
Game = tuple[date, dict[str, int]]


class Cost(NamedTuple):
    seconds: float  # of the processor, which other work on the machine changes least
    megabytes: float


def games(count: int) -> Iterator[Game]:
    dice = random.Random(count)
    for number in range(count):
        figures = [dice.randint(-300, 300) for _ in range(3)]
        totals = dict(zip(dice.sample(NAMES, 4), [*figures, -sum(figures)], strict=True))
        yield date(2000, 1, 1) + timedelta(number // 2), totals


def as_csv(count: int) -> bytes:
    rows = ([f"{day:%d.%m.%Y}", *(str(totals.get(name, "")) for name in NAMES)] for day, totals in games(count))
    return "\n".join(map(";".join, [["Date", *NAMES], *rows])).encode()


def as_workbook(count: int) -> bytes:
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["Date", *NAMES])
    for day, totals in games(count):
        sheet.append([day, *map(totals.get, NAMES)])
    book.save(content)
    return content.getvalue()


def as_json(count: int) -> bytes:
    records = [
        {
            "game": "preference",
            "date": str(day),
            "players": [*totals],
            "entries": [{"type": "result", "totals": totals}],
        }
        for day, totals in games(count)
    ]
    return json.dumps({"company": "Fridays", "members": NAMES, "games": records}).encode()


def swollen(piece: bytes, times: int) -> bytes:
    """A workbook whose one row has this piece so many thousand times, and then a figure."""
    content, sheet = io.BytesIO(), "xl/worksheets/sheet1.xml"
    with (
        zipfile.ZipFile(io.BytesIO(as_workbook(1))) as source,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as to,
    ):
        for name in set(source.namelist()) - {sheet}:
            to.writestr(name, source.read(name))
        start, end = source.read(sheet).split(b"</row>", 1)
        with to.open(sheet, "w") as member:
            member.write(start)
            for _ in range(times):
                member.write(piece * 1000)
            member.write(b"<c><v>1</v></c></row>" + end)
    return content.getvalue()


def reading(raw: bytes) -> Cost:
    def once() -> float:
        began = time.process_time()
        list(read_sheet(raw, Choices("preference")))
        return time.process_time() - began

    seconds = min(once() for _ in range(3))
    tracemalloc.start()
    once()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(seconds, peak / 2**20)


def command(name: str, raw: bytes, *options: str, status: int = 0) -> Cost:
    """In a process of its own, with a new database."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(raw)
        words = [sys.executable, "-m", "scorekeeper", name, f"{folder}/file", "--json", *options]
        environment = os.environ | {"SCOREKEEPER_DATA": folder, "DATABASE_URL": ""}
        process = subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL)
        _pid, ended, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ended)
    if process.returncode != status:
        raise SystemExit(f"{name} ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def figures() -> Iterator[tuple[str, float, float | None]]:
    """Each with the most that it may be."""
    flag = ("--game", "preference")
    hostile = {
        "500 MB of spaces in a workbook": swollen(b" " * 1000, 500),
        "one endless row": swollen(b"<c/>", MOST_MARKS // 1000 - 1),
        "the same, made to pass the first check": swollen(b"<c/>row", MOST_MARKS // 1000 - 1),
        "5 MB of the shortest rows": b"A,B\n" + b"1,1\n" * 1_300_000,
    }
    for label, raw in hostile.items():
        cost = command("score", raw, *flag, status=1)
        yield f"refusing {label}, seconds", cost.seconds, None
        yield f"refusing {label}, MB", cost.megabytes, 400

    turns = [(command("import", as_csv(500), *flag), command("import", as_json(500))) for _ in range(3)]
    sheet, records = (min(own) for own in zip(*turns, strict=True))
    yield "importing 500 results, CSV ÷ JSON", sheet.seconds / records.seconds, 1
    large = command("import", as_csv(5000), *flag)
    yield "importing 5,000 ÷ 500 results, time", large.seconds / sheet.seconds, 12
    yield "importing 5,000 ÷ 500 results, memory", large.megabytes / sheet.megabytes, 12
    yield "importing 5,000 results, seconds", large.seconds, None

    makers: dict[str, Callable[[int], bytes]] = {"CSV": as_csv, "xlsx": as_workbook}
    for label, make in makers.items():
        few, many = reading(make(500)), reading(make(5000))
        yield f"reading 5,000 ÷ 500 rows of {label}, time", many.seconds / few.seconds, 12
        yield f"reading 5,000 ÷ 500 rows of {label}, memory", many.megabytes / few.megabytes, 12
        yield f"reading 5,000 rows of {label}, seconds", many.seconds, None


def main() -> int:
    missed = False
    for label, figure, most in figures():
        over = most is not None and figure > most
        print(
            f"{label}: {figure:.2f}" + (f" (at most {most})" if most else "") + (" MISSED" if over else ""), flush=True
        )
        missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
