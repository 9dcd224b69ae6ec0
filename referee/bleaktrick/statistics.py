"""How each player's game of Bleaktrick went."""

from dataclasses import dataclass

from referee.bleaktrick.table import BleaktrickTable
from referee.numbers import Number
from referee.sheet import Sheet


@dataclass
class Tally:
    bleak_cards: int = 0
    bleak_points: Number = 0  # written in those rounds, and so never above zero
    tricks: int = 0


def tally(sheet: Sheet) -> dict[str, Tally]:
    """Of the finished rounds. The bleak card counts for whoever held it at the end."""
    tallies = {player: Tally() for player in sheet.table.seats}
    for index, line in enumerate(sheet.lines):
        assert isinstance(line.table, BleaktrickTable)
        if line.table.deals > sheet.before(index).deals and (piles := line.table.last_round):
            for player, cards in piles.cards.items():
                tallies[player].tricks += len(cards)
            if owner := piles.owner:
                tallies[owner].bleak_cards += 1
                tallies[owner].bleak_points += sum(post.amount for post in line.postings if post.player == owner)
    return tallies
