"""A tournament on paper, as a spreadsheet and as plain text. Only finished tables count in any of them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.numbers import Number
from scorekeeper.exports.printouts import Printout
from scorekeeper.exports.spreadsheet import Cell, csv_of
from scorekeeper.tournaments.overview import Overview
from scorekeeper.tournaments.wording import rule_for_points, rule_for_the_final
from scorekeeper.wording import fill, values
from scorekeeper.wording.direction import isolated, left_to_right

MOST_ROUND_COLUMNS = 10  # beside the names on a page


def rule_in_words(overview: Overview[Any]) -> list[str]:
    record, sizes = overview.record, {len(table) for round in overview.past for table in round}
    has_a_final = record.settings.finalists or overview.first_of_the_final
    return [*rule_for_points(record, sizes), *([rule_for_the_final(record.scoring)] if has_a_final else [])]


def _printout(template: str, overview: Overview[Any], paper: str, day: date | None, **context: object) -> Printout:
    common = {"overview": overview, "record": overview.record, "day": day}
    title = isolated(overview.record.name or str(overview.kind.label))
    return Printout([f"tournaments/print/{template}.html"], title, paper, common | context)


def _drops_points(overview: Overview[Any]) -> bool:
    """Whether the finalists have carried less than all their points."""
    return bool(overview.first_of_the_final and overview.record.scoring.carry != 1)


def protocol(overview: Overview[Any], paper: str, day: date | None) -> Printout:
    overview = overview.official
    by_round = len(overview.rounds) <= MOST_ROUND_COLUMNS
    context = {"rule": rule_in_words(overview), "shows_scores": not overview.kind.table.results_are_balances}
    context["shows_carried"] = _drops_points(overview)
    return _printout("protocol", overview, paper, day, by_round=by_round, **context)


def seating(overview: Overview[Any], paper: str, day: date) -> Printout:
    """The round that is on, and those planned after it."""
    current = [overview.current] if overview.current and not (overview.current.finished and overview.planned) else []
    rounds = [*current, *overview.rounds_ahead]
    tables = [{seat.player: table.number for table in round.tables for seat in table.seats} for round in rounds]
    players = sorted({*overview.record.present, *(tables[0] if tables else ())}, key=str.casefold)
    by_name = [(player, [numbers.get(player) for numbers in tables]) for player in players]
    return _printout("seating", overview, paper, day, rounds=rounds, by_name=by_name)


def cards(overview: Overview[Any], paper: str, day: date, room: str, tables: Mapping[int, str]) -> Printout:
    """`room` and each of the `tables` is a whole address."""
    return _printout("cards", overview, paper, day, room=room, tables=list(tables.items()))


def standings_csv(overview: Overview[Any], separator: str) -> bytes:
    overview = overview.official
    headings = [_("Place"), _("Player"), _("Points"), _("Sum of results"), _("Wins"), _("Games played")]
    rows: list[list[Cell]] = [[*headings, *(round.name for round in overview.rounds), _("From the judge")]]
    if shows_carried := _drops_points(overview):
        rows[0].append(pgettext("into the final", "Carried"))
    for place, entrant, by_round in overview.rows:
        figures: Sequence[Number] = (entrant.points, entrant.total, entrant.wins, len(entrant.played))
        rounds = (played and played.scored.points for played in by_round)
        rows.append([place, entrant.name, *figures, *rounds, entrant.from_the_judge or None])
        if shows_carried:
            rows[-1].append(entrant.carried if entrant.is_finalist else None)
    return csv_of(rows, separator)


def standings_lines(overview: Overview[Any]) -> Iterator[str]:
    yield " · ".join(filter(None, [isolated(overview.record.name), str(overview.kind.label)]))
    words = _("sum of results: {total:signed}; wins: {wins} of {games}")
    for place, entrant, _by_round in overview.rows:
        details = fill(words, total=entrant.total, wins=entrant.wins, games=len(entrant.played))
        yield left_to_right(f"{place}. {isolated(entrant.name)}: {values.number(entrant.points)} ({details})")
