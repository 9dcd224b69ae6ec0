"""A leg of Skachki on the screens."""

from referee.preference.rules import Rules
from scorekeeper.forms.rules import RulesForm
from scorekeeper.games.kind import KINDS
from scorekeeper.scoreboard.highlights import highlights
from tests.app.pages import edit, stored, words
from tests.app.test_new_game import as_shown
from tests.app.test_paper import send
from tests.records import adjustment, all_pass, contract, misere, sheet

CLOSE = adjustment(pool={"Boris": 18, "Vera": 5}, mountain={"Anna": 30, "Boris": 40, "Vera": 10})
SEVEN = contract("Boris", "7S", 7, Vera="whist", Anna="pass")


def test_the_game_screen_says_who_leads_each_race_and_what_the_leader_needs(client, start):
    page = words(client.get(start(CLOSE, convention="skachki").keep_url))
    assert "Highest pool Boris Lowest mountain Vera" in page
    assert "Leader needs 4 of 22" in page


def test_a_pool_closed_in_a_run_of_all_passes_waits_for_the_exit(client, start):
    page = words(client.get(start(CLOSE, all_pass(3, 3, 4), misere("Boris", 0), convention="skachki").keep_url))
    assert "First to the pool Boris" in page
    assert "Game ends at the exit" in page


def test_a_race_without_a_prize_is_not_shown(client, start):
    page = words(client.get(start(convention="skachki", pool_prize=0).keep_url))
    assert ("Lowest mountain all level" in page, "Highest pool" in page) == (True, False)
    assert "Lowest mountain" not in words(client.get(start(convention="leningrad").keep_url))


def test_the_result_and_the_deal_explain_the_prizes(client, start):
    game = start(CLOSE, SEVEN, convention="skachki")
    result = words(client.get(f"{game.keep_url}result/"))
    assert "For reaching the pool first — Boris: 300 whists on each opponent." in result
    assert "For the lowest mountain — Vera: 200 whists on each opponent." in result
    deals = words(client.get(f"{game.keep_url}deals/"))
    assert "Vera: 200 whists on Anna, the prize for the lowest mountain" in deals


def test_a_leg_that_was_stopped_says_why_it_has_no_prizes(client, start):
    game = start(CLOSE, {"type": "end"}, convention="skachki")
    assert "No prizes are counted" in words(client.get(f"{game.keep_url}result/"))


def test_correcting_an_earlier_deal_moves_the_prize(client, start):
    game = start(CLOSE, misere("Anna", 1), SEVEN, convention="skachki")
    edit(client, game, 1, who="p3", bid="misere", taken="2", dealer="p1")
    assert [prize.winners for prize in stored(game).table.prizes] == [("Boris",), ("Anna",)]


def test_playing_on_shows_the_results_without_the_prizes_before_it_takes_them_back(client, start):
    game = start(CLOSE, SEVEN, convention="skachki")
    client.post(f"{game.keep_url}play-on/", {"pool": 30})
    assert stored(game).table.finished
    client.post(f"{game.keep_url}play-on/", {"pool": 30, "seen": "30"})
    table = stored(game).table
    assert (table.finished, table.results) == (False, sheet(CLOSE, SEVEN, convention="leningrad").table.results)


def test_the_prizes_do_not_make_the_last_deal_the_best_hand():
    game = sheet(CLOSE, misere("Anna", 0), all_pass(3, 3, 4), SEVEN, convention="skachki")
    assert game.table.prizes
    assert "misère" in highlights(game)[0].words


def test_without_the_script_choosing_skachki_brings_its_pool_and_prizes():
    def chosen(**fields):
        form = RulesForm(KINDS["preference"], as_shown(RulesForm(KINDS["preference"])) | fields)
        assert form.is_valid()
        return form.rules(4)

    assert chosen(convention="skachki") == Rules.read({"convention": "skachki", "five_seats": "code"})
    assert chosen(convention="skachki", pool="17").pool == 17


def test_a_paper_bullet_says_that_it_has_added_the_prizes(client, db):
    page = words(send(client, convention="skachki", pool_1="22"))
    assert "For reaching the pool first — Anna: 300 whists on each opponent." in page
    assert "The prizes have been added to your figures" in page
