"""From bytes to cells: encodings, workbooks, and files that cannot be read."""

import io
import zipfile
from datetime import date, datetime

import pytest

from referee.reasons import Refusal
from scorekeeper.spreadsheets.faults import Unusable
from tests.spreadsheets.reading import read, results, workbook


def refusal(raw):
    with pytest.raises(Refusal) as raised:
        read(raw)
    return raised.value.reason.code


RUSSIAN = """Пятницы, 2019;;;;;;;
;;;
№;Дата игры;Пуля;Игорь;Лёва;Вера;Сумма;Примечание
1;14.03.2019;20;+120;−45;-75;0;на даче

2;;30;1 250,5;-1 250,5;—;0;
3;3 апр. 2019 г.;20;0;73,25;-73,25;0;итого три часа
;Итого;;1370,5;-1222,25;-148,25;;
"""


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
def test_a_wide_sheet_from_a_russian_excel(encoding):
    raw = (RUSSIAN.replace("−", "-") if encoding == "cp1251" else RUSSIAN).encode(encoding)
    assert results(raw) == [
        {"Игорь": 120, "Лёва": -45, "Вера": -75},
        {"Игорь": 1250.5, "Лёва": -1250.5},
        {"Игорь": 0, "Лёва": 73.25, "Вера": -73.25},
    ]
    games = read(raw).games
    assert [one.record.day for one in games] == [date(2019, 3, 14), date(2019, 3, 14), date(2019, 4, 3)]
    assert games[0].record.entries[0].note == "на даче"


def test_an_american_excel_has_its_own_accents_thousands_and_losses():
    raw = 'Date,Renée,Chandra,Winner\r\n3/14/19,"1,250","(1,250)",Renée\r\n'.encode("cp1252")
    assert results(raw) == [{"Renée": 1250, "Chandra": -1250}]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "José Zoë"),
        ("cp1252", "Núñez Ann"),
        ("cp1251", "Яша Bob"),
        ("cp866", "Оля Юра"),
        ("cp1252", "Zoë Åsa"),
        ("cp1252", "Søren Noël"),
        ("cp1251", "Ян Bob"),
        ("mac-cyrillic", "Анна Борис"),
        ("mac-roman", "Renée Müller"),
    ],
)
def test_two_short_names_tell_the_encoding(encoding, names):
    (one, other), end = names.split(), "\r" if encoding.startswith("mac") else "\r\n"
    assert results(f"Date,{one},{other}{end}3/14/19,5,-5{end}".encode(encoding)) == [{one: 5, other: -5}]


def test_a_rule_of_dashes_is_no_russian_word():
    raw = "Date;José;Zoë;Note\r\n14.03.2019;5;-5;———\r\n".encode("cp1252")
    assert results(raw) == [{"José": 5, "Zoë": -5}]


def test_a_workbook_is_read_from_the_sheet_with_the_figures():
    rows = [["Date", "A", "B", "C"], [datetime(2019, 4, 3, 23, 30), 100 / 3, 100 / 3, -200 / 3]]
    reading = read(workbook(Notes=[["Who", "What"], ["Anna", "cake"]], Games=rows))
    [game] = reading.games
    assert (reading.sheet, game.record.day) == ("Games", date(2019, 4, 3))
    assert game.record.id == read("Date,C,a,B\n3.4.2019,-66.67,33.33,33.33").games[0].record.id


def with_member(name, content):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Games=[["A", "B"], [1, -1]]))) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for member in source.namelist():
            target.writestr(member, content if member == name else source.read(member))
    return packed.getvalue()


SHEET = "xl/worksheets/sheet1.xml"
CELLS = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>%s</sheetData></worksheet>'
)


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"", Unusable.EMPTY),
        (lambda: b"%PDF-1.7", Unusable.OTHER_FILE),
        (lambda: b'{"game": "hearts"}', Unusable.OTHER_FILE),
        (lambda: workbook(Games=[[1]])[:-40], Unusable.NOT_A_WORKBOOK),
        (lambda: b'A,B\n1,"-1\n2,-2,\n3,-3,\n4,-4,\n', Unusable.IN_ROW),
        (lambda: b"A,B\n" + b"1,-1\n" * 20_001, Unusable.TOO_LARGE),
        (lambda: b"A," * 600, Unusable.TOO_LARGE),
        (lambda: with_member(SHEET, b" " * 40_000_000), Unusable.UNPACKS_TOO_LARGE),
        (lambda: with_member(SHEET, b"<c/>" * 20_000), Unusable.TOO_LARGE),
        (lambda: with_member(SHEET, b"<row/>" * 1_000_000), Unusable.UNPACKS_TOO_LARGE),
        (lambda: with_member(SHEET, '<!DOCTYPE a [<!ENTITY b "c">]>' + CELLS % ""), Unusable.NOT_A_WORKBOOK),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(make, code):
    assert refusal(make()) is code
