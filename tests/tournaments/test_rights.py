import json

import pytest
from django.urls import reverse

from scorekeeper.company.storage import company_games, moves
from scorekeeper.tournaments.models import Tournament
from tests.app.pages import edit, stored, ticket, words, write
from tests.app.routes import under_link, under_tournament_link
from tests.companies import company_file
from tests.copies.bringing import store_company
from tests.tournaments.pages import Night, misere

NASTY = ["<b>&\"'</b>", "{player} %s", "items", "שרה"]


def scan(phone, night, table):
    return phone.get(night.card(table), follow=True)


def test_the_rooms_link_only_watches_and_reveals_no_other(client, other_phone):
    night = Night.start(client, 4, minutes=30)
    secrets, version = [night.stored.keep_token, night.game(1, 1).keep_token, night.card(1)], night.stored.version
    for address, statuses in under_tournament_link(night.stored.watch_token).items():
        got, posted = other_phone.get(address), other_phone.post(address, {"clock": "pause"})
        assert (got.status_code, posted.status_code) == (statuses.watcher, statuses.watcher_posting), address
        assert not any(secret.encode() in got.serialize() + posted.serialize() for secret in secrets), address
    assert night.stored.version == version


def test_no_route_answers_to_a_wrong_link(client):
    for address, statuses in under_tournament_link("x" * 22).items():
        assert (client.post if statuses.keeper == 405 else client.get)(address).status_code == 404, address


@pytest.mark.parametrize("language", ["en", "ru"])
def test_names_stay_text_on_every_page(client, language, monkeypatch):
    monkeypatch.setattr("scorekeeper.exports.pdf._weasyprint", lambda: None)
    night = Night.start(client, ["Anna", *NASTY], name="<b>&")
    night.finish_round(), night.type_in(1, 1, 1, 0, 0, 0), night.give(NASTY[0], 1, "<b>&"), night.seat()
    pages = {address: statuses.keeper for address, statuses in under_tournament_link(night.stored.keep_token).items()}
    for address, status in (
        pages | {"/": 200, night.stored.watch_url: 200, f"{night.stored.watch_url}board/": 200}
    ).items():
        response = client.get(address, headers={"Accept-Language": language})
        assert response.status_code == status, address
        if response["Content-Type"].startswith("text/html"):
            assert not any(bad in response.text for bad in ('<b>&"', "<b>&<", "&amp;lt;")), address


def test_a_card_leads_to_the_game_that_is_on_at_its_table_and_to_the_room(client, other_phone):
    night = Night.start(client)
    assert scan(other_phone, night, 2).request["PATH_INFO"] == night.game(1, 2).keep_url
    assert other_phone.get(f"{night.game(1, 2).keep_url}room/")["Location"] == night.stored.watch_url
    night.finish_round(), night.seat()
    assert "Where do I sit now?" in words(other_phone.get(night.game(1, 2).keep_url))
    assert scan(other_phone, night, 2).request["PATH_INFO"] == night.game(2, 2).keep_url
    assert "No game is on at table 3" in words(scan(other_phone, night, 3))


def test_a_tables_link_keeps_the_score_and_nothing_more(client, other_phone):
    night = Night.start(client)
    game = night.game(1, 1)
    scan(other_phone, night, 1)
    assert misere(other_phone, game).status_code == 302
    assert edit(other_phone, game, 0, who="p2", bid="misere", taken=1).status_code == 302
    for page in ("set-up", "delete", "erase", "share/replace", "play-on", "rematch", "hand-over"):
        assert other_phone.post(f"{game.keep_url}{page}/").status_code == 403, page
    set_up = {"title": "", "names": game.names, "rules": game.rules}
    change = json.dumps({"set_up": [set_up, set_up | {"title": "Mine"}]})
    assert other_phone.post(f"{game.keep_url}write/change/", {"stamp": "x" * 22, "change": change}).status_code == 403
    assert "Delete the game" not in words(other_phone.get(f"{game.keep_url}menu/"))
    assert "Delete the game" in words(client.get(f"{game.keep_url}menu/"))
    for address in under_link(game, game.keep_token):
        if not address.endswith(".pdf"):
            assert night.stored.keep_token.encode() not in other_phone.get(address).serialize(), address


def test_a_table_cannot_undo_the_organizers_swap(client, other_phone):
    night = Night.start(client, 4)
    night.swap(*night.seating[0][0][:2])
    game = night.game(1, 1)
    assert other_phone.post(f"{game.keep_url}undo/{game.undo}/").status_code == 403


def test_only_the_organizer_corrects_a_game_once_the_next_round_is_seated(client, other_phone):
    night = Night.start(client, 4)
    game = night.game(1, 1)
    misere(other_phone, game), write(other_phone, game, "end"), night.seat()
    assert "This table is closed" in words(edit(other_phone, game, 0, who="p2", bid="misere", taken=1))
    assert misere(other_phone, game).status_code == 403
    assert edit(client, game, 0, who="p2", bid="misere", taken=1).status_code == 302


def test_deals_that_waited_with_no_signal_come_in_after_the_tables_were_closed(client, other_phone):
    night = Night.start(client, 4)
    game, declarer = night.game(1, 1), night.seating[0][0][1]
    waiting = ticket(game, who="p2", bid="misere", taken=0)
    night.close(), night.seat()
    assert other_phone.post(f"{game.keep_url}write/deal/", waiting, headers={"HX-Request": "true"}).status_code == 200
    assert (night.points[declarer], stored(game).table.finished) == (75, True)
    assert other_phone.post(f"{game.keep_url}write/deal/", waiting).status_code == 302
    assert ([line.entry.type for line in stored(game).sheet.lines], stored(game).sheet.warnings) == (
        ["misere", "end"],
        [],
    )
    assert edit(other_phone, game, 0, who="p2", bid="misere", taken=3).status_code == 403
    for page in ("reopen", "write/change"):
        assert other_phone.post(f"{game.keep_url}{page}/").status_code == 403
    assert write(other_phone, game, who="p3", bid="misere", taken=1, after=waiting["uid"]).status_code == 302
    assert "This table is closed" in words(misere(other_phone, game))
    assert [line.entry.type for line in stored(game).sheet.lines] == ["misere", "misere", "end"]


def test_a_deal_that_waited_during_a_swap_goes_to_nobody_else(client, other_phone):
    night = Night.start(client)
    game, (declarer, other) = night.game(1, 1), (table[1] for table in night.seating[0])
    seated = other_phone.get(game.keep_url).context["form"].initial["seated"]
    waiting = ticket(game, who="p2", bid="misere", taken=0, seated=seated)
    night.swap(declarer, other)
    assert "changed the seats" in words(other_phone.post(f"{game.keep_url}write/deal/", waiting))
    night.swap(declarer, other), night.post(f"players/one/?name={declarer}", new="Zed")
    other_phone.post(f"{game.keep_url}write/deal/", waiting)
    assert stored(game).table.leaders == ["Zed"]


def test_a_table_cannot_take_its_game_into_a_company_of_its_own(client, other_phone):
    scan(other_phone, Night.start(client), 1)
    assert other_phone.get("/company/new/").context["offer"].listed == []


def test_a_deleted_tournament_keeps_its_seats_sound_for_when_it_is_restored(client):
    night = Night.start(client, 3)
    night.post("delete/")
    assert "has no “Zed”" in words(write(client, night.game(1, 1), "join", player_name="Zed"))


def test_no_way_of_changing_a_game_seats_a_stranger_or_a_player_of_another_table(client):
    night = Night.start(client, 7)
    game, elsewhere = night.game(1, 2), night.seating[0][0][0]
    assert "would also sit at table" in words(write(client, game, "join", player_name=elsewhere))
    assert "has no “Oleg”" in words(write(client, game, "join", player_name="Oleg"))
    night.come_and_go(more="Oleg")
    assert write(client, game, "join", player_name="Oleg").status_code == 302
    assert night.seating[0][1][-1] == "Oleg"


def test_hidden_standings_show_to_nobody_else_until_the_end(client, other_phone):
    night = Night.start(client, 4, rounds=2, hidden="on")
    night.type_in(1, 1, 777, 0, 0)
    other_phone.post("/display/", {"seat": night.seating[0][0][0]})
    for address in [*under_tournament_link(night.stored.watch_token), "/data/backup.json"]:
        if "seating.pdf" not in address:
            response = other_phone.get(address)
            assert b"+777" not in response.content, address
            assert not response.has_header("Content-Disposition"), address
    assert "+777" in night.read("standings/")
    night.seat(), night.type_in(2, 1, 0, 0, 0)
    assert "+777" in words(other_phone.get(f"{night.stored.watch_url}board/"))


def test_a_replaced_link_takes_the_cards_with_it(client, other_phone):
    night = Night.start(client)
    card, room = night.card(1), night.stored.watch_url
    other_phone.get(night.url), other_phone.get(night.url)
    night.post("share/replace-watch/", seen=night.stored.watch_token), night.post("share/replace-keep/")
    assert [other_phone.get(address).status_code for address in (card, room, night.url)] == [404, 404, 404]
    assert other_phone.post(f"{night.game(1, 1).keep_url}delete/").status_code == 403


def test_a_companys_new_keeper_link_shuts_the_old_keepers_out_of_its_tournaments(client, other_phone):
    company = store_company(company_file())
    night = Night.start(client, at=company.keep_url)
    made_by = night.stored.request_key  # a repeat of that request is answered with the organizer's link
    client.post(f"{company.keep_url}share/replace-keep/", {"games": "on"})
    assert other_phone.get(night.url).status_code == 404
    assert night.stored.request_key != made_by


def test_a_companys_new_watch_link_shuts_the_old_watchers_out_of_its_tournaments(client, other_phone):
    company = store_company(company_file())
    night = Night.start(client, at=company.keep_url)
    room, card, game = night.stored.watch_url, night.card(1), night.game(1, 1)
    for address in (company.watch_url, room, game.watch_url):
        other_phone.get(address)
    client.post(f"{company.keep_url}share/replace-watch/")
    assert [other_phone.get(address).status_code for address in (room, card)] == [404, 404]
    assert other_phone.get(f"{game.watch_url}room/").url == game.watch_url
    assert "/t/" not in other_phone.get("/").text
    assert client.get(night.url).status_code == 200


def test_a_double_tap_replaces_the_organizers_link_once_and_tells_nobody_else(client, other_phone):
    night = Night.start(client)
    other_phone.get(night.url), other_phone.get(night.url)
    address, form = f"{night.url}share/replace-keep/", {"seen": night.stored.watch_token}
    assert client.post(f"{night.stored.watch_url}share/replace-keep/", form).status_code == 403
    first, second = (client.post(address, form).url for _tap in range(2))
    assert first == second == f"{night.stored.keep_url}share/" != f"{night.url}share/"
    assert other_phone.post(address, form).status_code == 404


def test_a_new_phone_takes_the_tournament_along(client, other_phone):
    night = Night.start(client)
    other_phone.post(client.post("/move/", follow=True).context["move"].url)
    assert night.url in other_phone.get("/").text


def test_an_erased_tournament_leaves_its_games_to_the_organizer(client):
    night = Night.start(client, 4)
    game = night.game(1, 1)
    night.post("delete/")
    assert night.url in client.get("/settings/").text
    night.post("erase/")
    assert (Tournament.objects.count(), game.keep_url in client.get("/").text) == (0, True)


def test_whoever_erases_a_company_keeps_its_tournaments(client, other_phone):
    company = store_company(company_file())
    night = Night.start(client, at=company.keep_url)
    new = other_phone.post(f"{company.keep_url}share/replace-keep/", {"games": "on"}).url.removesuffix("share/")
    other_phone.post(f"{new}delete/"), other_phone.post(f"{new}erase/")
    assert night.stored.keep_url in other_phone.get("/").text


def test_a_night_joins_the_company_to_which_one_of_its_games_is_added(client, other_phone):
    company, night = store_company(company_file()), Night.start(client, 4)
    night.finish_round(), client.get(night.game(1, 1).keep_url)
    client.post(reverse("company-add-games", args=[company.keep_token]), {"games": night.game(1, 1).pk})
    night.seat()
    assert company_games.counted(company).count() == 2
    other_phone.post(f"{company.keep_url}share/replace-keep/", {"games": "on"})
    assert client.get(night.url).status_code == 404


def test_a_round_that_was_seated_while_the_company_was_deleted_counts_in_it(client):
    company = store_company(company_file())
    night = Night.start(client, 4, at=company.keep_url)
    night.finish_round(), client.post(f"{company.keep_url}delete/"), night.seat()
    client.post(f"{company.keep_url}undelete/")
    assert company_games.counted(company).count() == 2


def test_the_servers_owner_finds_a_phone_that_knows_only_a_tournament(client):
    assert Night.start(client).stored.bookmarks.get().browser in moves.latest_browsers(10)
