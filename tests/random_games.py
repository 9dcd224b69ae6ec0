"""Random but possible games, over every convention, option and number of players."""

from referee import read_record
from referee.preference.all_pass import takers
from referee.preference.bids import CONTRACTS
from referee.preference.rules import CONVENTIONS, Rules
from referee.record import read_entry
from tests.records import NAMES, record

CHOICES = {name: [True, False] for name, field in Rules.model_fields.items() if isinstance(field.default, bool)} | {
    "responsibility": ["full", "half"],
    "whist": ["greedy", "gentleman"],
    "whist_quotas": [[4, 3, 2, 1, 0]],
    "high_whist_liability": ["last", "both", "shared"],
    "ten": ["whisted", "checked"],
    "all_pass": ["mountain", "whists"],
    "clean_bonus": ["pool", "mountain"],
    "refused_talon": [1, 2],
    "penalties": ["rulebook", "code"],
    "five_seats": ["left", "code"],
    "bomb_order": ["merged", "code"],
    "blind_limit": [8, 16],
    "flat_consolation": [10, 15],
    "stake": ["0.5", "0.033", "10"],
}
HEARTS_CHOICES = {
    "variant": ["black-maria", "spot"],
    "queen_points": [0, 5, 26],
    "moon": ["subtract", "subtract-if-losing", "none"],
    "passes": [["right"], ["left", "scatter", "none"]],
    "jack_of_diamonds": [-10],
}
TABLES = [(convention, players) for convention in CONVENTIONS for players in range(2, 6)]


def random_game(random, convention, players, length=25, comings_and_goings=True):
    options = {name: random.choice(values) for name, values in CHOICES.items() if random.random() < 0.3}
    if random.random() < 0.1:
        options |= {"ends": "deals", "deals": length}
    data = record(players=players, convention=convention, pool=random.choice([4, 10, 20]), **options)
    table = read_record(data).opening()
    for _ in range(length):
        entry = preference_entry(random, table, comings_and_goings)
        table = table.write(read_entry("preference", entry)).table
        data["entries"].append(entry)
    return data


def random_hearts(random, length=8):
    """Every round comes from a real share-out of the deck."""
    players = random.randint(2, 6)
    options = {name: random.choice(values) for name, values in HEARTS_CHOICES.items() if random.random() < 0.5}
    if players != 5 and random.random() < 0.3:
        options["removed"] = "2S 2C 2D 2H"
    data = record(game="hearts", players=players, target=2000, **options)
    table = read_record(data).opening()
    for _ in range(length):
        entry = hearts_entry(random, table)
        table = table.write(read_entry("hearts", entry)).table
        data["entries"].append(entry)
    return data


def hearts_entry(random, table):
    roll = random.random()
    if roll < 0.1 and len(table.seats) < 6:
        return _join(random, table)
    if roll < 0.2 and len(table.seats) > 2:
        return {"type": "leave", "player": random.choice(table.seats)}
    takers = random.sample(table.seats, random.randint(1, len(table.seats)))
    points = dict.fromkeys(table.seats, 0)
    for worth in table.layout.worths.values():
        points[random.choice(takers)] += worth
    return {"type": "round", "points": points, "jack": random.choice(takers)}


def bleaktrick_round(random, table):
    """Each card wins one trick at most, so no pile holds more of a value than the deck."""
    values = random.sample(list(range(1, 11)) * 4, table.round_in_play.tricks_left)
    return {"type": "round", "tricks": [[random.choice(table.seats), value] for value in values]}


def _join(random, table):
    newcomer = random.choice([name for name in NAMES if name not in table.seats])
    return {"type": "join", "player": newcomer, "after": random.choice([None, *table.seats])}


def _share(random, tricks, players):
    counts = dict.fromkeys(players, 0)
    for _ in range(tricks):
        counts[random.choice(players)] += 1
    return counts


def preference_entry(random, table, comings_and_goings):
    hands, roll = table.hands, random.random()
    declarer, bid = random.choice(hands.players), random.choice(CONTRACTS)
    blind = table.rules.blind and random.random() < 0.3
    if roll < 0.04 and comings_and_goings and len(table.seats) < 5:
        return _join(random, table)
    if roll < 0.08 and comings_and_goings and len(table.seats) > 2:
        return {"type": "leave", "player": declarer}
    if roll > 0.85:
        infraction = random.choice(["revoke", "looked-at-trick", "looked-at-discard", "wrong-card-count"])
        return {"type": "ruling", "infraction": infraction, "offender": declarer, "in_play": True}
    if roll < 0.3:
        dealer = {hands.dealer: random.randint(0, 2)} if len(takers(hands, table.rules)) > 3 else {}
        tricks = _share(random, 10 - sum(dealer.values()), hands.players) | dealer
        looked = random.sample(hands.players, random.randint(0, 1)) if blind else []
        return {"type": "all-pass", "tricks": tricks, "blind": blind, "open_pass": looked}
    if roll < 0.4:
        shared = bool(hands.idle_dealer) and random.random() < 0.3
        return {"type": "misere", "declarer": declarer, "tricks": random.choice([0, 0, 1, 3]), "shared": shared}
    if roll < 0.45:
        return {"type": "without-three", "declarer": declarer, "bid": str(bid), "blind": blind}

    defenders = hands.defenders(declarer)
    passes = dict.fromkeys(defenders, "pass")
    whisted = [
        dict.fromkeys(defenders, "whist"),
        passes | {random.choice(defenders): random.choice(["whist", "alone"])},
    ]
    whisted += [passes | {hands.dealer: "whist"}] if hands.idle_dealer else []
    unplayed = [passes] + ([passes | {defenders[-1]: "half"}] if bid.level < 8 else [])
    defence = random.choice(whisted * 2 + unplayed + ([{}] if bid.level == 10 else []))
    took = min(10, bid.level + random.randint(-2, 2))
    return {
        "type": "contract",
        "declarer": declarer,
        "bid": str(bid),
        "defence": defence,
        "tricks": {} if defence in unplayed else {declarer: took} | _share(random, 10 - took, defenders),
        "talon": random.choice([None, None, None, "ace", "two-aces", "refused"]),
        "blind": blind,
    }
