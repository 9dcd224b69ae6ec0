"""A revision in words."""

import json
from collections.abc import Iterator
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from referee.record import read_rules
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.revisions import day_in
from scorekeeper.wording.direction import isolated
from scorekeeper.wording.lines import headline
from scorekeeper.wording.options import option_words


def revision_words(game: Game, revision: Revision | None, other: Revision | None) -> str:
    """What a revision says. Of a set-up, only what `other` says differently."""
    if revision is None:
        return ""
    return data_words(game, bool(revision.place_id), revision.data, other.data if other else "")


def data_words(game: Game, is_entry: bool, data: str, other: str) -> str:
    if not data:
        return ""
    if is_entry:
        entry = sheets.entry_from_data(game, data)
        return " · ".join(filter(None, [*headline(KINDS[game.kind], entry), isolated(entry.note)]))
    return " · ".join(_set_up_words(game, json.loads(data), json.loads(other) if other else None))


def _set_up_words(game: Game, set_up: dict[str, Any], other: dict[str, Any] | None) -> Iterator[str]:
    if other is None or set_up["names"] != other["names"]:
        yield ", ".join(map(isolated, set_up["names"]))
    if other is not None:
        if set_up["title"] != other["title"]:
            yield set_up["title"] or _("No title")
        if set_up.get("date") != other.get("date"):
            yield date_format(day_in(set_up) or timezone.localdate(game.started_at))
        kind = KINDS[game.kind]
        rules = read_rules(game.kind, set_up["rules"], game.starters)
        changed = [name for name in kind.options if set_up["rules"].get(name) != other["rules"].get(name)]
        yield from (option_words(kind, name, rules) for name in changed)
