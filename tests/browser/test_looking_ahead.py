"""With no server the scripts work out who deals and what may be bid. Here the referee checks them."""

import random

import pytest
from playwright.sync_api import expect

from referee import read_record, replay
from referee.bleaktrick.rules import Rules as BleaktrickRules
from referee.bleaktrick.scoring import possible_owners
from referee.preference.bids import CONTRACTS, MISERE
from referee.preference.questions import may_name
from referee.preference.rules import CONVENTIONS, Rules
from scorekeeper.games.kind import KINDS
from tests.browser.table import tap, wait_for_version
from tests.records import record

DEALS = 14
# Taps random keys and saves, and notes where the form stood after each deal. All-passes and moons are made common.
PLAY = """async ([dice, deals]) => {
    const [key, stood] = [document.getElementById("outbox").dataset.key, []];
    while (stood.length < deals && !stood.at(-1)?.hints.over) {
        for (let step; (step = document.querySelector("#deal .steps > .open")); ) {
            let keys = [...step.querySelectorAll(":is([type=radio], button):enabled:not([value=back])")];
            if (dice.pop() < 0.4 && keys.some(({ name }) => name.startsWith("hearts"))) keys = keys.slice(-1);
            const allPass = dice.pop() < 0.4 && keys.find(({ value }) => value === "all-pass");
            (allPass || keys[Math.floor(dice.pop() * keys.length)]).click();
        }
        const extra = ".optional > :not([hidden]) :is([name=sun], [name=no_tricks]):enabled";
        if (dice.pop() < 0.5) document.querySelector(extra)?.click();
        document.querySelector("[data-save]").click();
        while (document.querySelector("#deal[aria-busy]")) await new Promise((go) => setTimeout(go, 15));
        stood.push(JSON.parse(localStorage[`draft:${key}:`]).next);
    }
    return stood;
}"""
TABLES = [
    *({"convention": name, "players": 2 + place % 4, "pool": 1000} for place, name in enumerate(CONVENTIONS)),
    {"convention": "mailru", "players": 2, "pool": 1000, "exit_by_failed": True, "exit_by_unwhisted": False},
    {"convention": "sport", "players": 5, "pool": 1000},
    {"game": "hearts", "players": 3, "variant": "black-maria", "moon": "choice", "jack_of_diamonds": -10},
    {"game": "hearts", "players": 4, "target": 52, "exact_target_halves": True, "moon": "subtract-if-losing"},
    {"game": "hearts", "players": 4, "target": 26, "partners": True, "tie": "play-on", "no_trick_bonus": -5},
    {"game": "hearts", "players": 5, "variant": "spot", "rounds": 3, "moon": "none", "no_trick_bonus": -5},
]


def test_offline_the_form_stands_where_the_referee_would_put_it(phone, server):
    for seed, set_up in enumerate(TABLES):
        game, dice = server.store(record(**set_up))[0], random.Random(seed)
        phone.goto(game)
        phone.wait_for_selector("#deal .steps > .open")
        phone.context.set_offline(True)
        ahead = phone.evaluate(PLAY, [[dice.random() for _ in range(DEALS * 100)], DEALS])
        phone.context.set_offline(False)
        wait_for_version(phone, len(ahead))
        sheet = replay(read_record(phone.request.get(f"{game}record.json").json()))
        ids = {name: f"p{number}" for number, name in enumerate(sheet.table.seats, 1)}
        assert sheet.warnings == [], set_up
        for line, stood in zip(sheet.lines, ahead, strict=True):
            assert stood["hints"] == KINDS[line.table.game].deal_form.hints(line.table, ids), set_up
            assert stood["fields"]["dealer"] == ids[line.table.dealer], set_up


@pytest.mark.parametrize(
    ("set_up", "keys", "words"),
    [
        ({"game": "hearts", "players": 4}, ["Anna", "13"], "Vera deals · Pass 3 cards across · Round 3"),
        (
            {"game": "hearts", "players": 4, "target": 50},
            ["Anna", "13"],
            "Game over: someone has reached 50. The result will show when you are back online.",
        ),
        ({"convention": "leningrad"}, ["All-pass", "2", "3"], "Vera deals · all-pass at 6 · bids from 7♠"),
    ],
)
def test_offline_the_form_says_who_deals(phone, server, set_up, keys, words):
    phone.goto(server.store(record(**set_up))[0])
    phone.context.set_offline(True)
    tap(phone, *keys, "Save", *keys, "Save")
    expect(phone.locator("[data-next]")).to_have_text(words)


def test_after_an_auction_the_form_offers_what_the_referee_allows(phone, server):
    game, rules = server.store(record(convention="classic"))[0], Rules.read({"convention": "classic"})
    for won, blind in [(MISERE, False), (MISERE, True), *((bid, bid.level % 2 == 1) for bid in CONTRACTS[2::5])]:
        phone.goto(f"{game}?who=p2&lowest={won}&blind={'on' if blind else ''}")
        phone.wait_for_selector("#deal .steps > .open")
        offered = phone.locator("[name=bid]:enabled").evaluate_all("(keys) => keys.map(({ value }) => value)")
        assert offered == [str(bid) for bid in (*CONTRACTS, MISERE) if may_name(bid, won, rules, blind=blind).allowed]


def test_the_bleak_card_is_offered_to_those_who_can_own_it(phone, server):
    dice, rounds = random.Random(1), [{"A": [7, 10], "B": [2, 9, 9], "C": [8, 8], "D": [10, 10]}]
    for _ in range(500):
        cards = [(dice.choice("ABCD"), value) for value in dice.sample([*range(1, 11)] * 4, 9)]
        rounds.append({player: [value for winner, value in cards if winner == player] for player in "ABCD"})
    phone.goto(server.store(record(game="bleaktrick"))[0])
    script = """async (rounds) => {
        const { name } = performance.getEntriesByType("resource").find(({ name }) => name.includes("/bleak-card."));
        const { possibleOwners } = await import(name);
        return rounds.map((piles) => possibleOwners(piles, 7));
    }"""
    found = phone.evaluate(script, rounds)
    assert found == [possible_owners(piles, BleaktrickRules.read({})) for piles in rounds]
    assert found[0] == ["B"]


def test_keys_keep_their_places_and_a_quick_three_three_counts_twice(phone, server):
    phone.goto(server.store(record(players=4))[0])
    phone.wait_for_selector("#deal .steps > .open")
    gleb = phone.get_by_role("radio", name="Gleb", exact=True).first
    place = gleb.bounding_box()
    tap(phone, "All-pass", "1")
    box = phone.locator("#deal .open [value='3']").bounding_box()
    touch = """([x, y]) => [1, 2].forEach((detail) => document.elementFromPoint(x, y).dispatchEvent(
        new MouseEvent("click", { bubbles: true, detail, clientX: x, clientY: y })))"""
    expect(phone.locator(".patch")).to_have_count(0)
    phone.evaluate(touch, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    expect(phone.locator(".chips > *")).to_have_text(["All-pass", "Anna 1", "Boris 3", "Vera 3", "Gleb 3"])
    tap(phone, "Save")
    wait_for_version(phone, 1)
    assert gleb.bounding_box() == place
