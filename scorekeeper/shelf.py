"""Scoring many stored games at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from scorekeeper import sheets
from scorekeeper.models import Game, Revision
from scorekeeper.sheets import Row, ScoredGame

GAMES_IN_A_QUERY = 500


def load_all(games: Iterable[Game]) -> Iterator[ScoredGame]:
    """Like `sheets.load` for each game in turn, without a query for each."""
    waiting = iter(games)
    while batch := list(islice(waiting, GAMES_IN_A_QUERY)):
        revisions = Revision.objects.filter(game__in=batch, current=True, entry__isnull=False).exclude(data="")
        columns = revisions.order_by("entry__position").values_list(
            "game_id", "entry__uid", "stamp", "data", "entry__position"
        )
        rows: defaultdict[int, list[Row]] = defaultdict(list)
        for game_id, *row in columns:
            rows[game_id].append(Row._make(row))
        for game in batch:
            yield sheets.score(game, rows[game.pk])
