"""The app on a phone against a server on loopback, in one Chromium.

Run as `python -m benchmarks.phone`. The exit status is 1 if a target is missed.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest import mock

import django
from playwright.sync_api import Page, sync_playwright

from benchmarks.phone import browser
from benchmarks.phone.host import Host
from benchmarks.server.club import evening, open_club
from benchmarks.solver import random_deals


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    against: float = 0  # what it is divided by
    most: float = 0  # the target, if it has one

    @property
    def judged(self) -> float:
        return self.value / self.against if self.against else self.value

    def __str__(self) -> str:
        ratio = f" ÷ {self.against:.1f} {self.unit} = {self.judged:.2f}" if self.against else ""
        verdict = f"  (at most {self.most:g}: {'MISSED' if self.judged > self.most else 'met'})" if self.most else ""
        return f"{self.what}: {self.value:.{1 if self.unit == 'ms' else 2}f} {self.unit}{ratio}{verdict}"


@dataclass(frozen=True)
class Bench:
    page: Page
    host: Host
    bare: Host
    on_phone: str  # the same game of 100 deals in both homes
    on_server: str
    rounds: int
    folder: Path


def screens(bench: Bench) -> Iterator[Figure]:
    bench.page.goto(bench.on_phone)
    bench.page.wait_for_timeout(2000)
    pairs = [
        [browser.opened_cold(bench.page, game) for game in (bench.on_phone, bench.on_server)]
        for _round in range(2 * bench.rounds)
    ]
    phone, server = map(median, zip(*pairs, strict=True))
    yield Figure("a sheet seen before, Python cold ÷ from the server", phone, "ms", server, 1.5)


def start(bench: Bench) -> Iterator[Figure]:
    times = []
    with bench.bare.serving():
        browser.bare_pyodide(bench.page, bench.bare.url)  # fills the browser's cache
        for number in range(bench.rounds):
            # A new address, so that no kept screen can stand in for Python.
            sheet = browser.drawn_cold(bench.page, f"{bench.on_phone}?cold={number}")
            times.append((sheet, browser.bare_pyodide(bench.page, bench.bare.url)))
    ours, bare = map(median, zip(*times, strict=True))
    yield Figure("cold Python to a drawn sheet ÷ bare Pyodide", ours, "ms", bare, 2.5)


def save(bench: Bench) -> Iterator[Figure]:
    times: dict[str, list[tuple[float, float]]] = {bench.on_phone: [], bench.on_server: []}
    for _turn in range(2):
        for game, found in times.items():
            bench.page.goto(game)
            for number in range(bench.rounds + 1):
                browser.fill_in(bench.page)
                both = browser.saved(bench.page)
                found += [both] if number else []  # the first warms it
    phone, server = ([median(column) for column in zip(*found, strict=True)] for found in times.values())
    yield Figure("a save at 100 deals, painted ÷ on the server", phone[0], "ms", server[0], 2)
    yield Figure("the same, confirmed", phone[1], "ms", server[1])
    bench.page.goto(bench.on_phone)
    state = bench.page.evaluate("async (url) => (await fetch(url)).json()", f"{bench.host.url}phone/state.json")
    yield Figure("Python's memory", state["memory"] / 1e6, "MB")


def solve(bench: Bench) -> Iterator[Figure]:
    from benchmarks.claims import addresses

    positions = random_deals(60)
    asked, times = list(islice(addresses(positions), len(positions))), []
    for game in (bench.on_phone, bench.on_server):
        bench.page.goto(game)
        times.append(browser.verdicts(bench.page, [game + address.lstrip("/") for address in asked]))
    phone, server = times
    yield Figure("a verdict, the median of 60 deals ÷ from the server", median(phone), "ms", median(server))
    slowest = phone.index(max(phone))
    yield Figure("the slowest of them", phone[slowest], "ms", server[slowest])

    bench.page.goto(bench.on_phone)
    hard = islice(addresses([positions[slowest]]), 1, None)  # the first is remembered
    idle, loaded = [], []
    with bench.page.context.new_page() as thinking:
        for _round in range(bench.rounds):
            bench.page.bring_to_front()
            browser.fill_in(bench.page)
            idle.append(browser.saved(bench.page)[1])
            browser.fill_in(bench.page)
            thinking.goto(bench.host.url + next(hard).lstrip("/"))
            if not thinking.locator("#job").count():
                raise SystemExit("No deal was hard enough on this machine.")
            bench.page.bring_to_front()
            loaded.append(browser.saved(bench.page)[1])
            thinking.locator("#verdict").wait_for()
    yield Figure("a save confirmed during a hard solve ÷ without one", median(loaded), "ms", median(idle))


def review(bench: Bench) -> Iterator[Figure]:
    """As a player sees it, with the progress: until the first odds, and until the last."""
    from benchmarks.analysis import address

    times = [
        [_looked_back(bench, game, address(seed)) for seed in range(bench.rounds)]
        for game in (bench.on_phone, bench.on_server)
    ]
    for at, what in enumerate(("a review's first odds ÷ from the server", "all 400 layouts")):
        phone, server = (median(both[at] for both in home) for home in times)
        yield Figure(what, phone, "ms", server)


def _looked_back(bench: Bench, game: str, address: str) -> tuple[float, float]:
    bench.page.goto(game)
    began, times = time.monotonic(), []
    bench.page.goto(game + address.lstrip("/"))
    for shown in (".chance", ".headline"):
        bench.page.locator(shown).first.wait_for(timeout=600_000)
        times.append(1000 * (time.monotonic() - began))
    return times[0], times[1]


def update(bench: Bench) -> Iterator[Figure]:
    """Every file of our own is taken as changed."""
    from scorekeeper.phone.builder import archives, site

    sources = archives.our_sources() | {"scorekeeper/changed.py": b""}
    with mock.patch.object(archives, "our_sources", return_value=sources):
        site.build(bench.folder / "newer")
    bench.page.goto(bench.host.url)
    bench.page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        for (const kept of await cache.keys()) if (/static|scripts-/.test(kept.url)) await cache.delete(kept);
    }""")
    bench.page.context.new_cdp_session(bench.page).send("Network.clearBrowserCache")
    with bench.host.serving(bench.folder / "newer"):
        bench.page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
        bench.page.locator("[data-update]").wait_for()
    yield Figure("an update of all our own code", bench.host.bytes_sent / 1e6, "MB", most=1.5)


PARTS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    part.__name__: part for part in (screens, start, save, solve, review, update)
}


def measure(folder: Path, names: list[str], rounds: int, built: Path | None) -> Iterator[Figure]:
    from scorekeeper.phone.builder import parts, site

    if built is None:
        site.build(built := folder / "app")
    shutil.copytree(parts.pyodide(), folder / "bare")
    (folder / "bare" / "bare.js").write_text(browser.BARE_WORKER)
    (folder / "bare" / "index.html").write_text("<!doctype html><title>Bare Pyodide</title>")
    host = Host(built)
    with ExitStack() as stack:
        server = f"http://127.0.0.1:{next(stack.enter_context(open_club()).ports)}/"
        page = stack.enter_context(browser.phone(stack.enter_context(sync_playwright()), folder / "profile"))
        with host.serving():
            page.goto(host.url)
            page.locator("#on-phone").wait_for()
        yield Figure("the first visit", host.bytes_sent / 1e6, "MB", most=10)
        on_phone, on_server = (browser.bring(page, home, evening(100)) for home in (host.url, server))
        bench = Bench(page, host, Host(folder / "bare"), on_phone, on_server, rounds, folder)
        for name in names:
            yield from PARTS[name](bench)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--built", type=Path, help="a build of this version, to save making one")
    arguments = parser.parse_args()
    os.environ.update(DJANGO_SETTINGS_MODULE="scorekeeper.settings", SCOREKEEPER_SECRET_KEY="unused")
    django.setup()
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for figure in measure(Path(folder), arguments.only, arguments.rounds, arguments.built):
            print(figure, flush=True)
            missed |= bool(figure.most) and figure.judged > figure.most
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
