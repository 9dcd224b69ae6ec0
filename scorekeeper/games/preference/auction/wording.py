"""Words for the Preference auction and for the single questions on a bid."""

from collections.abc import Mapping

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from referee.preference.bidding import Barred
from referee.preference.calls import BLIND_MISERE, Call
from referee.preference.questions import Naming, Whisting
from referee.reasons import Code, Reason
from scorekeeper.games.preference.wording import bid_words
from scorekeeper.wording import Words, fill, say

REASONS: Mapping[Code, Words] = {
    Barred.BIDDING_IS_OVER: gettext_lazy("The bidding is over."),
    Barred.OUT_OF_TURN: gettext_lazy("{turn} speaks now, not {player}."),
    Barred.PASS_IS_FINAL: gettext_lazy("{player} is out of the bidding: a pass is final."),
    Barred.MAY_NOT_BID: gettext_lazy("{player} may not bid in this deal."),
    Barred.TOO_LOW: gettext_lazy("A bid has to be higher than {high}."),
    Barred.ONE_STEP: gettext_lazy("No jumps: the bidding goes one step at a time, and the next step is {step}."),
    Barred.BELOW_THE_EXIT: gettext_lazy("The lowest level that may be bid in this deal is {level}."),
    Barred.BELOW_A_BLIND_PASS: gettext_lazy("The lowest level that overcalls this blind pass is {level}."),
    Barred.NOTHING_TO_HOLD: gettext_lazy("“Here” holds another player’s bid, and nobody has bid yet."),
    Barred.HERE_NEEDS_TWO_LEFT: gettext_lazy("“Here” may be said only when two bidders are left."),
    Barred.HERE_IS_FOR_THE_EARLIER_HAND: gettext_lazy("Only the earlier hand may say “here”, and that is {player}."),
    Barred.STALINGRAD: gettext_lazy("Stalingrad: third hand may not hold 6♠."),
    Barred.MISERE_IS_NOT_HELD: gettext_lazy("Misère cannot be held with “here”. It has to be overcalled."),
    Barred.BLIND_BID_IS_OVERCALLED: gettext_lazy(
        "Only a blind “here” holds a blind bid. A player who has seen the cards overcalls it with {step}."
    ),
    Barred.MISERE_ONLY_FIRST: gettext_lazy("Misère can only be a player’s first bid, and this player’s was {bid}."),
    Barred.BOUND_TO_MISERE: gettext_lazy("A player who bid misère may only pass or go on to misère without the talon."),
    Barred.NO_TALON_ANSWERS_NINE: gettext_lazy("Misère without the talon is bid only over a nine or another misère."),
    Barred.NO_TALON_ANSWERS_MISERE: gettext_lazy("Nine without the talon is bid only over misère without the talon."),
    Barred.NO_BLIND_PLAY: gettext_lazy("This game’s rules have no blind play."),
    Barred.HAS_SEEN_HIS_CARDS: gettext_lazy("After an open call a player has seen the cards, and cannot go blind."),
    Barred.BLIND_PASS_COMES_FIRST: gettext_lazy("A blind pass has to come before any other call."),
    Barred.BLIND_AFTER_AN_OPEN_BID: gettext_lazy("Any open bid stands above a blind one, and {high} has been bid."),
    Barred.BELOW_A_BLIND_MISERE: gettext_lazy("Only a blind nine or an open ten overcalls a blind misère."),
    Naming.AT_OR_ABOVE: gettext_lazy("The contract may be anything at or above the winning bid, which is {bid}."),
    Naming.MISERE_AS_BID: gettext_lazy("Misère won the bidding, so misère may be played."),
    Naming.ABOVE_MISERE: gettext_lazy(
        "By the written rule the contract may be anything at or above the winning bid, and {contract} stands above "
        "misère. Many tables forbid changing a misère, so go by what yours has agreed."
    ),
    Naming.BLIND_CHANGED_TO_MISERE: gettext_lazy(
        "A blind bidder may change to misère before taking the talon. That cancels the doubling."
    ),
    Naming.BELOW_THE_BID: gettext_lazy("{contract} stands below the winning bid, which is {bid}."),
    Naming.BELOW_THE_EXIT: gettext_lazy("{contract} is too low: the lowest level in this deal is {level}."),
    Naming.MISERE_AFTER_A_BID: gettext_lazy("Misère may not be named after another bid, and the winning bid is {bid}."),
    Naming.MISERE_AFTER_THE_TALON: gettext_lazy("A blind bidder may change to misère only before taking the talon."),
    Whisting.MISERE_IS_NOT_WHISTED: gettext_lazy(
        "Misère is not whisted, and the defense risks nothing. Each trick costs the declarer {price} to the mountain."
    ),
    Whisting.TEN_IS_CHECKED: gettext_lazy(
        "A ten is checked with open cards, and nobody answers for tricks. "
        "If it fails, each defender writes {price:whists} for each trick of their own."
    ),
    Whisting.QUOTA: gettext_lazy("Against {bid} the defense must take {tricks:tricks}."),
    Whisting.NOTHING_OWED: gettext_lazy("Against {bid} the defense owes no tricks, so a whist risks nothing."),
    Whisting.LONE_WHISTER_OWES_ALL: gettext_lazy("A lone whister answers for all that is owed: {tricks:tricks}."),
    Whisting.EACH_OWES: gettext_lazy(
        "If both whist, each answers for {tricks:tricks}, but nobody pays when the defense has its tricks in total."
    ),
    Whisting.SECOND_ANSWERS: gettext_lazy("If both whist and take nothing, only the second whister pays."),
    Whisting.BOTH_ANSWER: gettext_lazy("If both whist and take nothing, each pays for the whole trick."),
    Whisting.EACH_ANSWERS_FOR_HALF: gettext_lazy("If both whist and take nothing, each pays for half of the trick."),
    Whisting.OWN_HAND_OWES: gettext_lazy(
        "A lone whister who plays only their own hand answers for {tricks:tricks}, if the defense is short in total."
    ),
    Whisting.MISSING_TRICK: gettext_lazy("Each missing trick costs {price} to the mountain."),
    Whisting.WHIST_PRICE: gettext_lazy("Each trick taken earns {price:whists} on the declarer."),
    Whisting.CONSOLATION: gettext_lazy(
        "If the contract fails, each defender writes {price:whists} of consolation for each undertrick."
    ),
    Whisting.MAY_PASS: gettext_lazy("A defender may pass, and then risks nothing."),
    Whisting.STALINGRAD: gettext_lazy("Stalingrad: on 6♠ the defense must whist."),
    Whisting.STALINGRAD_IF_SPADES: gettext_lazy("Stalingrad: if the contract is 6♠, the defense must whist."),
    Whisting.BLIND_SIX: gettext_lazy("On a blind six the defense must whist."),
    Whisting.HALF_WHIST: gettext_lazy(
        "After the first defender’s pass the second may take a half-whist: {tricks:tricks}, or {whists:whists}, "
        "without play."
    ),
    Whisting.MULTIPLIED: gettext_lazy("These prices are already multiplied by {factor}."),
}


def call_words(call: Call) -> str:
    """As it stands inside a sentence."""
    if call.bid is None:
        if call.kind == "here":
            return pgettext("call", "here, blind") if call.blind else pgettext("call", "here")
        return pgettext("call", "blind pass") if call.blind else pgettext("call", "pass")
    if call == BLIND_MISERE:
        return _("blind misère")
    if call.no_talon:
        return fill(_("{bid} without the talon"), bid=call.bid)
    return fill(_("{bid} blind"), bid=call.bid) if call.blind else bid_words(call.bid)


def call_label(call: Call) -> str:
    """As it stands on a key."""
    return capfirst(call_words(call))


def say_barred(reason: Reason) -> str:
    """`say`, for a reason whose facts may be calls."""
    facts = {name: call_words(fact) if isinstance(fact, Call) else fact for name, fact in reason.facts.items()}
    return say(reason.code(**facts))
