import re
from datetime import timedelta

from django.utils import timezone

from tests.app.pages import words, write
from tests.records import all_pass, bleak_round, contract, hearts_round, misere


def test_the_screen_shows_dealer_price_lowest_bid_and_what_each_would_win(client, start):
    game = start(all_pass(2, 3, 5), convention="leningrad", stake="0.5", currency="€")
    page = words(client.get(game.watch_url))
    assert "Dealer Boris All-pass at 4 Bids from 7♠ To go, in all 60 of 3×20" in page
    assert "Anna +27 +13.34 € ★ Boris +7 +3.33 € Vera −34 −16.67 €" in page


def test_a_game_by_the_clock_shows_the_time_left_and_then_offers_to_settle(client, start):
    game = start(ends="time", minutes=90)
    assert 5390 < client.get(game.keep_url).context["seconds_left"] <= 5400
    game.started_at = timezone.now() - timedelta(minutes=91)
    game.save()
    assert re.search(r'data-time-up="\d+">Time is up.', client.get(game.keep_url).text)


def test_a_figure_explains_itself_with_running_totals(client, start):
    game = start(contract("Anna", "6S", 6, Boris="whist"), misere("Anna", 0), contract("Anna", "7S", 7, Boris="whist"))
    page = words(client.get(f"{game.watch_url}figures/?player=p2&account=whists&on=p1"))
    assert "Boris: whists on Anna 20" in page
    assert "3 3 tricks at 4 +12 20 1 4 tricks at 2 +8 8" in page


def test_the_result_shows_money_and_the_working_by_both_methods(client, start):
    page = words(client.get(f"{start(misere('Anna', 1), {'type': 'end'}, stake=3).watch_url}result/"))
    assert "Winners: Boris, Vera" in page
    assert "Anna → Boris 100 " in page
    assert "The average mountain is 3.33." in page
    assert "Anna Boris 0 + 0 = 0 0 + 33.33 = 33.33 −33.33 +33.33" in page


def test_the_hearts_sheet_marks_queen_moon_leader_and_who_is_near_the_end(client, start):
    rounds = hearts_round(20, 6, 0), hearts_round(0, 0, 26), hearts_round(0, 0, 26, sun=True)
    page = words(client.get(start(*rounds, game="hearts", target=120).watch_url))
    assert "Anna 98 22 to go Boris 84 Vera 0 ★" in page
    assert "Round 4 Dealer Anna Game ends at 120 ← Pass 3 cards left" in page
    assert "0 Shot the moon" in page
    assert "Vera shoots the sun" in page
    assert "Q♠ the queen" in page


def test_between_bleaktrick_rounds_the_screen_recalls_the_dealer_the_look_and_the_swap(client, start):
    game = start(bleak_round("A10 B7 V9 A8 B2 V5 A6 B10 V9 A1 B8"), game="bleaktrick")
    page = words(client.get(game.watch_url))
    assert "Round 2 Dealer Boris To go 2 rounds" in page
    assert "Anna may look at two of the four unused cards. Everyone swaps one card" in page
    assert "Then everyone discards one." in page


def test_a_game_that_ends_by_the_total_shows_how_near_it_is_and_each_players_bombs(client, start):
    game = start(all_pass(2, 3, 5), misere("Anna", 0), ends="total", bombs=True)
    page = words(client.get(game.watch_url))
    assert "To go, in all 40 of 3×20" in page
    assert "Boris · bombs ×2" in page
    assert "Vera · deals · bombs ×2" in page
    assert "Anna · bombs" not in page


def test_nobody_changes_place_on_the_sheet_when_a_player_leaves(client, start):
    game = start({"type": "leave", "player": "Boris"}, players=4)
    assert "Anna 0 Boris 0 Vera 0 Gleb 0" in words(client.get(game.watch_url))


def test_the_share_page_offers_no_address_that_the_server_does_not_listen_on(client, start, settings):
    settings.LISTENS_ON = "127.0.0.1"
    game = start()
    page = words(client.get(f"{game.watch_url}share/", headers={"Host": "127.0.0.1:8000"}))
    assert "listens to this machine only" in page
    assert f"http://127.0.0.1:8000{game.watch_url}" in page


def test_only_a_watcher_is_told_why_there_is_no_deal_form(client, start):
    game = start()
    assert "This link is for watching only." in words(client.get(game.watch_url))
    assert "This link is for watching only." not in words(client.get(game.keep_url))


def test_watchers_share_an_answer_only_for_the_same_link_sheet_and_language(client, start):
    game = start(all_pass(2, 3, 5))

    def changes(link, language="en"):
        return client.get(f"{link}live/?version=0", headers={"Accept-Language": language})

    assert game.keep_token in changes(game.keep_url).text
    assert "Dealer Boris" in words(changes(game.watch_url))
    assert game.keep_token not in changes(game.watch_url).text
    assert "Сдаёт Boris" in words(changes(game.watch_url, "ru"))
    write(client, game, who="all-pass", tricks_p1=2, tricks_p2=3, tricks_p3=5)
    assert "Dealer Vera" in words(changes(game.watch_url))
