"""The figures of Hearts for the scoreboard."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.hearts.entries import Round
from referee.hearts.scoring import queen_holder, shooter
from referee.hearts.statistics import tally
from referee.hearts.table import HeartsTable
from referee.sheet import Sheet
from referee.table import Line
from scorekeeper.games.types import Highlight, Mark
from scorekeeper.scoreboard.columns import spoken_names
from scorekeeper.scoreboard.highlights import most
from scorekeeper.scoreboard.progress import Progress, points_progress
from scorekeeper.wording import fill, values


def figures(table: HeartsTable, player: str) -> tuple[str, str]:
    asides = []
    if player not in table.seats:
        asides.append(_("has left"))
    if table.rules.partners:
        asides.append(fill(_("pair {total}"), total=table.results[player]))
    if player in table.near_the_end:
        asides.append(fill(_("{points} to go"), points=max(0, table.rules.target - table.totals[player])))
    return values.number(table.totals[player]), ", ".join(asides)


def progress(table: HeartsTable) -> Progress | None:
    rounds = table.rules.rounds
    return points_progress(table, rounds, None if rounds else table.rules.target)


def gist(line: Line, before: HeartsTable) -> tuple[str, str] | None:
    """The points stand in the columns beside it."""
    if not isinstance(line.entry, Round):
        return None
    entry, names = line.entry, spoken_names(before)
    if moon := shooter(entry, before.rules):
        words = _("{player} shoots the sun") if entry.sun else _("{player} shoots the moon")
        return fill(words, player=names[moon]), ""
    queen = queen_holder(entry, before.layout)
    return fill(_("Q♠: {player}"), player=names[queen]) if queen else _("Round"), ""


def highlights(sheet: Sheet) -> Iterator[Highlight]:
    tallies, names = tally(sheet), spoken_names(sheet.table)
    if moons := {names[player]: own.moons for player, own in tallies.items() if own.moons}:
        shooters = [name if count == 1 else f"{values.written(name)} ×{count}" for name, count in moons.items()]
        yield Highlight(
            _("Moons shot"), values.written(shooters), fill(_("In all: {count}"), count=sum(moons.values()))
        )
    yield from most(_("Most queens taken"), {player: own.queens for player, own in tallies.items()}, sheet.table)
    yield from most(_("Most clean rounds"), {player: own.clean_rounds for player, own in tallies.items()}, sheet.table)


def marks(line: Line, player: str) -> list[Mark]:
    entry, table = line.entry, line.table
    if not (isinstance(entry, Round) and isinstance(table, HeartsTable)):
        return []
    jack = [Mark(_("J♦"), _("the jack"))] if entry.jack == player else []
    if shooter(entry, table.rules) == player:
        return [Mark(_("Shot the sun") if entry.sun else _("Shot the moon")), *jack]
    return [Mark(_("Q♠"), _("the queen")), *jack] if queen_holder(entry, table.layout) == player else jack
