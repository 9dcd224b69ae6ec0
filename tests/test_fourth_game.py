"""A game is one package and a line in each of two lists. Here one is added to a copy of the project."""

import http.cookiejar
import io
import re
import shutil
import sys
import urllib.error
import urllib.parse
import urllib.request

from django.urls import reverse
from pypdf import PdfReader

from tests.app.routes import routes
from tests.processes import ROOT, Server
from tests.tournaments.pages import settings_fields


def add_line(path, after, line):
    text = path.read_text(encoding="utf-8")
    assert after in text
    path.write_text(text.replace(after, after + line), encoding="utf-8")


def project_with_snap(folder):
    for part in ("referee", "scorekeeper", "templates", "locale"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copytree(ROOT / "tests/fourth_game", folder / "scorekeeper/games/snap")
    add_line(folder / "scorekeeper/games/__init__.py", '.bleaktrick",\n', '    "scorekeeper.games.snap",\n')
    (folder / "scorekeeper/games/snap/table.py").rename(folder / "referee/snap.py")
    (folder / "scorekeeper/games/snap/table.py").write_text("from referee.snap import *")
    add_line(folder / "referee/games.py", "import Table\n", "from referee.snap import SnapTable\n")
    add_line(folder / "referee/games.py", "HeartsTable, BleaktrickTable", ", SnapTable")
    return [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(folder)!r}); import scorekeeper.__main__"]


class Visitor:
    def __init__(self, url):
        self.url, self.jar = url, http.cookiejar.CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.jar)
        )

    def open(self, address, data=None):
        try:
            with self.opener.open(self.url + address, data) as response:
                self.address = response.url.removeprefix(self.url)
                return response.status, response.read()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read()

    def read(self, address):
        status, content = self.open(address)
        assert status == 200, address
        if content.startswith(b"%PDF"):
            return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
        return content.decode()

    def send(self, address, **answers):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.read(address)))
        assert self.open(address, urllib.parse.urlencode(hidden | answers).encode())[0] == 200, address


def test_a_fourth_game_is_played_ruled_on_and_printed(tmp_path):
    with Server(tmp_path / "data", command=project_with_snap(tmp_path / "project")) as server:
        visitor = Visitor(server.url)
        visitor.send("/new/snap/", name_1="Anna", name_2="Boris", target="2")
        game = visitor.address
        visitor.send(f"{game}write/deal/", winner="p1")
        visitor.send(f"{game}write/ruling/", infraction="other", offender="p2", points_p2="-1")
        visitor.send(f"{game}write/deal/", winner="p1")
        assert visitor.address == f"{game}result/"

        deals = visitor.read(f"{game}deals/")
        parts = {"token": game.split("/")[2], "uid": re.search(r'id="entry-([\w-]+)', deals)[1], "name": "deal"}
        parts |= {"number": 1, "infraction": "other", "kind_name": "snap", "round": 1, "table": 1, "known": 1}
        visitor.send("/company/new/", name="Snappers", key="k", games=1, as_members="on")
        tokens, statuses = {"company": visitor.address.split("/")[2]}, {}
        company = visitor.address
        visitor.send("/night/snap/", more="Anna, Boris, Vera", **settings_fields(table=3))
        tokens["tournament"] = visitor.address.split("/")[2]
        for name, needed, _pattern in routes():
            if name in ("app-file", "whole-game", "move-in", "table-card"):
                continue
            own = {"token": tokens.get(name.partition("-")[0], parts["token"])}
            address = reverse(name, kwargs={part: (parts | own).get(part, "x") for part in needed})
            statuses[name, "token" in needed] = visitor.open(f"{address}?game=snap&name=Anna&no-python")[0]
        # What is neither shown nor only for posting belongs to another game.
        assert {route for route, status in statuses.items() if status not in (200, 405)} == {
            *((name, True) for name in ("auction", "questions", "claim", "verdict", "misere-notes", "kept-claim")),
            *((name, True) for name in ("look-back", "review", "review-pdf")),
            ("verdict", False),
            ("review", False),
        }
        for address, words in {
            f"{game}result/": ":</span></small> <b>Anna</b>",
            f"{game}record.pdf": "Anna snaps",
            f"{game}record.csv": "the quickest hand",
            f"{game}statistics/": "Snaps",
            f"{game}rules/": "Shout first.",
            f"{game}dispute/other/?who=p2&price=-2": "Boris: −2",
            "/rules/glossary/": "The shout.",
            "/blank.pdf?game=snap": "Snap",
            "/company/": 'id="snap"',
            f"{company}standings/": "Most snaps",
            f"{company}player/?name=Anna": "Snaps",
            re.search(r'src="([^"]*/snap\.[^"]*)"', visitor.read(game))[1]: "winner",
        }.items():
            assert words in visitor.read(address), address
