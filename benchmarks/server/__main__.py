"""Measure the server against its speed targets. The exit status is 1 if one of them fails."""

import argparse
import sys

from benchmarks.server import company, merging, targets, tournament
from benchmarks.server.club import open_club
from benchmarks.server.load import load

PARTS = {
    "poll": targets.poll,
    "save": targets.save,
    "growth": targets.growth,
    "first-load": targets.first_load,
    "company": company.pages,
    "merge": merging.backups,
    "load": load,
    "board": tournament.board,
    "room": tournament.room,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.server", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--processes", type=int, choices=range(1, 9), default=2, help="servers that share the load")
    arguments, failed = parser.parse_args(), False
    for part in arguments.only:
        with open_club(arguments.processes if part in ("load", "room") else 1) as club:
            for figure in PARTS[part](club):
                verdict = "" if figure.most is None else f"{'ok' if figure.holds else 'FAILS'}: at most {figure.most:g}"
                print(f"{figure.name:<40}{round(figure.value, 2):>8g}  {verdict:<20}{figure.detail}", flush=True)
                failed |= not figure.holds
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
