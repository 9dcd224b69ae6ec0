"""How each player's game of Hearts went."""

from dataclasses import dataclass

from referee.hearts.entries import Round
from referee.hearts.scoring import queen_holder, shooter, sole_taker, written_shooter
from referee.hearts.table import HeartsTable
from referee.sheet import Sheet


@dataclass
class Tally:
    queens: int = 0
    moons: int = 0  # a sun is a moon too
    suns: int = 0
    clean_rounds: int = 0
    jacks: int = 0


def tally(sheet: Sheet) -> dict[str, Tally]:
    """Of the rounds that were played out. Taking nothing while another shoots the moon is no clean round."""
    tallies = {player: Tally() for player in sheet.table.results}
    for line in sheet.lines:
        entry, table = line.entry, line.table
        if isinstance(entry, Round) and isinstance(table, HeartsTable):
            queen, moon = queen_holder(entry, table.layout), shooter(entry, table.rules)
            written_moon = entry.as_written and written_shooter(entry.points, table.seats, table.layout)
            for player in table.seats:
                own = tallies[player]
                own.queens += player == queen
                own.moons += player == moon
                own.suns += player == moon and entry.sun
                own.clean_rounds += not (moon or written_moon or entry.points.get(player))
                own.jacks += player == (sole_taker(entry) if entry.sun else entry.jack)
    return tallies
