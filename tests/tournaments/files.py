"""Short ways to write a tournament down."""

from tests.records import record


def table(game="preference", /, **totals):
    return record({"type": "result", "totals": totals}, game=game, players=list(totals))


def tournament_file(*rounds, game="preference", **more):
    """A round may be just the list of its tables."""
    rounds = [one if isinstance(one, dict) else {"tables": one} for one in rounds]
    players = dict.fromkeys(name for one in rounds for table in one.get("tables", ()) for name in table["players"])
    return {"format": 1, "tournament": "Cup", "game": game, "players": list(players), "rounds": rounds} | more
