"""An evening's misères, its boldest game and its longest run of all-passes."""

from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from referee.preference.entries import AllPass, Contract, Misere
from referee.sheet import Sheet
from scorekeeper.games.preference.outcomes import is_made, misere_tricks
from scorekeeper.games.types import Highlight
from scorekeeper.scoreboard.columns import spoken_names
from scorekeeper.scoreboard.highlights import played
from scorekeeper.scoreboard.items import Item
from scorekeeper.wording import fill

LOWEST_BOLD_GAME = 8
SHORTEST_RUN = 3
MOST_NAMED = 12


def highlights(sheet: Sheet) -> Iterator[Highlight]:
    deals, names = played(sheet), spoken_names(sheet.table)
    miseres = [
        (names[item.line.entry.declarer], misere_tricks(item.line))
        for item in deals
        if isinstance(item.line.entry, Misere)
    ]
    if miseres:
        yield _miseres(miseres)
    games = [(item.line.entry, item) for item in deals if isinstance(item.line.entry, Contract) and is_made(item.line)]
    if games:
        entry, item = max(games, key=lambda game: game[0].bid.level)
        if entry.bid.level >= LOWEST_BOLD_GAME:
            figure = fill("{player} {bid}", player=names[entry.declarer], bid=entry.bid)
            yield Highlight(_("The highest game made"), figure, fill(_("Deal {number}"), number=item.number))
    run: list[Item] = max((list(run) for passed, run in groupby(deals, _is_all_pass) if passed), key=len, default=[])
    if len(run) >= SHORTEST_RUN:
        span = fill(_("Deals {first} to {last}"), first=run[0].number, last=run[-1].number)
        yield Highlight(_("All-passes in a row"), str(len(run)), span)


def _is_all_pass(item: Item) -> bool:
    return isinstance(item.line.entry, AllPass)


def _miseres(miseres: list[tuple[str, int]]) -> Highlight:
    made = sum(not tricks for _player, tricks in miseres)
    fates = [
        fill(_("{player} took {tricks}") if tricks else _("{player} clean"), player=player, tricks=tricks)
        for player, tricks in miseres[:MOST_NAMED]
    ]
    more = ["…"] if len(miseres) > MOST_NAMED else []
    figure = fill(_("{made} of {count} made"), made=made, count=len(miseres))
    return Highlight(_("Misères"), figure, "; ".join([*fates, *more]))
