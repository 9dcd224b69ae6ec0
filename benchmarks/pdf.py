"""Time the PDF of a 200-deal game against WeasyPrint's time for a bare table with as many rows.

Run as `python -m benchmarks.pdf`. The exit status is 1 if the PDF takes more than twice as long.

A row is a deal. The bare table has 200 rows of five one-line cells (number, dealer, declarer, bid, tricks), no style
sheet and the default font. The PDF's time covers everything from the record on: scoring, wording, drawing and layout.
"""

import argparse
import gc
import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

import django

from referee import read_record, replay
from referee.preference.table import PreferenceTable
from referee.record import Record, read_entry

DEALS = 200
MOST_RATIO = 2
NAMES = ("Anna", "Boris", "Vera", "Gleb")


def long_game(players: Sequence[str], deals: int, **rules: object) -> dict[str, Any]:
    """A record of Preference with an evening's mix of deals, the same on every run."""
    dice = random.Random(0)
    data: dict[str, Any] = {"game": "preference", "players": list(players), "rules": rules, "entries": []}
    table = read_record(data).opening()
    for _deal in range(deals):
        assert isinstance(table, PreferenceTable)
        data["entries"].append(_random_deal(table, dice))
        table = table.write(read_entry("preference", data["entries"][-1])).table
    return data


def _random_deal(table: PreferenceTable, dice: random.Random) -> dict[str, Any]:
    hands, luck = table.hands, dice.random()
    if luck < 0.25:
        takers = dice.choices(hands.players, k=10)
        return {"type": "all-pass", "tricks": {player: takers.count(player) for player in hands.players}}
    declarer = dice.choice(hands.players)
    if luck < 0.3:
        return {"type": "misere", "declarer": declarer, "tricks": dice.choice((0, 0, 1, 2))}
    level = max(table.lowest_level, dice.choice((6, 6, 6, 7, 7, 8)))
    defenders = hands.defenders(declarer)
    whisters = dice.sample(defenders, dice.randint(1, len(defenders)))
    tricks = {declarer: level + dice.choice((-1, 0, 0, 0, 1))}
    if len(whisters) == 2:
        tricks[whisters[0]] = dice.randint(0, 10 - tricks[declarer])
    return {
        "type": "contract",
        "declarer": declarer,
        "bid": f"{level}{dice.choice(('S', 'C', 'D', 'H', 'NT'))}",
        "defence": {player: "whist" if player in whisters else "pass" for player in defenders},
        "tricks": tricks,
    }


def bare_table(record: Record) -> str:
    rows = []
    for number, line in enumerate(replay(record).lines, 1):
        entry = line.entry.data()
        tricks = entry["tricks"] if isinstance(entry["tricks"], int) else max(entry["tricks"].values())
        cells = (number, line.dealer, entry.get("declarer", "-"), entry.get("bid", entry["type"]), tricks)
        rows.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
    return f"<table>{''.join(rows)}</table>"


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(players: int, runs: int) -> float:
    import weasyprint

    from scorekeeper.exports.pdf import make_pdf
    from scorekeeper.exports.printouts import record_printout

    record = read_record(long_game(NAMES[:players], DEALS, pool=250, stake="0.5"))
    table = bare_table(record)
    # The app keeps its fonts between PDFs, so the table does too.
    fonts = weasyprint.text.fonts.FontConfiguration()
    works = (
        lambda: make_pdf(record_printout(record)),
        lambda: weasyprint.HTML(string=table).write_pdf(font_config=fonts),
    )
    # The two take turns, so that a busy machine slows both alike. The first turn only warms them up.
    turns = [[seconds(work) for work in works] for _run in range(runs + 1)][1:]
    ours, bare = map(median, zip(*turns, strict=True))
    ratio = median(one / other for one, other in turns)
    print(f"{players} players, {DEALS} deals: PDF {ours:.2f} s, bare table {bare:.2f} s, ratio {ratio:.2f}")
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each")
    runs = max(1, parser.parse_args().runs)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
    os.environ.setdefault("SCOREKEEPER_SECRET_KEY", "unused")
    django.setup()
    return 0 if max(compare(players, runs) for players in (3, 4)) <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
