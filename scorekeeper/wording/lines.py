"""A scored line in words, for the screens, the PDF and the CSV alike."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.entries import Entry, NewDealer
from referee.table import Line
from scorekeeper.kinds import KINDS
from scorekeeper.wording import fill, say
from scorekeeper.wording.common import posting_words
from scorekeeper.wording.infractions import INFRACTIONS


class Told(NamedTuple):
    heading: str
    details: str
    postings: list[str]
    warnings: list[str]
    note: str


def headline(game: str, entry: Entry) -> list[str]:
    """What happened, in parts: the first is the heading."""
    if entry.type == "ruling":
        facts = dict(entry)
        return [str(INFRACTIONS[facts["infraction"]]), fill(_("offender: {player}"), player=facts["offender"])]
    if entry.type == "adjustment":
        return [_("Adjustment")]
    if isinstance(entry, NewDealer):
        return [fill(_("The deal goes to {player}"), player=entry.dealer)]
    if entry.type == "end":
        return [_("The table stops here")]
    return KINDS[game].headline(entry)


def tell_entry(game: str, entry: Entry) -> Told:
    """An entry that is not on the sheet, and so has no postings."""
    heading, *details = headline(game, entry)
    return Told(heading, " · ".join(details), [], [], entry.note)


def tell(line: Line) -> Told:
    return tell_entry(line.table.game, line.entry)._replace(
        postings=[posting_words(posting) for posting in line.postings],
        warnings=[say(warning) for warning in line.warnings],
    )
