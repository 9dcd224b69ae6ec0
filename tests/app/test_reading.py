"""What each deal was worth, how far there is to go, the result, the home page, and how a phone shows them."""

import html
import re
from datetime import timedelta

import pytest
from django.test.utils import override_script_prefix
from django.utils import timezone

from benchmarks.pdf import long_game
from referee import read_record, replay
from scorekeeper.games.kind import kind_of
from scorekeeper.models import Game
from scorekeeper.scoreboard.columns import changes, gains
from scorekeeper.scoreboard.highlights import highlights
from scorekeeper.wording.lines import gist
from tests.app.pages import edit, ticket, words, write
from tests.records import NAMES, adjustment, all_pass, bleak_round, contract, hearts_round, misere, ruling, sheet

END = {"type": "end"}
DOWN = contract("Anna", "6S", {"Anna": 5, "Boris": 3}, Boris="whist", Vera="whist")
ALL_PASS = {"who": "all-pass", "tricks_p1": 2, "tricks_p2": 3, "tricks_p3": 5}


def last_changes(played):
    return [(change.words, change.tone) for change in changes(played.lines[-1], played.before(len(played.lines) - 1))]


def test_a_deal_is_worth_each_players_change_in_result():
    assert last_changes(sheet(DOWN)) == [("−27", "loss"), ("+15", "gain"), ("+12", "gain")]


def test_in_hearts_points_are_a_loss():
    assert last_changes(sheet(hearts_round(20, 6, 0), game="hearts")) == [
        ("+20", "loss"),
        ("+6", "loss"),
        ("0", "level"),
    ]


def test_a_players_changes_add_up_to_the_result_shown_in_spite_of_rounding():
    played = replay(read_record(long_game(NAMES[:3], 40, pool=40)))
    rows = [gains(line, played.before(index)) for index, line in enumerate(played.lines)]
    assert {sum(row.values()) for row in rows} == {0}
    assert {player: sum(row[player] for row in rows) for player in NAMES[:3]} == played.table.settlement.rounded


@pytest.mark.parametrize(
    ("entry", "called"),
    [
        (DOWN, "Anna: 6♠ one down, both whisted"),
        (contract("Anna", "7H", 8, Boris="whist"), "Anna: 7♥ made, Boris whisted"),
        (contract("Anna", "7H", {"Boris": 3, "Vera": 2}, Boris="whist"), "Anna: 7♥ two down, Boris whisted"),
        (contract("Anna", "7H", 7, Boris="whist", looked_at_discard=True), "Anna: 7♥ one down, Boris whisted"),
        (contract("Anna", "6S", 5, Boris="whist", blind=True), "Anna: 6♠ one down, Boris whisted, blind"),
        (contract("Anna", "6D", Boris="pass", Vera="half"), "Anna: 6♦ made, half-whist by Vera"),
        (contract("Anna", "8C", Boris="pass", Vera="pass"), "Anna: 8♣ made, not whisted"),
        (misere("Anna", 2), "Anna: misère caught, 2 tricks"),
        (all_pass(2, 3, 5), "All-pass "),
    ],
)
def test_a_deal_is_called_as_players_call_it(entry, called):
    played = sheet(entry)
    assert " ".join(gist(played.lines[0], played.opening)) == called


def test_the_preview_the_screen_and_the_list_show_the_same_changes(client, start):
    game = start()
    preview = words(client.post(f"{game.keep_url}write/deal/preview/", ticket(game, **ALL_PASS)))
    assert "Anna +14 Boris +3 Vera −17 Details" in preview
    write(client, game, **ALL_PASS)
    for page in ("", "deals/"):
        assert "All-pass Anna +14 2 tr. Boris +3 3 tr. Vera −17 5 tr." in words(client.get(game.keep_url + page))


def test_a_deal_keeps_the_time_when_it_was_first_written_and_an_imported_one_has_none(client, start):
    game = start(DOWN)
    write(client, game, **ALL_PASS)
    game.places.filter(position=2).update(written_at=timezone.now().replace(hour=21, minute=5) - timedelta(days=1))
    edit(client, game, 1, **ALL_PASS | {"tricks_p1": 3, "tricks_p2": 2})
    assert re.findall(r"\d\d:\d\d", words(client.get(f"{game.keep_url}deals/"))) == ["21:05"]


@pytest.mark.parametrize(("hours_ago", "is_kept"), [(9, True), (11, False), (-1, False), (None, False)])
def test_a_deal_that_waited_has_the_time_of_its_phone_unless_that_clock_is_wrong(client, start, hours_ago, is_kept):
    game, now = start(), timezone.now()
    Game.objects.update(started_at=now - timedelta(hours=10))
    said = "Invalid Date" if hours_ago is None else (now - timedelta(hours=hours_ago)).isoformat()
    request = ticket(game, **ALL_PASS)
    for time in (said, now.isoformat()):
        client.post(f"{game.keep_url}write/deal/", request | {"written_at": time})
    written_at = game.places.get().written_at
    assert written_at.isoformat() == said if is_kept else now <= written_at <= timezone.now()


@pytest.mark.parametrize(
    ("played", "left", "percent"),
    [
        (sheet(misere("Anna", 0), pool=10), "20 of 3×10", 33),
        (sheet(misere("Anna", 0), pool=4, aid=False), "8 of 3×4", 33),
        (sheet(misere("Anna", 0), pool=4, convention="leningrad"), "2 of 3×4", 83),
        (sheet(DOWN, ends="deals", deals=4), "3 deals", 25),
        (sheet(hearts_round(20, 6, 0), game="hearts"), "100", 20),
        (sheet(hearts_round(20, 6, 0), game="hearts", rounds=2), "1 round", 50),
        (sheet(hearts_round(20, 3, 3), game="hearts", target=20, tie="play-on"), "this round", 100),
    ],
)
def test_how_far_there_is_to_go(played, left, percent):
    progress = kind_of(played.table).progress(played.table)
    assert (progress.left, progress.percent) == (left, percent)


def test_a_hidden_result_is_on_no_screen_until_the_end(client, start):
    game = start(adjustment(points={"Anna": 50}), hearts_round(21, 5, 0), game="hearts")
    client.get(game.keep_url)
    pages = [game.watch_url + page for page in ("", "large/", "deals/", "result/", "figures/", "live/?version=0")]

    def showing():
        return [page for page in [*pages, "/"] if re.search(r"\b71\b|\b29 points", words(client.get(page)))]

    assert showing() == [*pages, "/"]
    assert client.post(f"{game.watch_url}result/hide/", {"hidden": "1"}).status_code == 403
    client.post(f"{game.keep_url}result/hide/", {"hidden": "1"})
    assert showing() == []
    assert "Anna +21" in words(client.get(game.watch_url))
    write(client, game, "end")
    assert showing() == [*pages, "/"]


def test_the_sheet_that_save_paints_keeps_a_hidden_result_hidden(client, start):
    game = start(adjustment(whists={"Anna": {"Boris": 700}}))
    client.post(f"{game.keep_url}result/hide/", {"hidden": "1"})
    ahead = client.post(f"{game.keep_url}write/deal/preview/?ahead", ticket(game, **ALL_PASS)).text
    assert 'id="standings"' in ahead
    assert "+714" not in ahead


def test_each_phone_keeps_its_own_seat_and_text_size(client, start):
    game = start(DOWN, players=3)

    def bottom():
        return re.search(r'data-seat="(\w+)"', client.get(f"{game.watch_url}live/?version=0").text)[1]

    assert bottom() == "p1"
    assert client.post("/display/", {"seat": "Vera", "next": game.watch_url}).url == game.watch_url
    assert client.post("/display/", {"text_size": "150", "next": "https://elsewhere.example/"}).url == "/"
    assert bottom() == "p3"
    assert 'data-text-size="150"' in client.get(game.watch_url).text
    client.post("/display/", {"text_size": '9"9', "seat": "Глеб; x=1"})
    assert 'data-text-size="100"' in client.get("/").text
    assert bottom() == "p1"


def test_a_ruling_in_play_says_whether_its_deal_has_come_and_the_deal_shows_it(client, start):
    revoke = ruling("revoke", "Anna", in_play=True)
    waiting, scored = start(revoke), start(revoke, contract("Vera", "6S", 5, Anna="whist"))
    assert re.search("Anna: revoke · Code [\\d., ]+ · waits for the deal", words(client.get(waiting.keep_url)))
    page = words(client.get(f"{scored.keep_url}deals/"))
    assert "Vera: 6♠ made, Anna whisted, with the referee’s ruling" in page
    assert "scored in deal 1" in page


def test_money_is_shown_only_when_it_says_more_than_the_whists_and_is_never_a_bare_number(client, start):
    def screen(*entries, **rules):
        return words(client.get(start(*entries, **rules).watch_url))

    assert "Anna 0 Boris 0" in screen(stake=2, currency="€")
    assert "Anna +67 ★ Boris" in screen(misere("Anna", 0), stake=1)
    assert "Anna +67 +200 cash" in screen(misere("Anna", 0), stake=3)
    result = words(client.get(start(misere("Anna", 0), END, stake=3).watch_url + "result/"))
    assert "Winner: Anna +67 whists in money: +200" in result


def test_a_live_round_shows_the_trick_that_undo_would_take_back(client, start):
    game = start(bleak_round("A10 B7 V9", unfinished=True), game="bleaktrick")
    assert "Trick 3: Vera, card 9" in words(client.get(game.watch_url))


def test_the_result_says_why_level_players_show_different_whists(client, start):
    level = words(client.get(f"{start(all_pass(3, 4, 3)).keep_url}result/"))
    assert "Anna, Vera are tied, at +3.33" in level
    assert "are level" not in words(client.get(f"{start(all_pass(2, 3, 5)).keep_url}result/"))


def test_a_language_switch_goes_back_to_its_page_under_any_prefix(client, db):
    with override_script_prefix("/app/"):
        assert client.post("/language/", {"language": "ru", "next": "/app/new/hearts/"}).url == "/app/new/hearts/"
    assert client.post("/language/", {"language": "ru", "next": "//example.org/"}).url == "/"


def test_an_evenings_highlights():
    entries = misere("Anna", 0), *[all_pass(3, 3, 4)] * 3, misere("Anna", 3), contract("Vera", "8H", 8, Boris="whist")
    assert {one.title: (one.figure, one.words.replace("\u00a0", " ")) for one in highlights(sheet(*entries))} == {
        "The best hand": ("Boris, Vera +100", "Deal 5 · Anna: misère caught, 3 tricks"),
        "The worst hand": ("Anna −200", "Deal 5 · Anna: misère caught, 3 tricks"),
        "The turning point": ("Boris takes the lead", "Deal 5 · Anna: misère caught, 3 tricks"),
        "Misères": ("1 of 2 made", "Anna clean; Anna took 3"),
        "The highest game made": ("Vera 8♥", "Deal 6"),
        "All-passes in a row": ("3", "Deals 2 to 4"),
    }


def test_highlights_of_hearts_and_bleaktrick():
    rounds = hearts_round(0, 0, 26), hearts_round(20, 6, 0), hearts_round(14, 12, 0)
    found = {one.title: (one.figure, one.words) for one in highlights(sheet(*rounds, game="hearts"))}
    assert found["Led all the way"][0] == "Vera"
    assert (found["Moons shot"], found["Most queens taken"]) == (("Vera", "In all: 1"), ("Anna", "In all: 2"))
    bleak = sheet(*[bleak_round("A10 B7 V9 A8 B2 V5 A6 B10 V9 A1 B8")] * 3, game="bleaktrick")
    assert ("Most bleak cards", "Anna", "In all: 3") in [one[:3] for one in highlights(bleak)]


def test_the_picture_holds_the_winner_the_places_and_the_payments_as_text(client, start):
    name = "<b>&Co"
    game = start(misere(name, 0), END, players=[name, "Boris", "Vera"], stake=3, currency="₽")
    picture = client.get(f"{game.watch_url}result/").text.partition('id="picture"')[2].partition("</template>")[0]
    texts = [html.unescape(text) for text in re.findall(r">([^<]+)</text>", picture)]
    assert {f"★ {name} ★", "+67", "+200\u00a0₽", f"Boris → {name}", "100\u00a0₽"} <= set(texts)


def test_a_newcomer_is_offered_a_sample_game_that_he_can_go_on_with(client, db):
    assert "Try a sample game" in words(client.get("/"))
    page = client.post("/sample/preference/", {"key": "1"}, follow=True, headers={"Accept-Language": "ru"})
    assert "Пробная партия" in words(page)
    assert "Кто играет?" in words(page)
    assert not page.context["sheet"].warnings
    assert "Try a sample game" not in words(client.get("/"))
    assert client.post("/sample/chess/").status_code == 404


def test_home_leads_with_the_same_players_again_once_an_unfinished_game_is_long_abandoned(client, start):
    abandoned, last = start(), start(DOWN, END)
    for game in (abandoned, last):
        client.get(game.keep_url)
    assert "Back to the table" in words(client.get("/"))
    Game.objects.filter(pk=abandoned.pk).update(changed_at=timezone.now() - timedelta(days=7))
    home = client.get("/")
    assert "Same players again" in words(home)
    again = client.post(re.search(r'action="([^"]+rematch/)"', home.text)[1], {"key": "1"}, follow=True)
    assert (again.context["table"].seats, again.context["table"].deals) == (("Anna", "Boris", "Vera"), 0)
