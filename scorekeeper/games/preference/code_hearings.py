"""Disputes heard by the Preference Code, and the choice between it and the rulebook."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from referee.preference import articles
from referee.preference.table import PreferenceTable
from scorekeeper.forms.hearing import Choice, Hearing, Plan, unpriced
from scorekeeper.games.preference import code
from scorekeeper.wording import fill

Dispute = Hearing[PreferenceTable]


def by_the_code(hearing: Dispute) -> bool:
    """Where the two differ: the game's own authority comes first, and the other is one tap away."""
    if hearing.table.rules.penalties == "code":
        return not hearing.offer("rulebook", _("By the rulebook instead"))
    article = articles.ARTICLES[hearing.infraction]
    return hearing.offer("code", fill(_("By the Code instead: {article}"), article=article))


def cite(hearing: Dispute, article: str = "", readings: bool = True) -> None:
    rule = code.CODE[hearing.infraction]
    hearing.source = code.citation(article or articles.ARTICLES[hearing.infraction])
    hearing.other_rule = rule.sentences(hearing.table)
    hearing.readings = [str(reading) for reading in rule.readings if readings]


def state_the_code(hearing: Dispute) -> None:
    cite(hearing)
    hearing.state_the_rule()


def write_in_play(hearing: Dispute, offender: str | None = None, **facts: object) -> None:
    """`offender` is asked for if he is not known yet."""
    if not hearing.keeper:
        return
    table = hearing.table
    # A dealer who sits out plays the talon in an all-pass, and both defending hands if he whists.
    among = dict.fromkeys([*table.hands.players, table.dealer])
    offender = offender or hearing.who(_("Who did it?"), list(among))
    hearing.say(_("Write it on the sheet now. It is scored with this deal, when that is entered."))
    hearing.write(offender, in_play=True, **facts)


def unpriced_by_the_rulebook(by_code: Callable[[Dispute], None]) -> Plan:
    """The rulebook only forbids it, so a table that plays by the rulebook is offered the Code's ruling first."""

    def plan(hearing: Dispute) -> None:
        if hearing.table.rules.penalties == "code":
            own_price = hearing.offer("rulebook", _("By the rulebook instead: an agreed penalty"))
        else:
            hearing.state_the_rule()
            ways = [
                Choice("code", _("By the Preference Code"), articles.ARTICLES[hearing.infraction]),
                Choice("table", _("With an agreed penalty")),
            ]
            own_price = hearing.ask("by", _("How shall it be settled?"), ways) == "table"
            hearing.verdict.clear()
        if own_price:
            unpriced(hearing)
        else:
            hearing.other_rule = code.CODE[hearing.infraction].sentences(hearing.table)
            by_code(hearing)

    return plan


def stated(hearing: Dispute) -> None:
    """A ruling with no question and no price."""
    state_the_code(hearing)
    hearing.note_down(by="code")


def revoke(hearing: Dispute) -> None:
    moments = {
        "early": _("In the same trick"),
        "late": _("Later in the deal"),
        "over": _("After the cards were mixed and the score written"),
    }
    when = hearing.ask("when", _("When was it found?"), moments)
    if when == "early":
        cite(hearing, articles.REVOKE_CORRECTED, readings=False)
        hearing.say(code.REVOKE_CORRECTED)
        hearing.say(code.EXPOSED)
        hearing.note_down(by="code")
    elif when == "late":
        cite(hearing, articles.REVOKE_FOUND_LATER)
        hearing.say(code.REVOKE_LATE)
        hearing.say(code.REVOKE_WHO_GAINS)
        write_in_play(hearing)
    else:
        cite(hearing, articles.REVOKE_TOO_LATE, readings=False)
        hearing.say(code.REVOKE_TOO_LATE)


def lead_out_of_turn(hearing: Dispute) -> None:
    cases = {
        "defender": _("A defender led"),
        "declarer": _("The declarer led"),
        "all-pass": _("It is an all-pass"),
        "late": _("The trick is complete, or it is the last"),
    }
    case = hearing.ask("case", _("Which case is it?"), cases)
    cite(hearing)
    hearing.say(code.LEADS[case])
    if case == "all-pass":
        write_in_play(hearing)
    elif case != "late":
        hearing.say(code.EXPOSED)
        hearing.note_down(by="code")


def looked_at_trick(hearing: Dispute) -> None:
    tricks = {"other": _("Another player’s, or an earlier one"), "own": _("The last trick, by the player who took it")}
    if hearing.ask("which", _("Which trick was looked at?"), tricks) == "own":
        cite(hearing, readings=False)
        hearing.say(_("A look at one’s own last trick costs nothing."))
        return
    state_the_code(hearing)
    write_in_play(hearing)


def advice(hearing: Dispute) -> None:
    advisers = {"onlooker": _("An onlooker"), "player": _("A player in this deal")}
    if hearing.ask("from", _("Who gave it?"), advisers) == "onlooker":
        state_the_code(hearing)
        return
    hearing.say(_("The Code’s ruling is for an onlooker’s advice. For a player’s, the table may agree on a penalty."))
    hearing.table_price()


def wrong_card_count(hearing: Dispute) -> None:
    if hearing.offer("all-pass", _("It is an all-pass")):
        hearing.say(_("The Code’s penalty is for a contract. For an all-pass, the table may agree on one."))
        if not hearing.table_price(among=hearing.table.hands.players):
            hearing.facts = {}
        return
    state_the_code(hearing)
    if hearing.keeper:
        offender = hearing.who(_("Who did it?"), hearing.table.hands.players)
        write_in_play(hearing, offender)
        hearing.say(_("If somebody else has a wrong number too, write a second ruling."))


def misdeal(hearing: Dispute, offender: str, cause: str) -> None:
    cite(hearing)
    table = hearing.table
    if not hearing.ids:
        hearing.say(_("It is a misdeal. The same dealer deals again."))
        hearing.state_the_rule()
    elif offender not in table.misdealers:
        hearing.say(_("It is a misdeal. {player} deals again."), player=offender)
        hearing.say(code.FIRST_MISDEAL)
        hearing.write(offender, by="code", note=cause)
    else:
        hearing.say(_("{player} has been warned for a misdeal before."), player=offender)
        hearing.verdict.append(code.second_misdeal())
        hearing.say(_("{player} deals next."), player=table.left_of(offender)[0])
        hearing.table_price(offender, by="code", deal_passes=True, note=cause)
