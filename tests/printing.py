"""Awkward games, and reading a PDF back."""

import io

from pypdf import PdfReader

from tests.records import NAMES, adjustment, record

# Forty characters each, some of them in the widest letters and with nowhere to break.
LONG_NAMES = [
    "Александра Константиновна Преображенская",
    "Wolfgang Maximilian von Hohenzollern III",
    "ЖЩЮШ" * 10,
    "WM" * 20,
    "Bartholomew Fitzgerald-Montgomery Junior",
    "Всеволод Вячеславович Крестовоздвиженски",
]


def large_figures(players):
    names = NAMES[:players]

    def each(amount):
        whists = {name: {other: amount for other in names if other != name} for name in names}
        return adjustment(mountain=dict.fromkeys(names, amount), whists=whists)

    pools = adjustment(pool=dict.fromkeys(names, 998))
    return record(pools, each(23456), each("0.5"), players=players, pool=1000, stake="0.25", currency="руб.")


def pages(content):
    """The text of each page, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def paper_size(content):
    box = PdfReader(io.BytesIO(content)).pages[0].mediabox
    return {(595, 842): "a4", (612, 792): "letter"}[round(box.width), round(box.height)]


def without_pango(folder):
    """An environment in which importing WeasyPrint fails as it does where Pango is missing."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "weasyprint.py").write_text("print('See the manual.')\nraise OSError('cannot load library libpango')\n")
    return {"PYTHONPATH": str(folder)}


def with_a_held_press(folder):
    """An environment in which no PDF is laid out until `folder` has a file named go."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "weasyprint.py").write_text(f"""import os, sys, time
while not os.path.exists({str(folder / "go")!r}):
    time.sleep(0.05)
sys.path.remove({str(folder)!r})
del sys.modules["weasyprint"]
import weasyprint
""")
    return {"PYTHONPATH": str(folder)}
