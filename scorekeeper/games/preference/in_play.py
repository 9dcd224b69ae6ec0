"""Words for rulings in play: while they wait above the deal form, and once their deal is scored."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.preference import articles
from referee.preference.entries import Ruling
from referee.preference.reasons import Ruled
from referee.preference.table import PreferenceTable
from referee.reasons import Code
from scorekeeper.games.preference.infractions import INFRACTIONS
from scorekeeper.wording import Words, fill
from scorekeeper.wording.direction import isolated


def in_a_sentence(infraction: str) -> str:
    name = str(INFRACTIONS[infraction]).partition(":")[0]
    return name[0].lower() + name[1:]


NOUNS = {"infraction": in_a_sentence}

REASONS: Mapping[Code, Words] = {
    Ruled.TRICK_GIVEN: gettext_lazy("{player} revoked, so {to} gets one trick from that side (Code {article})"),
    Ruled.NO_TRICK_TO_GIVE: gettext_lazy("{player} revoked, but that side has no trick to give up (Code {article})"),
    Ruled.REPLAYED: gettext_lazy(
        "{player} revoked: the tricks count as replayed (Code {article}), and by our reading none is moved"
    ),
    Ruled.JUDGED_WITH_FEWER: gettext_lazy(
        "{player} is judged with one trick fewer, which nobody gains: {infraction:infraction} (Code {article})"
    ),
    Ruled.WRITES_FEWER: gettext_lazy(
        "{player} writes one trick fewer for a look at a trick (Code {article}); by our reading the quota goes by the "
        "real tricks"
    ),
    Ruled.NO_TRICK_TO_LOSE: gettext_lazy(
        "{player} looked at a trick (Code {article}), but writes no trick here that could be lost"
    ),
    Ruled.SCORED_WITH_MORE: gettext_lazy(
        "{player} is scored with one trick more: {infraction:infraction} (Code {article})"
    ),
    Ruled.DECLARERS_WRONG_COUNT: gettext_lazy(
        "{player} had a wrong number of cards: two undertricks on top of any real ones (Code {article})"
    ),
    Ruled.DEFENDERS_WRONG_COUNT: gettext_lazy(
        "{player} had a wrong number of cards, and pays for two missing whist tricks (Code {article})"
    ),
    Ruled.NO_TRICKS_FOR_REFUSING: gettext_lazy("{player} refused to play, and so has taken no trick (Code {article})"),
    Ruled.TAKES_THE_REST: gettext_lazy("{player} led out of turn, and took all the remaining tricks (Code {article})"),
}

_WHAT_IT_WILL_DO = {
    "revoke": gettext_lazy("Enter the tricks as replayed; in a contract the penalty trick is moved for you."),
    "refused-to-play": gettext_lazy("Enter the contract with no tricks."),
    "lead-out-of-turn": gettext_lazy("In an all-pass, count all the remaining tricks as the offender’s."),
}
_AS_THEY_FELL = gettext_lazy("Enter the tricks as they fell; the penalty is scored with this deal.")


def _article(ruling: Ruling) -> str:
    if ruling.in_play:
        return articles.article_in_play(ruling.infraction)
    if ruling.by != "code":
        return ""
    return articles.REVOKE_CORRECTED if ruling.infraction == "revoke" else articles.ARTICLES.get(ruling.infraction, "")


def ruling_details(ruling: Ruling) -> list[str]:
    return [_("scored with its deal")] * ruling.in_play + citation(ruling)


def citation(ruling: Ruling) -> list[str]:
    details = [_("the deal passes on")] * ruling.deal_passes
    return [*details, fill(_("Code {article}"), article=article)] if (article := _article(ruling)) else details


def waiting(table: PreferenceTable) -> Iterator[tuple[str, str]]:
    """For each ruling that bears on the deal being played: what was ruled, and what to enter."""
    for ruling in table.rulings_in_play:
        ruled = f"{isolated(ruling.offender)}: {in_a_sentence(ruling.infraction)}"
        if article := _article(ruling):
            ruled = f"{ruled} ({fill(_('Code {article}'), article=article)})"
        yield f"{ruled}.", str(_WHAT_IT_WILL_DO.get(ruling.infraction, _AS_THEY_FELL))
    if player := table.owes_all_tricks:
        yield fill(_("If all pass, {player} takes all ten tricks."), player=player), ""
