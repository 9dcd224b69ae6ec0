"""The questions of a tournament's merge in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from referee.schema import name_key
from referee.standings.tournament import Adjustment
from referee.tournament_record import TournamentRecord
from scorekeeper.copies.company_copy import Name
from scorekeeper.copies.merge import About, Question
from scorekeeper.copies.tournament_copy import SeatedRound, TournamentSetUp
from scorekeeper.games.kind import KINDS
from scorekeeper.tournaments.forms import SettingsForm
from scorekeeper.tournaments.wording import round_name, rule_for_points, rule_for_the_final
from scorekeeper.wording import fill, values
from scorekeeper.wording.options import option_words
from scorekeeper.wording.questions import Asked, Line, choices_of


def asked(question: Question, records: Sequence[TournamentRecord], players: Mapping[str, Sequence[str]]) -> Asked:
    """`records` are the two copies', and `players` those of each game by its id."""
    headings = {
        About.ROUND: _("The copies differ on who played where"),
        About.NAME: _("The copies differ on a player"),
        About.POINTS: _("The copies differ on the judge’s points"),
        About.SET_UP: _("The settings differ"),
    }
    (mine,), (theirs,) = question.mine, question.theirs
    sides = [list(_lines(question, own, other, records, players)) for own, other in ((mine, theirs), (theirs, mine))]
    return Asked(question.key, headings[question.about], sides[0], sides[1], choices_of(question))


def _lines(
    question: Question, own: Any, other: Any, records: Sequence[TournamentRecord], players: Mapping[str, Sequence[str]]
) -> Iterator[Line]:
    if isinstance(own, SeatedRound):
        name = round_name(int(question.subject), own.final, records[0].settings.match)
        tables = [values.written(list(players[game_id])) for game_id in own.games]
        yield Line(name, [*tables, _("Play has begun.") if own.begun else _("Nobody has begun.")])
    elif isinstance(own, Name) and own.alias_of:
        names = {name_key(name): name for record in records for name in (*record.players, *record.aliases)}
        yield Line(own.text, [fill(_("is now called {player}"), player=names[own.alias_of])])
    elif isinstance(own, Name):
        yield Line(own.text, [_("not here") if own.retired else _("here")])
    elif isinstance(own, Adjustment):
        yield Line(fill("{player}: {points:signed}", player=own.player, points=own.points), [own.reason])
    elif isinstance(own, TournamentSetUp):
        mine, others = (list(_settings(replace(records[0], **side._asdict()))) for side in (own, other))
        yield Line(own.name, [words for words in mine if words not in others])


def _settings(record: TournamentRecord) -> Iterator[str]:
    kind = KINDS[record.game]
    yield date_format(record.day) if record.day else ""
    for name, value in record.settings:
        if field := SettingsForm.base_fields.get(name):
            words = (_("Yes") if value else _("No")) if isinstance(value, bool) else value or "—"
            yield f"{field.label}: {words}"
    yield from rule_for_points(record, {3, 4, 5})
    yield rule_for_the_final(record.scoring)
    rules = kind.table.rules_type.read(dict(record.rules))
    yield from (option_words(kind, name, rules) for name in kind.options)
