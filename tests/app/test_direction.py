"""Names that run from right to left. Each must be isolated, or stand alone in its element."""

import json
import random
import re
from html.parser import HTMLParser

import pytest

from referee import read_record, replay
from referee.company_record import read_company
from scorekeeper.company.text import debt_lines
from scorekeeper.exports import pdf
from scorekeeper.exports.spreadsheet import csv_file
from scorekeeper.exports.text import result_lines
from scorekeeper.storage import games
from scorekeeper.wording.direction import isolated
from tests.app.routes import under_company_link, under_link
from tests.companies import END, company_file, opening, owes, paid
from tests.copies.bringing import store_company
from tests.random_games import random_game
from tests.records import bleak_round, hearts_round, record

NAMES = {"Anna": "דני", "Boris": "רותי כהן", "Vera": "سمير", "Gleb": "ليلى", "Dina": "מיה", "Egor": "עומר"}
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
ONE_NAME = re.compile("[\u0590-\u06ff][\u0590-\u06ff .…-]*")

PREFERENCE = random_game(random.Random(3), "sport", 4, length=14)
PREFERENCE["rules"] |= {"stake": 1, "currency": "شيكل"}
GAMES = {
    "preference": PREFERENCE,
    "finished": PREFERENCE | {"title": "Egor", "entries": [*PREFERENCE["entries"], END]},
    "hearts": record(*[hearts_round(26, 0, 0)] * 2, hearts_round(20, 3, 3, note="Egor"), END, game="hearts"),
    "bleaktrick": record(
        bleak_round("A9 B7 V10 A8 B9 V8 A10 B10 V9 A5 B8"), bleak_round("V1 A2", unfinished=True), game="bleaktrick"
    ),
}


def renamed(data):
    text = json.dumps(data)
    for latin, name in NAMES.items():
        text = text.replace(latin, name)
    return json.loads(text)


def loose(text):
    """Whether a name in it can turn the text beside it."""
    inside = re.findall("\u2068([^\u2068\u2069]*)\u2069", text)
    outside = re.sub("\u2068[^\u2068\u2069]*\u2069", "", text)
    return bool(RIGHT_TO_LEFT.search(outside)) or not all(map(ONE_NAME.fullmatch, inside))


class LooseNames(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self._opened, self._alone = [], False, ""
        self.feed(re.sub(r"<script.*?</script>", "", page, flags=re.DOTALL))

    def handle_starttag(self, tag, _attributes):
        self.found += [f"{self._alone}<{tag}>"] if self._alone else []
        self._opened, self._alone = True, ""

    def handle_endtag(self, _tag):
        self._opened, self._alone = False, ""

    def handle_data(self, data):
        text = " ".join(data.split())
        if self._opened and ONE_NAME.fullmatch(text):
            self._alone = text
        elif loose(text):
            self.found.append(text)


def loose_on_pages(client, addresses):
    answers = {address: client.get(address) for address in addresses}
    pages = {address: answer for address, answer in answers.items() if answer["Content-Type"].startswith("text/html")}
    assert any(RIGHT_TO_LEFT.search(page.text) for page in pages.values())
    return {address: found for address, page in pages.items() if (found := LooseNames(page.text).found)}


def test_only_text_that_runs_from_right_to_left_is_marked():
    assert list(map(isolated, ["Anna", "Лёва ♠", "דני", "Dan דן"])) == [
        "Anna",
        "Лёва ♠",
        "\u2068דני\u2069",
        "\u2068Dan דן\u2069",
    ]


@pytest.mark.django_db
@pytest.mark.parametrize("data", GAMES.values(), ids=GAMES)
def test_no_name_turns_the_text_on_a_games_pages(client, data):
    game = games.start(read_record(renamed(data)))
    addresses = [address for address in under_link(game, game.keep_token) if ".pdf" not in address]
    assert loose_on_pages(client, [*addresses, "/", "/company/", "/move/", "/company/new/"]) == {}


@pytest.mark.django_db
def test_no_name_turns_the_text_on_a_companys_pages(client):
    played = [owes("Anna", "Boris", 5, on="2026-01-01"), owes("Anna", "Boris", 7, on="2026-01-02") | {"title": "Gleb"}]
    members = [{"name": "Anna", "aliases": ["Dina"]}, "Boris"]
    money = [paid("Anna", "Boris", 1, note="Egor"), opening("Vera", "Anna", 3, currency="شيكل")]
    company = store_company(renamed(company_file(*played, members=members, money=money, company="Egor")))
    addresses = [address.replace("Anna", "דני") for address in under_company_link(company.keep_token)]
    assert loose_on_pages(client, [*(address for address in addresses if ".pdf" not in address), "/"]) == {}


def test_a_payment_in_a_chat_points_from_the_loser_to_the_winner():
    data = renamed(owes("Anna", "Boris", 5))
    debts = read_company(company_file(data)).settle()[1]
    expected = "\u200e\u2068דני\u2069 → \u2068רותי כהן\u2069: 5\u00a0₽"
    assert [*result_lines("", replay(read_record(data)).table)][-1] == expected
    assert [*debt_lines(debts)][-1] == expected


def test_a_spreadsheet_gets_no_marks():
    text = csv_file(replay(read_record(renamed(owes("Anna", "Boris", 5)))), "comma").decode()
    assert ("דני" in text, "\u2068" in text) == (True, False)


def test_a_pdfs_drawings_get_their_names_in_the_order_in_which_they_are_drawn():
    assert pdf.in_drawing_order(f"{isolated('דני')} · deals") == "דני"[::-1] + " · deals"
    assert pdf.in_drawing_order("سمير") == "\ufeae\ufef4\ufee4\ufeb3"  # the joined forms, the last letter first
