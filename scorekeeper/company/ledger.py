"""The ledger: every game and money line behind the debts, and every correction to them, the latest first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime, tzinfo
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from referee.dates import noon_of
from referee.roster import Roster
from referee.schema import name_key
from scorekeeper.company.data import CompanyData
from scorekeeper.company.models import ErasedGame, Merge, MoneyLine
from scorekeeper.company.storage import company_games, merges, money
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.company.tables import money_words, tone
from scorekeeper.copies.company_copy import GAME, MONEY, NAME
from scorekeeper.models import Game
from scorekeeper.wording import fill

Sum = tuple[int, str]  # coins and currency
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Change(NamedTuple):
    player: str
    after: Sum
    before: Sum | None = None

    @property
    def words(self) -> str:
        return money_words(*self.after, signed=True)

    @property
    def words_before(self) -> str:
        return money_words(*self.before, signed=True) if self.before else ""

    @property
    def tone(self) -> str:
        return tone(self.after[0])


class GameLine(NamedTuple):
    """`state` is "counted", "corrected" or "correction", or why the game does not count now."""

    order: tuple[date, datetime]
    state: str
    game: GameSummary
    sums: Mapping[str, Sum]
    sums_before: Mapping[str, Sum] | None = None
    erased: ErasedGame | None = None

    @property
    def day(self) -> date:
        return self.order[0]

    @property
    def people(self) -> Iterable[str]:
        return [*self.sums, *(self.sums_before or ())]

    @property
    def changes(self) -> list[Change]:
        if self.sums_before is None:
            return [Change(player, now) for player, now in self.sums.items()]
        nothing = (0, "")
        both = (Change(name, self.sums.get(name, nothing), self.sums_before.get(name, nothing)) for name in self.people)
        return [change for change in dict.fromkeys(both) if change.after != change.before]


class MoneyEntry(NamedTuple):
    order: tuple[date, datetime]
    line: MoneyLine
    people: tuple[str, str]
    currency: str

    @property
    def day(self) -> date | None:
        return self.line.day

    @property
    def words(self) -> str:
        return money_words(self.line.coins, self.currency)


class MergeLine(NamedTuple):
    order: tuple[date, datetime]
    merge: Merge
    people: tuple[str, ...] = ()

    @property
    def day(self) -> date:
        return self.order[0]

    @property
    def words(self) -> str:
        sorts = Counter(key.partition(":")[0] + ":" for key in self.merge.changes)
        games, lines, names = sorts.pop(GAME, 0) + len(self.merge.games), sorts.pop(MONEY, 0), sorts.pop(NAME, 0)
        parts = [
            games and fill(_("games: {count}"), count=games),
            lines and fill(_("payments and balances: {count}"), count=lines),
            names and fill(_("names: {count}"), count=names),
            sorts and _("settings"),
        ]
        return " · ".join(part for part in parts if part)


def _at(time: datetime, zone: tzinfo | None = None) -> tuple[date, datetime]:
    """Looking the zone up takes longer than the rest, so a long loop passes it in."""
    return time.astimezone(zone or timezone.get_current_timezone()).date(), time


def _sums(settled: Mapping[str, Any], roster: Roster) -> dict[str, Sum]:
    coins: dict[str, int] = {}
    for name, amount in settled["coins"].items():
        coins[roster.who(name)] = coins.get(roster.who(name), 0) + amount
    winners_first = sorted(coins.items(), key=lambda item: -item[1])
    return {person: (amount, settled["currency"]) for person, amount in winners_first if amount}


def _corrections(data: CompanyData, gone: Iterable[GameLine]) -> Iterator[GameLine]:
    """Correcting only the spelling of a member's name changes no debt, and makes no line."""
    games = {summary.pk: summary for summary in data.games}
    found: list[tuple[GameSummary, datetime, Any, Any]] = []
    for line in gone:
        if line.erased:
            for one in line.erased.corrections:
                found.append((line.game, datetime.fromisoformat(one["made_at"]), one["before"], one["after"]))
        elif line.state != "taken-out":
            games[line.game.pk] = line.game
    for stored in company_games.corrections(data.company.stored):
        if game := games.get(stored.company_game.game_id):
            found.append((game, stored.made_at, stored.before, stored.after))
    for game, made_at, settled_before, settled_after in found:
        before, after = _sums(settled_before, data.roster), _sums(settled_after, data.roster)
        if before != after:
            yield GameLine(_at(made_at), "correction", game, after, before)


def left_out(data: CompanyData) -> list[GameLine]:
    """Games that once counted. A watcher sees none that was taken out, since that is no longer the company's.

    Any other stands at the time when it left, so that the ledger's first page shows why a debt has changed.
    """
    stored, lines = data.company.stored, []
    for game in (*company_games.reopened(stored), *company_games.not_counted(stored)):
        place = game.in_company
        if place.taken_out:
            state, time = "taken-out", noon_of(game.day) if game.day else game.started_at
        elif game.deleted_at:
            state, time = "deleted", game.deleted_at
        else:
            state, time = "reopened", game.changed_at
        if place.settled and (data.company.keeper or not place.taken_out):
            lines.append(GameLine(_at(time), state, _as_summary(data, game), _sums(place.settled, data.roster)))
    for erased in company_games.erased(stored):
        summary = GameSummary(0, erased.kind, erased.record_id, "", erased.started_at, "", None, "")
        sums = _sums(erased.settled, data.roster)
        lines.append(GameLine(_at(erased.erased_at), "erased", summary, sums, erased=erased))
    return lines


def news(data: CompanyData, since: datetime) -> list[GameLine]:
    """What was done through games' own links to what the company had counted, the latest first."""
    gone = left_out(data)
    lines = [*(line for line in gone if line.state != "taken-out"), *_corrections(data, gone)]
    return sorted((line for line in lines if line.order[1] > since), key=lambda line: line.order, reverse=True)


def _as_summary(data: CompanyData, game: Game) -> GameSummary:
    token = data.company.game(game).token
    return GameSummary(game.pk, game.kind, game.record_id, game.title, game.started_at, token, None, "", game.day)


def _money(data: CompanyData) -> Iterator[MoneyEntry]:
    for line in money.lines(data.company.stored):
        if line.day:
            order = (line.day, line.made_at)
        else:
            order = (date.min, _LONG_AGO) if line.type == "opening" else _at(line.made_at)
        people = data.roster.who(line.payer), data.roster.who(line.payee)
        yield MoneyEntry(order, line, people, data.debts.currency_of(line.money))


def ledger(data: CompanyData, player: str = "") -> list[GameLine | MoneyEntry | MergeLine]:
    """All of it, or the lines that touch one person."""
    gone = left_out(data)
    corrected = list(_corrections(data, gone))
    changed, zone = {line.game.pk for line in corrected}, timezone.get_current_timezone()
    lines: list[GameLine | MoneyEntry | MergeLine] = [line for line in gone if line.sums]
    for summary in data.games:
        if (result := summary.result) and (coins := result.coins):
            sums = {person: (amount, result.currency) for person, amount in coins.items()}
            order = (summary.day, summary.started_at) if summary.day else _at(summary.started_at, zone)
            lines.append(GameLine(order, "corrected" if summary.pk in changed else "counted", summary, sums))
    lines += [*_money(data), *corrected]
    lines += [MergeLine(_at(merge.made_at), merge) for merge in merges.latest(data.company.stored)]
    if player:
        lines = [line for line in lines if name_key(player) in map(name_key, line.people)]
    return sorted(lines, key=lambda line: line.order)[::-1]
