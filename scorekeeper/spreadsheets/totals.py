"""Rows of totals that do not say so. Only a row with no date or number of its own can be one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice

from scorekeeper.spreadsheets.lines import Line

GAMES_THAT_ARE_NO_CHANCE = 8
MOST_UNDER_THE_TOTALS = 3  # rows with no word. With two players, every game is the totals to some scale.


class _Sums:
    """Of each player's figures in some lines."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.sums: defaultdict[str, Decimal] = defaultdict(Decimal)
        self.games, self.lines = Counter[str](), 0
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        self.lines += 1
        for name, figure in line.figures:
            self.sums[name] += figure
            self.games[name] += 1

    def are_in(self, line: Line, fewest: int = 2) -> bool:
        own = dict(line.figures)
        # A sum of rounded figures may be a little off.
        slack = 0 if all(figure == int(figure) for figure in own.values()) and self.lines < 9 else 1
        return self.lines >= fewest and self._fit(own, self.sums, slack)

    def are_scaled_in(self, line: Line) -> bool:
        """As each player's mean, or as money."""
        own = dict(line.figures)
        largest = max(self.sums, key=lambda name: abs(self.sums[name]), default="")
        if not (self.sums.get(largest) and own.get(largest)):
            return False
        scaled = {name: total * own[largest] / self.sums[largest] for name, total in self.sums.items()}
        means = {name: total / self.games[name] for name, total in self.sums.items()}
        return self._fit(own, means, Decimal("0.5")) or self._fit(own, scaled, Decimal("0.5"))

    @staticmethod
    def _fit(own: dict[str, Decimal], due: dict[str, Decimal], slack: Decimal | int) -> bool:
        return own.keys() >= due.keys() and all(abs(figure - due.get(name, 0)) <= slack for name, figure in own.items())


def _may_be_totals(line: Line) -> bool:
    return line.is_bare and not line.fault


def without_totals(games: Sequence[Line]) -> list[Line]:
    """Of all that stands above, of an evening, of a block, or of all that stands below."""
    last_game = max((line.row for line in games if not line.is_bare), default=games[-1].row)
    certain, likely = _totals_between(games, last_game, fewest=1) or _totals_between(games, last_game) or (set(), set())
    if all(line.is_bare for line in games):  # with so many rows to try, even a long sum is met by chance
        certain, likely = set(), certain | likely
    # Among games with no date of their own, one will now and then be the sum of two others.
    matched = certain | likely
    ordinary = sum(line.is_bare and line.row < last_game and line.row not in matched for line in games[1:])
    is_the_custom = not ordinary or (len(likely) > 1 and 3 * len(likely) > ordinary)
    totals = matched if is_the_custom else certain
    kept = without_closing_totals([line for line in games if line.row not in totals])
    may_lead = _may_be_totals(kept[0]) and not all(line.is_bare for line in kept)
    return kept[1:] if may_lead and _Sums(kept[1:]).are_in(kept[0]) else kept


def _totals_between(games: Sequence[Line], last_game: int, fewest: int = 2) -> tuple[set[int], set[int]] | None:
    """The rows that are surely totals, and those that may be chance. Those that close the sheet are in neither.

    Each sums up at least `fewest` games. None unless one sums up several: rows that only repeat a game are games.
    """
    certain, likely, of_several = set[int](), set[int](), False
    whole, part, block, evening, day = _Sums(), _Sums(), _Sums(), _Sums(), games[0].day
    for line in games:
        matched = [sums for sums in (whole, part, block, evening) if _may_be_totals(line) and sums.are_in(line, fewest)]
        if matched:
            of_several |= any(sums.lines > 1 for sums in matched)
            if whole not in matched or line.row < last_game:
                is_sure = line.has_a_word or matched[0].lines >= GAMES_THAT_ARE_NO_CHANCE
                (certain if is_sure else likely).add(line.row)
            part = _Sums()
            continue
        part = _Sums() if line.follows_totals else part
        block = _Sums() if line.follows_headings or line.follows_a_gap else block
        evening, day = (evening if line.day == day else _Sums()), line.day
        for sums in (whole, part, block, evening):
            sums.add(line)
    return (certain, likely) if of_several else None


def without_closing_totals(lines: Sequence[Line]) -> list[Line]:
    """And without the means, money or places under them, and the noughts of formulas that wait for a game."""
    lines = list(lines)
    if not all(line.is_bare for line in lines):
        while _may_be_totals(lines[-1]) and not any(figure for _name, figure in lines[-1].figures):
            lines.pop()
    start = len(lines)
    while start > 1 and _may_be_totals(lines[start - 1]):
        start -= 1
    sums = _Sums(lines[:start])
    for index, line in enumerate(lines[start:], start):
        is_total = sums.are_in(line)
        closes = is_total or line.follows_totals or (line.has_a_word and sums.lines > 1 and sums.are_scaled_in(line))
        if closes:
            below = (one for one in islice(lines, index + is_total, None) if not one.has_a_word)
            unlabelled = list(islice(below, MOST_UNDER_THE_TOTALS + 1))
            if len(unlabelled) <= MOST_UNDER_THE_TOTALS and all(map(sums.are_scaled_in, unlabelled)):
                return lines[:index]
        sums.add(line)
    return lines
