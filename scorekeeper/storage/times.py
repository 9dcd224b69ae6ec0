"""When a game's entries were written."""

from datetime import datetime

from scorekeeper.models import Game


def first_written(game: Game) -> dict[str, datetime]:
    """By the entry's uid. A later correction does not change its time, and one from a file may have none."""
    return {uid: time for uid, time in game.places.values_list("uid", "written_at") if time}
