"""Short ways to write a game down."""

from referee import read_record, replay

NAMES = ["Anna", "Boris", "Vera", "Gleb", "Dina", "Egor"]


def record(*entries, game="preference", players=3, **rules):
    names = NAMES[:players] if isinstance(players, int) else players
    return {"format": 1, "game": game, "players": names, "rules": rules, "entries": list(entries)}


def sheet(*entries, **set_up):
    return replay(read_record(record(*entries, **set_up)))


def score(*entries, **set_up):
    return sheet(*entries, **set_up).summary()


def contract(declarer, bid, tricks=None, /, **more):
    """Capitalised keywords are the defense: `contract("Anna", "6S", 6, Boris="whist", Vera="pass")`."""
    defence = {name: more.pop(name) for name in list(more) if name[0].isupper()}
    counts = {declarer: tricks} if isinstance(tricks, int) else tricks or {}
    return {"type": "contract", "declarer": declarer, "bid": bid, "defence": defence, "tricks": counts, **more}


def misere(declarer, tricks, **more):
    return {"type": "misere", "declarer": declarer, "tricks": tricks, **more}


def all_pass(*counts, **more):
    """The counts are Anna's, Boris's and so on."""
    return {"type": "all-pass", "tricks": dict(zip(NAMES, counts, strict=False)), **more}


def hearts_round(*points, **more):
    return {"type": "round", "points": dict(zip(NAMES, points, strict=False)), **more}


def bleak_round(tricks, **more):
    """`"A9 B7 V10"`: each trick's winner by his initial, and the card's value."""
    names = {name[0]: name for name in NAMES}
    return {"type": "round", "tricks": [[names[trick[0]], int(trick[1:])] for trick in tricks.split()], **more}


def ruling(infraction, offender, **more):
    return {"type": "ruling", "infraction": infraction, "offender": offender, **more}


def adjustment(**figures):
    return {"type": "adjustment", **figures}


def result(*totals, **more):
    return {"type": "result", "totals": dict(zip(NAMES, totals, strict=False)), **more}
