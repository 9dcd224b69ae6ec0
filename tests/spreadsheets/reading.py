"""Reading a sheet that a test has written."""

import io

import openpyxl

from scorekeeper.jobs.job import run_to_end
from scorekeeper.spreadsheets.reading import Choices, read_sheet
from scorekeeper.wording import say


def read(text, game="preference", **choices):
    return run_to_end(read_sheet(text if isinstance(text, bytes) else text.encode(), Choices(game, **choices)))


def results(text, game="preference", **choices):
    reading = read(text, game, **choices)
    reading.check()
    return [{share.player: float(share.result) for share in one.result.shares} for one in reading.games]


def faults(text, game="preference"):
    return [say(fault.reason) for fault in read(text, game).faults]


def workbook(**sheets):
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()
