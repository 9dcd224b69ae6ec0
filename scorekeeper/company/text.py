"""A company's standings and debts as plain text."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.debts import Debts
from referee.standings.company import Standings
from scorekeeper.company.tables import money_words
from scorekeeper.games.kind import KINDS
from scorekeeper.wording import fill, values
from scorekeeper.wording.direction import isolated, left_to_right


def company_lines(name: str, standings: Mapping[str, Standings], debts: Debts) -> Iterator[str]:
    yield name
    for kind_name, own in standings.items():
        games = fill(ngettext("{count} game", "{count} games", own.games), count=own.games)
        yield f"{KINDS[kind_name].label} · {games}"
        for player, place in own.places.items():
            total = values.signed(own.shown(player.total)) if own.by_total else values.number(player.total)
            played = fill(_("wins: {wins} of {games}"), wins=player.wins, games=player.games)
            yield left_to_right(f"{place}. {isolated(player.name)}: {total} ({played})")
    yield from debt_lines(debts)


def debt_lines(debts: Debts) -> Iterator[str]:
    yield _("Who pays whom:") if debts.transfers else _("Nobody owes anything.")
    for payer, payee, coins, currency in debts.transfers:
        yield left_to_right(f"{values.pays(payer, payee)}: {money_words(coins, currency)}")
