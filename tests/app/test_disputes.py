"""“Something went wrong”, by its links and forms."""

import html
import re
from html.parser import HTMLParser
from typing import get_args
from urllib.parse import urljoin

import pytest
from django.utils.html import strip_tags

from referee.games import GAMES
from scorekeeper.games.kind import KINDS
from tests.app.pages import edit, stored, words, write
from tests.records import all_pass, ruling


def links(page):
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', page.text.partition("<main>")[2], re.DOTALL)
    return [
        (html.unescape(strip_tags(label)), urljoin(page.request["PATH_INFO"], html.unescape(to))) for to, label in found
    ]


def tap(client, address, *labels):
    page = client.get(address)
    for label in labels:
        page = client.get(next(to for text, to in links(page) if text.startswith(label)))
    assert page.status_code == 200
    return page


def hear(client, game, *labels):
    return tap(client, f"{game.keep_url}dispute/", *labels)


class RulingFields(HTMLParser):
    """What a browser would send from the page's ruling form."""

    def __init__(self, page):
        super().__init__()
        self.action, self.sent, self.inside = None, {}, False
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("action", "").endswith(("write/ruling/", "write/dealer/"))
            self.action = attrs["action"] if self.inside else self.action
        elif tag == "select":
            self.select = attrs["name"]
        elif self.inside and tag == "option" and "selected" in attrs:
            self.sent[self.select] = attrs["value"]
        elif self.inside and tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.sent[attrs["name"]] = attrs.get("value", "on" if attrs["type"] == "checkbox" else "")


def post(client, page, **changes):
    form = RulingFields(page)
    return client.post(form.action, form.sent | changes)


def last(game):
    return {key: value for key, value in stored(game).sheet.lines[-1].entry.data().items() if key != "note"}


@pytest.mark.parametrize("game", GAMES)
def test_every_infraction_has_a_hearing_and_a_rule(game):
    known = set(get_args(GAMES[game].entry_types["ruling"].model_fields["infraction"].annotation))
    assert set(KINDS[game].plans) == set(KINDS[game].rulings) == known


PREFERENCE = [
    ("Misdeal|A card was turned up", "Anna deals again", ruling("misdeal", "Anna")),
    ("Misdeal|No cut", "Anna deals again", ruling("misdeal", "Anna")),
    ("Misdeal|The talon was laid", "Anna deals again", ruling("misdeal", "Anna")),
    ("Misdeal|Somebody has too|Before", "Anna deals again", ruling("misdeal", "Anna")),
    ("Misdeal|The wrong player|Nobody|Vera", "stays where it was: Anna deals", ruling("misdeal", "Vera")),
    ("Wrong number|Before|The missing card", "the deal goes on", ruling("misdeal", "Anna")),
    (
        "Wrong number|Before|The missing card|Somebody was harmed|7|No game|No game",
        "Boris: 18 whists on Anna",
        ruling("misdeal", "Anna", injured={"Boris": "7"}),
    ),
    ("A look at the talon|Anna", "Anna: 5 to the mountain", ruling("looked-at-talon", "Anna")),
    ("A look at the talon|Vera", "Vera may neither bid nor whist", ruling("looked-at-talon", "Vera")),
    (
        "A look at the talon|Vera|The second price|8♥",
        "Vera: 6 to the mountain",
        ruling("looked-at-talon", "Vera", bid="8H"),
    ),
    (
        "A look at the talon|Vera|Somebody was harmed|No game|Misère",
        "Gleb: 75 whists on Vera",
        ruling("looked-at-talon", "Vera", injured={"Gleb": "misere"}),
    ),
    ("Talon taken|Gleb", "Gleb may not bid", ruling("took-talon", "Gleb")),
    ("Talon turned up|One|Boris", "The talon goes to the player", ruling("exposed-talon", "Boris")),
    (
        "Talon turned up|Two|Boris|9|6",
        "Vera: 52 whists on Boris.*Gleb: 7 whists on Boris.*Boris deals next",
        ruling("exposed-talon", "Boris", injured={"Vera": "9", "Gleb": "6"}),
    ),
    (
        "Wrong number|Once|The declarer|Vera|7♦",
        "Vera: 8 to the mountain.*Boris deals next",
        ruling("wrong-card-count", "Vera", bid="7D"),
    ),
    (
        "Wrong number|Once|Another|Vera|8|No game",
        "Boris: 33 whists on Vera",
        ruling("wrong-card-count", "Vera", injured={"Boris": "8"}),
    ),
    ("Declarer refuses|Gleb|Misère", "Gleb: 20 to the mountain", ruling("refused-to-play", "Gleb", bid="misere")),
    ("Discard changed|Boris", "first discard stands", ruling("changed-discard", "Boris")),
    ("Wrong suit|2 or fewer|Boris", "may be withdrawn and named again", ruling("misnamed-suit", "Boris")),
    ("Wrong suit|3 or more|Boris|8♣", "8♣ costs 564 whists", ruling("misnamed-suit", "Boris", bid="8C")),
    ("Wrong suit|2 or fewer|We play by|Boris|6♠", "stands as it was", ruling("misnamed-suit", "Boris", bid="6S")),
    ("A bid off|With an agreed|Vera|2", "no penalty for", ruling("bid-off-ladder", "Vera", mountain={"Vera": 2})),
    ("A bid out|With an agreed|Vera|No penalty", "no penalty for", ruling("bid-out-of-turn", "Vera")),
    ("Advice|With an agreed|Anna|5", "Anna: 5 to the mountain", ruling("advice", "Anna", mountain={"Anna": 5})),
    ("Cards shown|With an agreed|Vera|No penalty", "no penalty for", ruling("showed-cards", "Vera")),
    ("A look at another|With an agreed|Vera|No penalty", "no penalty for", ruling("looked-at-cards", "Vera")),
    (
        "Revoke|With an agreed|Vera|10",
        "must follow suit.*no penalty for",
        ruling("revoke", "Vera", mountain={"Vera": 10}),
    ),
    ("A lead out|With an agreed|Vera|No penalty", "no penalty for", ruling("lead-out-of-turn", "Vera")),
    ("Revoke|By the|Later|Vera", "gives up one trick.*3.9.16.2.*Our reading", ruling("revoke", "Vera", in_play=True)),
    ("A look at the discard|After|Vera", "loses one trick.*3.4.9", ruling("looked-at-discard", "Vera", in_play=True)),
    (
        "Wrong number|During|By the Code|Vera",
        "two undertricks on top.*3.9.18",
        ruling("wrong-card-count", "Vera", in_play=True),
    ),
    ("Something else|Vera|4", "The table decides", ruling("other", "Vera", mountain={"Vera": 4})),
]
HEARTS = [
    ("Revoke|After|Vera", r"Vera: \+26.*Boris deals next. Pass 3 cards right", ruling("revoke", "Vera")),
    ("Revoke|Before|Vera", "costs nothing", ruling("revoke", "Vera", corrected=True)),
    ("A lead out|Not everyone|Vera", "taken back if anyone asks", ruling("lead-out-of-turn", "Vera")),
    ("A lead out|Everyone|Vera", "The lead stands", ruling("lead-out-of-turn", "Vera")),
    ("Misdeal", "Anna deals again. Pass 3 cards left", ruling("misdeal", "Anna")),
    ("A card dealt", "Anna deals again", ruling("faced-card", "Anna")),
    ("A card short|Gleb", "takes the last trick", ruling("card-short", "Gleb")),
    ("A heart led|Gleb|+5", "no penalty for", ruling("early-heart", "Gleb", points={"Gleb": 5})),
    ("Wrong first|Gleb|No penalty", "led with the 2♣", ruling("wrong-first-lead", "Gleb")),
    ("A look at the passed|Gleb|No penalty", "no penalty for", ruling("looked-at-pass", "Gleb")),
]
BLEAKTRICK = [
    ("Revoke|Vera|−5", "no penalty for.*Vera: −5", ruling("revoke", "Vera", points={"Vera": -5})),
    ("A lead out|Vera|No penalty", "no penalty for", ruling("lead-out-of-turn", "Vera")),
    ("Misdeal|No penalty", "says nothing of a misdeal", ruling("misdeal", "Anna")),
]
CASES = {"preference": PREFERENCE, "hearts": HEARTS, "bleaktrick": BLEAKTRICK}


@pytest.mark.parametrize(
    ("kind", "taps", "said", "entry"),
    [pytest.param(kind, *case, id=f"{kind}: {case[0]}") for kind in CASES for case in CASES[kind]],
)
def test_a_few_taps_give_the_ruling_and_one_more_writes_it(client, start, kind, taps, said, entry):
    game = start(game=kind, players=4)
    page = hear(client, game, *taps.split("|"))
    assert re.search(said, words(page).partition("The rule ")[0])
    assert post(client, page).status_code == 302
    assert last(game) in (entry, entry | {"dealer": "Anna"})
    assert ("dealer" in last(game)) == stored(game).sheet.lines[-1].entry.ends_deal


def test_a_misdeal_keeps_the_dealer_and_says_why_on_the_sheet(client, start):
    game = start(all_pass(2, 3, 5))
    post(client, hear(client, game, "Misdeal", "The talon was laid"))
    assert stored(game).table.dealer == "Boris"
    assert "The talon was laid first or last" in words(client.get(game.keep_url))


def test_a_deal_out_of_turn_stands_once_somebody_has_looked(client, start):
    game = start()
    page = hear(client, game, "Misdeal", "The wrong player", "Somebody", "Vera")
    assert post(client, page).status_code == 302
    assert (last(game), stored(game).table.dealer) == ({"type": "new-dealer", "dealer": "Vera"}, "Vera")


def test_a_look_at_the_discard_is_stored_at_once_and_scored_however_the_deal_is_entered(client, start):
    game = start()
    post(client, hear(client, game, "A look at the discard", "After", "Boris"))
    assert "Boris: a look at the discard (Code 3.4.9)" in words(client.get(game.keep_url))
    assert "counts once" in words(hear(client, game, "A look at the discard", "After"))
    write(client, game, who="p2", bid="6S", defence="whist:p3", taken=6)
    assert stored(game).table.bullet.mountain["Boris"] == 2
    assert "costs nothing" in words(hear(client, game, "A look at the discard", "Before"))


def test_a_barred_player_is_flagged_in_that_deal_only(client, start):
    game = start()
    post(client, hear(client, game, "A look at the talon", "Vera"))
    assert "Vera may neither bid nor whist in this deal" in words(client.get(game.keep_url))
    write(client, game, who="all-pass", tricks_p1=2, tricks_p2=3, tricks_p3=5)
    assert "may neither bid" not in words(client.get(game.keep_url))


def test_a_bomb_multiplies_the_price_shown(client, start):
    game = start(all_pass(2, 3, 5), convention="classic")
    assert "Vera: 16 to the mountain" in words(hear(client, game, "Declarer refuses", "Vera", "7♦"))
    assert "96 to the mountain" in words(hear(client, game, "Wrong suit", "3 or more", "Vera", "8♣"))


def test_a_revoke_that_ends_the_game_says_so_first(client, start):
    assert "This ends the game" in words(hear(client, start(game="hearts", target=20), "Revoke", "After", "Vera"))


def test_an_answer_is_changed_by_tapping_it(client, start):
    page = hear(client, start(), "A look at the talon", "Vera", "Vera", "Boris")
    assert "Boris: 5 to the mountain" in words(page)


def test_the_table_enters_any_price_and_a_slip_loses_nothing(client, start):
    game = start()
    form = hear(client, game, "Revoke", "With an agreed", "Vera", "Another penalty")
    refused = post(client, form, whists_p1_p3="ten", note="Second time tonight")
    assert refused.status_code == 422
    assert "“ten” is not a number" in words(refused)
    post(client, refused, whists_p1_p3="10")
    assert last(game) == ruling("revoke", "Vera", whists={"Anna": {"Vera": 10}})
    assert stored(game).sheet.lines[0].entry.note == "Second time tonight"


def test_a_ruling_is_written_once_though_two_phones_heard_it(client, start):
    game = start()
    mine, theirs = (hear(client, game, "A look at the talon", "Vera") for _phone in range(2))
    assert [post(client, page).status_code for page in (mine, mine, theirs)] == [302, 302, 302]
    assert stored(game).table.bullet.mountain["Vera"] == 5


LEAVE = {"type": "leave", "player": "Gleb"}
FIGURES = {"pool": {"Vera": 1.125}, "mountain": {"Anna": -2, "Vera": 0}, "whists": {"Anna": {"Vera": 1250.5}}}
IMPORTED = [
    ("preference", [ruling("looked-at-talon", "Boris", bid="8", injured={"Gleb": "misere", "Vera": "9NT"}, **FIGURES)]),
    ("preference", [ruling("refused-to-play", "Anna", bid="misere", dealer="Vera", note="<b>Went home</b>")]),
    ("preference", [ruling("wrong-card-count", "Anna", mountain={"Anna": 0})]),
    ("preference", [ruling("advice", "Anna", bid="10H")]),
    ("preference", [LEAVE, ruling("other", "Anna", whists={"Gleb": {"Anna": 4}})]),
    ("hearts", [ruling("revoke", "Vera", corrected=True, points={"Vera": 0.5, "Anna": -3})]),
    ("hearts", [ruling("card-short", "Vera", corrected=True, dealer="Gleb")]),
    ("bleaktrick", [ruling("misdeal", "Vera", points={"Vera": -1}, dealer="Boris")]),
]


@pytest.mark.parametrize("changes", [{}, {"note": "Agreed"}])
@pytest.mark.parametrize(("kind", "entries"), IMPORTED)
def test_an_imported_ruling_opens_and_saves_back_as_it_was(client, start, kind, entries, changes):
    game = start(*entries, game=kind, players=4)
    before = stored(game)
    page = client.get(f"{game.keep_url}deals/{before.last_uid}/")
    assert post(client, page, **changes).status_code == 302
    assert stored(game).sheet.lines[-1].entry == before.sheet.lines[-1].entry.model_copy(update=changes)


def test_a_ruling_keeps_even_the_zeros_that_no_field_shows(client, start):
    game = start(ruling("other", "Anna", pool={"Dina": 0}, whists={"Anna": {"Anna": 0}, "Vera": {}}), players=5)
    before = stored(game)
    assert post(client, client.get(f"{game.keep_url}deals/{before.last_uid}/")).status_code == 302
    assert stored(game).record == before.record


def test_editing_a_ruling_rescores_it(client, start):
    game = start(ruling("exposed-talon", "Boris", injured={"Vera": "9"}), players=4)
    post(client, client.get(f"{game.keep_url}deals/{stored(game).last_uid}/"), injured_p3="6")
    assert stored(game).table.bullet.whists == {("Vera", "Boris"): 7}


def test_a_watcher_reads_a_ruling_but_cannot_post_it(client, start):
    game = start(players=4)
    page = tap(client, f"{game.watch_url}dispute/", "Wrong suit", "3 or more", "Boris", "8♣")
    assert "564 whists" in words(page)
    assert RulingFields(page).action is None
    assert game.keep_token not in page.text
    sent = RulingFields(hear(client, game, "A look at the talon", "Vera")).sent
    assert client.post(f"{game.watch_url}write/ruling/", sent).status_code == 403


def test_with_no_game_open_the_prices_follow_the_convention_and_the_players(client, db):
    taps = ("Talon turned up", "Two", "9", "6")
    assert re.search("52 whists on Offender.*7 whists on", words(tap(client, "/", "Ask the referee", "4", *taps)))
    assert "104 whists on Offender" in words(tap(client, "/referee/", "Leningrad", "4", *taps))
    assert "Offender: +22" in words(tap(client, "/referee/", "Hearts", "2", "Revoke", "After"))


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seats", [0, -1])
@pytest.mark.parametrize("in_game", [True, False])
def test_every_hearing_comes_to_a_ruling_at_the_smallest_and_the_largest_table(client, start, kind, seats, in_game):
    players = GAMES[kind].seat_counts[seats]
    game = start(game=kind, players=players)
    for infraction in KINDS[kind].plans:
        for pick in (0, -1):
            place = f"{game.keep_url}dispute/" if in_game else "/referee/"
            page = client.get(address := f"{place}{infraction}/?game={kind}&players={players}")
            while keys := page.context["keys"]:
                page = client.get(urljoin(address, keys[pick].address))
            assert page.context["hearing"].verdict


def test_the_entry_page_leads_to_the_other_tools_of_its_game(client, start):
    game = start()
    tools = {f"{game.keep_url}{tool}/" for tool in ("auction", "questions", "claim", "misere-notes", "play", "rules")}
    assert tools <= {to for _label, to in links(hear(client, game))}
    others = [to for _label, to in links(tap(client, "/referee/", "Hearts")) if not to.startswith("/referee/")]
    assert others == ["/play/?game=hearts&players=4", "/rules/?game=hearts&players=4"]


def test_a_mangled_address_asks_again(client, start):
    game = start(players=["<i>{answer}</i>", "Boris", "Vera"])
    page = client.get(f"{game.keep_url}dispute/looked-at-talon/?who=p9&bid=%00")
    assert "Who looked? <i>{answer}</i> Boris" in words(page)
    assert "Preference · Sochi · 3 players" in words(client.get("/referee/misdeal/?game=go&players=99&convention=x"))
    assert client.get(f"{game.keep_url}dispute/early-heart/").status_code == 404


class TestBleaktrickPenaltyTypedByHand:
    REVOKE = {"infraction": "revoke", "offender": "p1"}

    def test_with_no_sign_it_is_asked_about_and_rewards_nobody(self, client, start):
        game = start(game="bleaktrick")
        response = write(client, game, "ruling", **self.REVOKE, points_p1="7")
        assert "Write −7 for a penalty, or +7 if it is meant." in words(response)
        assert 'value="7"' in response.text
        assert not stored(game).rows

    @pytest.mark.parametrize(("typed", "total"), [("−7", -7), ("+7", 7)])
    def test_with_a_sign_it_is_written_as_it_is(self, client, start, typed, total):
        game = start(game="bleaktrick")
        write(client, game, "ruling", **self.REVOKE, points_p1=typed, points_p2="2")
        assert stored(game).table.totals == {"Anna": total, "Boris": 2, "Vera": 0}

    def test_one_already_stored_keeps_its_figure_when_its_note_is_edited(self, client, start):
        game = start(ruling("revoke", "Anna", points={"Anna": 7}), game="bleaktrick")
        assert edit(client, game, 0, "ruling", **self.REVOKE, points_p1="7", note="agreed").status_code == 302
        assert stored(game).table.totals["Anna"] == 7
