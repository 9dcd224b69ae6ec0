"""A scored line in words, for the screens, the PDF and the CSV alike."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.entries import Entry, FinalResult, Join, Leave, NewDealer
from referee.table import Account, Line, Posting, Table
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import fill, say, values


class Told(NamedTuple):
    heading: str
    details: str
    postings: list[str]
    warnings: list[str]
    note: str


def headline(kind: BaseKind, entry: Entry, table: Table | None = None) -> list[str]:
    """What happened, in parts: the first is the heading. Without the `table` after it, nothing that hangs on rules."""
    if entry.type == "ruling":
        facts = dict(entry)
        offender = fill(_("offender: {player}"), player=facts["offender"])
        return [str(kind.infractions[facts["infraction"]]), offender, *kind.ruling_details(entry)]
    if isinstance(entry, Join):
        seat = [fill(_("seated next after {player}"), player=entry.after)] if entry.after else []
        return [fill(_("{player} joins"), player=entry.player), *seat]
    if isinstance(entry, Leave):
        return [fill(_("{player} leaves"), player=entry.player)]
    if entry.type == "adjustment":
        return [_("Adjustment")]
    if isinstance(entry, NewDealer):
        return [fill(_("The deal goes to {player}"), player=entry.dealer)]
    if isinstance(entry, FinalResult):
        totals = values.counts({name: values.number(one) for name, one in entry.totals.items()})
        places = [fill(_("places: {places}"), places=values.counts(entry.places))] if entry.places else []
        return [_("Result written down"), totals, *places]
    if entry.type == "end":
        return [_("The game was ended")]
    return kind.headline(entry, table)


def tell_entry(kind: BaseKind, entry: Entry, table: Table | None = None) -> Told:
    """An entry that is not on the sheet, and so has no postings."""
    heading, *details = headline(kind, entry, table)
    return Told(heading, " · ".join(details), [], [], entry.note)


def tell(line: Line) -> Told:
    return tell_entry(BaseKind.of(line.table), line.entry, line.table)._replace(
        postings=[*map(say, line.remarks), *map(posting_words, line.postings)],
        warnings=[say(warning) for warning in line.warnings],
    )


def gist(line: Line, before: Table) -> tuple[str, str]:
    """One row's worth: what was played, and how it went."""
    kind = BaseKind.of(before)
    if own := kind.gist(line, before):
        return own
    told = tell_entry(kind, line.entry, line.table)
    # A result's figures stand in the columns beside it.
    return told.heading, "" if isinstance(line.entry, FinalResult) else told.details


def account_words(player: str, account: Account, on: str | None) -> str:
    words = {
        Account.POOL: _("{player}: pool"),
        Account.MOUNTAIN: _("{player}: mountain"),
        Account.WHISTS: _("{player}: whists on {on}") if on else _("{player}: whists"),
        Account.POINTS: _("{player}: points"),
        Account.RESULT: _("{player}: result"),
    }
    return fill(words[account], player=player, on=on)


def posting_words(posting: Posting) -> str:
    """Such as "Boris: 8 whists on Anna, 4 tricks at 2"."""
    if posting.account is Account.WHISTS:
        words = _("{player}: {amount:whists} on {on}, {reason}")
    elif posting.account in (Account.POINTS, Account.RESULT):
        words = _("{player}: {amount:signed}, {reason}")
    elif posting.account is Account.POOL:
        words = _("{player}: {amount} to the pool, {reason}")
    elif posting.amount < 0:
        return fill(
            _("{player}: {amount} off the mountain, {reason}"), **posting._replace(amount=-posting.amount)._asdict()
        )
    else:
        words = _("{player}: {amount} to the mountain, {reason}")
    return fill(words, **posting._asdict())


def item_name(kind: BaseKind, entry: Entry, number: int | None) -> str:
    """Such as "Deal 3, Anna: 7♠"."""
    heading = headline(kind, entry)[0]
    return f"{kind.deal_label} {number}, {heading}" if number else heading
