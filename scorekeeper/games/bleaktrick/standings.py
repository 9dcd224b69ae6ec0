"""Bleaktrick's figures for the scoreboard."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.bleaktrick.entries import Round
from referee.bleaktrick.statistics import tally
from referee.bleaktrick.table import BleaktrickTable
from referee.sheet import Sheet
from referee.table import Line
from scorekeeper.games.types import Highlight, Mark
from scorekeeper.scoreboard.columns import spoken_names
from scorekeeper.scoreboard.highlights import most
from scorekeeper.scoreboard.progress import Progress, points_progress
from scorekeeper.wording import fill


def progress(table: BleaktrickTable) -> Progress | None:
    return points_progress(table, table.rules.rounds, table.rules.target)


def gist(line: Line, before: BleaktrickTable) -> tuple[str, str] | None:
    assert isinstance(line.table, BleaktrickTable)
    if isinstance(line.entry, Round) and line.entry.tricks and line.table.deals == before.deals:
        winner, card = line.entry.tricks[-1]
        words = _("Trick {number}: {player}, card {card}")
        return fill(words, number=len(line.entry.tricks), player=spoken_names(before)[winner], card=card), ""
    if not line.entry.is_deal or line.table.deals == before.deals:
        return None
    owner = line.table.may_look
    return fill(_("Bleak card: {player}"), player=spoken_names(before)[owner]) if owner else _("No bleak card"), ""


def highlights(sheet: Sheet) -> Iterator[Highlight]:
    tallies = tally(sheet)
    yield from most(_("Most bleak cards"), {player: own.bleak_cards for player, own in tallies.items()}, sheet.table)
    yield from most(_("Most tricks"), {player: own.tricks for player, own in tallies.items()}, sheet.table)


def marks(line: Line, player: str) -> list[Mark]:
    assert isinstance(line.table, BleaktrickTable)
    return [Mark("●", _("the bleak card"))] if line.entry.is_deal and line.table.may_look == player else []
