"""A score pad: a row of figures for each round, which are its points or the running totals."""

from collections.abc import Mapping, Sequence

from referee.hearts.entries import Round
from referee.hearts.rules import Rules
from referee.hearts.scoring import adds_up, written_shooter

Figures = Mapping[str, int]


def best_reading(rows: Sequence[Figures], rules: Rules, seats: Sequence[str]) -> tuple[list[dict[str, int]], int]:
    """Each round's points by the reading under which more rounds add up, and how many do. No figure is no change."""
    as_points = [{player: row.get(player, 0) for player in seats} for row in rows]
    as_totals, totals = [], dict.fromkeys(seats, 0)
    for row in rows:
        as_totals.append({player: row.get(player, totals[player]) - totals[player] for player in seats})
        totals |= row

    def merit(rounds: list[dict[str, int]]) -> tuple[int, int]:
        """Where as many add up, the reading that is less far off is the likelier."""
        due = rules.layout(len(seats)).points
        missed = [abs(sum(points.values()) - due) for points in rounds if not adds_up(points, rules, seats)]
        return len(rounds) - len(missed), -sum(missed)

    best = max(as_points, as_totals, key=merit)
    return best, merit(best)[0]


def round_of(points: Figures, rules: Rules, seats: Sequence[str]) -> Round:
    """One that scores exactly these points: by the rules if it can, and otherwise as written."""
    layout = rules.layout(len(seats))
    shooter = written_shooter(points, seats, layout)
    if shooter and not points[shooter]:
        return Round(points={player: layout.points if player == shooter else 0 for player in seats})
    is_usual = min(points.values()) >= 0 and layout.queen <= max(points.values()) < layout.points
    return Round.read({"as_written": not (is_usual and sum(points.values()) == layout.points), "points": dict(points)})
