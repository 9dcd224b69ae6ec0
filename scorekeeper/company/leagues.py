"""The standings in one kind of game, arranged for the templates."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.numbers import Number, add_up, exact
from referee.results import Counts
from referee.roster import Roster
from referee.standings.company import Rivalry, Standings
from referee.standings.players import Player
from scorekeeper.company import tables
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.company.tables import Cell, Column, SortedTable
from scorekeeper.drawing.chart import draw_lines
from scorekeeper.drawing.svg import Point
from scorekeeper.games.kind import KINDS, Kind
from scorekeeper.scoreboard.statistics import Block
from scorekeeper.wording import values

MOST_LINES = 6  # in a chart
MOST_POINTS = 60
MOST_RIVALRIES = 28  # all pairs of eight
ON_A_PHONE = Point(336, 220)


class Highlight(NamedTuple):
    """A record, or a line of a player's figures."""

    label: str
    figure: str
    holders: str = ""
    summary: GameSummary | None = None


class League:
    """`games` are in the order of `standings.results`."""

    def __init__(
        self,
        kind: Kind,
        games: list[GameSummary],
        roster: Roster,
        query: QueryDict | None,
        to_player: Callable[[str], str],
    ) -> None:
        self.kind, self.roster, self._query, self._to_player = kind, roster, query, to_player
        self.games = games
        self.standings = Standings(kind.name, (summary.result for summary in games if summary.result))

    @cached_property
    def members(self) -> list[Player]:
        return self.standings.players

    def written(self, result: Number) -> str:
        return values.signed(result) if self.standings.by_total else values.number(result)

    def _cell(self, result: Number) -> Cell:
        return tables.signed(result) if self.standings.by_total else tables.plain(result)

    def _balance(self, total: Number, below: Sequence[str] = ()) -> Cell:
        """Rounded for the eye, and exact for sorting."""
        return tables.signed(self.standings.shown(total), below)._replace(value=total)

    def _average(self, member: Player) -> Cell:
        shown = self._cell(exact(round(member.average * 10), 10))
        return Cell(member.average, shown.text)

    def _person(self, member: Player, place: int | None = None) -> Cell:
        guest = self.roster.aliases and not self.roster.is_member(member.name)
        return tables.person(member.name, self._to_player(member.name), [_("guest")] if guest else [], place)

    @cached_property
    def table(self) -> SortedTable:
        by_total = self.standings.by_total
        columns = [
            Column("name", _("Player"), highest_first=False),
            Column("games", pgettext("column", "Games")),
            Column("wins", pgettext("column", "Wins")),
            Column("average", pgettext("column", "Average"), highest_first=self.standings.sign > 0),
            *([Column("total", str(self.kind.balance_label))] if by_total else []),
        ]
        rows = [
            [
                self._person(member, self.standings.places[member]),
                tables.plain(member.games),
                tables.plain(member.wins),
                self._average(member),
                *([self._balance(member.total, _money_won(member))] if by_total else []),
            ]
            for member in self.members
        ]
        return SortedTable(self.kind.name, columns, rows, self.standings.measures[0].name, self._query)

    @property
    def rounding_shows(self) -> bool:
        """Whether somebody's balance is not the sum of his figures on the result pages."""
        return any(
            self.standings.shown(member.total) != add_up(share.shown for share in member.shares.values())
            for member in self.members
        )

    @property
    def played_for_money(self) -> bool:
        return any(member.coins for member in self.members)

    @property
    def chart_title(self) -> str:
        return _("The balance, game by game") if self.standings.by_total else _("Wins, game by game")

    def chart(self, size: Point = ON_A_PHONE, only: Player | None = None) -> SafeString:
        """Of the leaders and those who played most. Empty for a single game, which has no course."""
        games = self.standings.games
        if games < 2:
            return SafeString()
        places = self.standings.places
        telling = sorted(self.members, key=lambda member: (places[member] > 1, -member.games))
        shown = [only] if only else telling[:MOST_LINES]
        after = sorted({*range(0, games, math.ceil(games / MOST_POINTS)), games})
        lines = {member.name: self.standings.running(member, after) for member in shown}
        if not any(map(any, lines.values())):
            return SafeString()
        figures = {game: {name: line[at] for name, line in lines.items()} for at, game in enumerate(after)}
        return draw_lines(figures, self.chart_title, size)

    @property
    def chart_leaves_some_out(self) -> bool:
        return len(self.members) > MOST_LINES

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        return self.standings.rivalries[:MOST_RIVALRIES]

    @cached_property
    def pairs(self) -> int:
        """How many have met, of whom `rivalries` has those who met most."""
        return len(self.standings.rivalries)

    def counts(self, members: Collection[Player]) -> dict[str, Counts]:
        """Their tallies over all of the games."""
        sums = {member.name: defaultdict[str, Number](int) for member in members}
        for index in set().union(*(member.shares for member in members)):
            for player, counts in self.games[index].counts.items():
                if (own := sums.get(self.roster.who(player))) is not None:
                    for key, count in counts.items():
                        own[key] += count
        return {name: dict(own) for name, own in sums.items()}

    @cached_property
    def _all_counts(self) -> dict[str, Counts]:
        return self.counts(self.members)

    @property
    def blocks(self) -> list[Block]:
        return self.kind.career(self._all_counts)

    @property
    def statistics(self) -> Iterator[tuple[Block, SortedTable]]:
        for number, block in enumerate(self.blocks, 1):
            columns = [Column(str(place), label) for place, label in enumerate(block.columns, 1)]
            rows = [
                [self._person(self.standings.by_name[player]), *map(tables.from_text, cells)]
                for player, cells in block.rows
            ]
            columns.insert(0, Column("name", _("Player"), highest_first=False))
            yield block, SortedTable(f"{self.kind.name}-{number}", columns, rows, "", self._query)

    @property
    def records(self) -> Iterator[Highlight]:
        sign = self.standings.sign
        for label, game_of, direction in (
            (_("Best game"), self.standings.best_game, sign),
            (_("Worst game"), self.standings.worst_game, -sign),
        ):
            games = {member: game_of(member) for member in self.members}
            scores = {member: direction * member.shares[game].shown for member, game in games.items()}
            holder = max(games, key=lambda member: (scores[member], -games[member]))
            sharing = [one.name for one in games if (scores[one], games[one]) == (scores[holder], games[holder])]
            yield Highlight(
                label, self.written(direction * scores[holder]), values.written(sharing), self.games[games[holder]]
            )
        yield from _most(_("Most wins in a row"), {one.name: one.streaks.wins for one in self.members}, least=2)
        yield from _most(_("Most games played"), {one.name: one.games for one in self.members}, least=2)
        for key, words in self.kind.record_counts.items():
            yield from _most(str(words), {name: own.get(key, 0) for name, own in self._all_counts.items()}, least=1)

    @property
    def steps(self) -> list[tuple[GameSummary, list[tuple[str, str, str]]]]:
        """The latest game first, with each player's result in it and his balance after it."""
        balances, found = Counter[str](), []
        for summary, result in zip(self.games, self.standings.results, strict=True):
            balances.update({share.player: share.result for share in result.shares})
            steps = [
                (one.player, self.written(one.shown), self.written(self.standings.shown(balances[one.player])))
                for one in result.shares
            ]
            found.append((summary, steps))
        return found[::-1]

    def rivals_of(self, member: Player) -> SortedTable:
        by_total = self.standings.by_total
        columns = [
            Column("name", _("Opponent"), highest_first=False),
            Column("games", pgettext("column", "Games")),
            Column("ahead", pgettext("column", "Ahead")),
            Column("behind", pgettext("column", "Behind")),
            *([Column("total", pgettext("column", "Own result"))] if by_total else []),
        ]
        rows = [
            [
                self._person(pair.other),
                *map(tables.plain, (pair.games, pair.ahead, pair.behind)),
                *([self._balance(pair.total)] if by_total else []),
            ]
            for pair in self.standings.rivals_of(member)
        ]
        return SortedTable(f"{self.kind.name}-rivals", columns, rows, "games", self._query)

    def headline(self, member: Player) -> list[tuple[str, Cell]]:
        """The figures at the top of his page."""
        balance = (str(self.kind.balance_label), self._balance(member.total, _money_won(member)))
        return [
            (_("Place"), tables.plain(self.standings.places[member])),
            (pgettext("column", "Games"), tables.plain(member.games)),
            (pgettext("column", "Wins"), tables.plain(member.wins)),
            balance if self.standings.by_total else (pgettext("column", "Average"), self._average(member)),
        ]

    def highlights_of(self, member: Player) -> Iterator[Highlight]:
        best, worst = self.standings.best_game(member), self.standings.worst_game(member)
        yield Highlight(_("Best game"), self.written(member.shares[best].shown), summary=self.games[best])
        if member.games > 1:
            yield Highlight(_("Worst game"), self.written(member.shares[worst].shown), summary=self.games[worst])
            if self.standings.by_total:
                yield Highlight(_("Average per game"), self._average(member).text)
            wins, without_a_win, current = member.streaks
            yield Highlight(_("Most wins in a row"), str(wins))
            yield Highlight(_("Most games in a row without a win"), str(without_a_win))
            yield Highlight(_("Wins in a row now") if current > 0 else _("Games since the last win"), str(abs(current)))


def _money_won(member: Player) -> list[str]:
    return [tables.money_words(coins, currency, signed=True) for currency, coins in sorted(member.coins.items())]


def _most(label: str, figures: dict[str, Number], least: int) -> Iterator[Highlight]:
    """A record that everybody shares is none."""
    best = max(figures.values())
    holders = [name for name, figure in figures.items() if figure == best]
    if best >= least and len(holders) < len(figures):
        yield Highlight(label, values.number(best), values.written(holders))


def leagues_of(
    games: Iterable[GameSummary],
    roster: Roster,
    query: QueryDict | None = None,
    to_player: Callable[[str], str] = lambda _name: "",
) -> list[League]:
    """One for each kind that was played, the most played first. The roster has been applied to them."""
    played: dict[str, list[GameSummary]] = {name: [] for name in KINDS}
    for summary in games:
        if summary.result and summary.result.played:
            played[summary.kind].append(summary)
    leagues = [League(KINDS[name], own, roster, query, to_player) for name, own in played.items() if own]
    return sorted(leagues, key=lambda league: -len(league.games))
