import json

import pytest

from scorekeeper.company.storage import company_games
from scorekeeper.models import Game
from scorekeeper.storage import revisions
from scorekeeper.tournaments.models import Tournament
from tests.app.pages import stored, words, write
from tests.app.routes import under_tournament_link
from tests.companies import company_file
from tests.copies.bringing import store_company, upload
from tests.records import NAMES, record, result
from tests.tournaments.pages import Night

FOUR = {f"name_{seat}": name for seat, name in enumerate(NAMES[:4], 1)}


def start(client, at="/", **fields):
    client.post(f"{at}new/preference/", {"key": "k", "convention": "skachki", **FOUR} | fields)
    return Game.objects.last()


def play(client, leg):
    """Anna makes misères until the leg is over, and her neighbor while she deals."""
    while not (table := stored(leg).table).finished:
        declarer = leg.player_ids[table.left_of(table.dealer)[0]]
        write(client, leg, who="p1" if leg.names[0] != table.dealer else declarer, bid="misere", taken=0)


def next_leg(phone, leg):
    return Game.by_link(phone.post(f"{leg.keep_url}rematch/")["Location"].split("/")[2])


def match_of(client, leg):
    return Night(client, client.get(f"{leg.keep_url}room/")["Location"])


def test_four_players_go_through_four_legs_and_the_first_deal_moves_on(client):
    legs = [start(client)]
    assert "Leg 1 of 4" in words(client.get(legs[0].keep_url))
    for _leg in range(3):
        play(client, legs[-1])
        assert "Next leg" in words(client.get(legs[-1].keep_url))
        legs.append(next_leg(client, legs[-1]))
    play(client, legs[-1])
    match = match_of(client, legs[-1])
    assert [stored(leg).sheet.opening.dealer for leg in legs] == NAMES[:4]
    assert [round[0][0] for round in match.seating] == NAMES[:4]
    assert match.points == {name: sum(stored(leg).table.results[name] for leg in legs) for name in NAMES[:4]}
    assert "Winner Anna" in match.read()
    assert "Leg 1 of 4" in words(client.get(next_leg(client, legs[-1]).keep_url))
    assert Tournament.objects.count() == 2


def test_nobody_in_a_match_meets_the_word_tournament(client, monkeypatch):
    monkeypatch.setattr("scorekeeper.exports.pdf._weasyprint", lambda: None)
    leg = start(client)
    play(client, leg)
    pages = [
        address
        for address, statuses in under_tournament_link(match_of(client, leg).stored.keep_token).items()
        if statuses.keeper == 200
    ]
    for address in [*pages, "/new/preference/", leg.keep_url, f"{leg.keep_url}result/", f"{leg.keep_url}menu/"]:
        response = client.get(address)
        if response.get("Content-Type", "").startswith("text/html"):
            assert "tournament" not in words(response).lower(), address


def test_the_form_sent_twice_starts_one_match_and_one_leg_or_other_rules_start_none(client):
    start(client), start(client)
    start(client, legs=1), start(client, convention="sochi", legs=4)
    assert (Game.objects.count(), Tournament.objects.count()) == (3, 1)


def test_any_phone_that_keeps_a_leg_starts_the_next_once_and_watchers_follow(client, other_phone):
    leg = start(client)
    play(other_phone, leg)
    second = next_leg(other_phone, leg)
    assert next_leg(client, leg) == second
    assert other_phone.get(f"{leg.watch_url}rematch/open/")["Location"] == second.watch_url
    assert other_phone.get(f"{leg.watch_url}room/")["Location"] == Tournament.objects.get().watch_url


def test_a_name_corrected_in_one_leg_is_corrected_in_the_match(client):
    first = start(client)
    play(client, first)
    second, match = next_leg(client, first), match_of(client, first)
    points, key = match.points["Anna"], revisions.current_revision(second, None).stamp
    client.post(f"{second.keep_url}set-up/", FOUR | {"name_1": "Anya", "key": key, "convention": "skachki"})
    assert (match.points["Anya"], len(match.points)) == (points, 4)


def test_a_deleted_leg_is_played_again_and_the_match_goes_with_its_last_leg(client):
    first = start(client)
    play(client, first)
    client.post(f"{next_leg(client, first).keep_url}delete/")
    again = next_leg(client, first)
    assert "Leg 2 of 4" in words(client.get(again.keep_url))
    for leg in (again, first):
        client.post(f"{leg.keep_url}delete/"), client.post(f"{leg.keep_url}erase/")
    assert Tournament.objects.count() == 0


def test_a_companys_match_counts_in_it_and_a_backup_brings_it_to_another_phone(client, other_phone):
    company = store_company(company_file())
    first = start(client, at=company.keep_url)
    play(client, first)
    next_leg(client, first)
    assert company_games.counted(company).count() == 2
    upload(other_phone, client.get("/data/backup.json").content)
    copy = Night(other_phone, Tournament.objects.last().keep_url)
    assert copy.points == match_of(client, first).points
    other_phone.post(f"{copy.game(1, 1).keep_url}rematch/")
    assert Game.objects.count() == 4


def test_a_new_organizers_link_takes_those_of_the_legs_with_it(client, other_phone):
    leg = start(client)
    play(client, leg)
    old, second = leg.keep_url, next_leg(client, leg)
    match_of(client, leg).post("share/replace-keep/")
    assert other_phone.post(f"{old}delete/").status_code == 404
    assert client.post(f"{stored(leg).game.keep_url}rematch/").url == stored(second).game.keep_url


@pytest.mark.parametrize("whose", ["the group's", "the match's"])
def test_a_leg_leads_no_watcher_round_a_replaced_link(client, other_phone, whose):
    company = store_company(company_file())
    leg = start(client, at=company.keep_url if whose == "the group's" else "/")
    holder = company if whose == "the group's" else Tournament.objects.get()

    def leads_to(link):
        return [other_phone.get(link + page).url for page in ("room/", "rematch/open/")]

    play(client, leg)
    second = next_leg(client, leg)
    assert leads_to(leg.watch_url) == [Tournament.objects.get().watch_url, second.watch_url]
    client.post(f"{holder.keep_url}share/replace-watch/")
    assert leads_to(leg.watch_url) == [leg.watch_url, f"{leg.watch_url}result/"]
    match = Tournament.objects.get()
    assert leads_to(leg.keep_url) == [match.watch_url, second.keep_url]

    play(client, second)
    assert other_phone.get(f"{next_leg(client, second).watch_url}room/").url == match.watch_url
    holder.refresh_from_db()
    other_phone.get(holder.watch_url)
    assert leads_to(leg.watch_url) == [match.watch_url, second.watch_url]


def test_the_rematch_of_a_bare_result_is_a_match_if_the_last_game_was(client):
    start(client)
    upload(client, json.dumps(record(result(40, -15, -25))).encode())
    assert "Leg 1 of 3" in words(client.get(next_leg(client, Game.objects.last()).keep_url))
