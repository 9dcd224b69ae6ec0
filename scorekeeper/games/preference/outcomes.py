"""A deal as players call it out: "6♠, one down, both whisted"."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from referee.preference.entries import AllPass, Contract, Misere, Ruling, WithoutThree
from referee.preference.reasons import Why
from referee.preference.table import PreferenceTable
from referee.reasons import Reason
from referee.table import Line
from scorekeeper.games.preference.in_play import citation, in_a_sentence
from scorekeeper.scoreboard.columns import spoken_names
from scorekeeper.wording import fill
from scorekeeper.wording.direction import isolated


def gist(line: Line, before: PreferenceTable) -> tuple[str, str] | None:
    entry, names = line.entry, spoken_names(before)
    match entry:
        case Contract():
            what = fill("{player}: {bid}", player=names[entry.declarer], bid=entry.bid)
            short = _undertricks(line)
            how = [_down(short) if short else pgettext("contract", "made"), _defence(entry, names)]
        case WithoutThree():
            what, how = fill("{player}: {bid}", player=names[entry.declarer], bid=entry.bid), [_("without three")]
        case Misere():
            what, tricks = fill(_("{player}: misère"), player=names[entry.declarer]), misere_tricks(line)
            how = [fill(_("caught, {tricks:tricks}"), tricks=tricks) if tricks else pgettext("misère", "made")]
        case AllPass():
            # Each player's tricks stand in his column.
            what, how = _("All-pass"), []
        case Ruling():
            return f"{isolated(names[entry.offender])}: {in_a_sentence(entry.infraction)}", " · ".join(citation(entry))
        case _:
            return None
    if entry.blind:
        how.append(_("blind"))
    if line.remarks:
        how.append(_("with the referee’s ruling"))
    if isinstance(line.table, PreferenceTable) and line.table.prizes and not before.prizes:
        how.append(_("with the prizes"))
    return what, ", ".join(how)


def misere_tricks(line: Line) -> int:
    return _fact(line, Why.MISERE_CAUGHT, "tricks")


def is_made(line: Line) -> bool:
    return isinstance(line.entry, Contract) and not _undertricks(line)


def _undertricks(line: Line) -> int:
    return _fact(line, Why.UNDERTRICKS, "undertricks") + _fact(line, Why.DECLARERS_WRONG_COUNT, "undertricks")


def _fact(line: Line, code: Why, name: str) -> int:
    """Read from the postings and not from the entry, since a ruling may have moved tricks."""
    for posting in line.postings:
        reason: object = posting.reason
        # A bomb, blind play and a shared misère each wrap the reason in one of their own.
        while isinstance(reason, Reason):
            if reason.code is code and isinstance(count := reason.facts[name], int):
                return count
            reason = reason.facts.get("reason")
    return 0


def _down(count: int) -> str:
    if count <= 3:
        return (_("one down"), _("two down"), _("three down"))[count - 1]
    return ngettext("{count} down", "{count} down", count).format(count=count)


def _defence(entry: Contract, names: dict[str, str]) -> str:
    whisters = [player for player, call in entry.defence.items() if call in ("whist", "alone")]
    halves = [player for player, call in entry.defence.items() if call == "half"]
    if len(whisters) > 1:
        return _("both whisted")
    if whisters:
        return fill(_("{player} whisted"), player=names[whisters[0]])
    if halves:
        return fill(_("half-whist by {player}"), player=names[halves[0]])
    return _("not whisted") if entry.defence else _("checked")
