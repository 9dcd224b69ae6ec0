"""How each player's game of Hearts went."""

from dataclasses import dataclass

from referee.hearts.entries import Round
from referee.hearts.scoring import queen_holder, shooter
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
    tallies = {player: Tally() for player in sheet.table.seats}
    for entry in (line.entry for line in sheet.lines if isinstance(line.entry, Round)):
        queen, moon = queen_holder(entry), shooter(entry)
        for player, own in tallies.items():
            own.queens += player == queen
            own.moons += player == moon
            own.suns += player == moon and entry.sun
            own.clean_rounds += not (moon or entry.points.get(player))
            own.jacks += player == (moon if entry.sun else entry.jack)
    return tallies
