"""Words for legal play in all three games."""

from django.utils.translation import gettext_lazy

from referee.hearts.play import HeartsAllowed, HeartsDuty
from referee.play import Allowed, Illegal, Takes, Undealable
from referee.preference.play import Talon
from referee.tricks import Duty, Misdealt

REASONS = {
    Duty.FOLLOW_SUIT: gettext_lazy("The suit led is {suit}, and a hand that holds it must follow suit."),
    Duty.TRUMP: gettext_lazy("A hand with no {suit} must play a trump ({trumps}) if it holds one."),
    HeartsDuty.FIRST_LEAD: gettext_lazy("The first trick must be led with {card}."),
    HeartsDuty.HEARTS_NOT_BROKEN: gettext_lazy(
        "Hearts are not broken yet, so one may be led only from a hand that holds nothing else."
    ),
    HeartsDuty.NO_POINTS_ON_THE_FIRST_TRICK: gettext_lazy(
        "A heart or the queen of spades may go on the first trick only from a hand that holds nothing else."
    ),
    Misdealt.CARD_TWICE: gettext_lazy("The card {card} is there twice."),
    Misdealt.NOT_IN_DECK: gettext_lazy("The card {card} is not in this game’s deck."),
    Allowed.ANY_LEAD: gettext_lazy("No rule bars a lead of {card}."),
    Allowed.FOLLOWS_SUIT: gettext_lazy("{card} follows suit. Nobody has to overtake."),
    Allowed.TRUMPS: gettext_lazy("The hand has no {suit}, and {card} is a trump. Any trump will do."),
    Allowed.VOID: gettext_lazy("The hand has no {suit}, so it may discard {card}."),
    Allowed.VOID_AND_NO_TRUMPS: gettext_lazy(
        "The hand has no {suit} and no trump ({trumps}), so it may discard {card}."
    ),
    HeartsAllowed.FIRST_LEAD: gettext_lazy("{card} is the card that leads the first trick."),
    HeartsAllowed.HEARTS_BROKEN: gettext_lazy("Hearts are broken, so {card} may be led."),
    HeartsAllowed.ONLY_HEARTS: gettext_lazy(
        "Hearts are not broken, but the hand holds nothing else, so {card} may be led."
    ),
    HeartsAllowed.ONLY_POINTS: gettext_lazy(
        "The hand holds only penalty cards, so {card} may go even on the first trick."
    ),
    Illegal.AGAINST_DUTY: gettext_lazy("{card} may not be played. {duty}"),
    Illegal.NOT_HELD: gettext_lazy("{card} is not in the hand whose turn it is."),
    Illegal.ALREADY_PLAYED: gettext_lazy("{card} has already been played."),
    Takes.HIGHEST_OF_THE_SUIT_LED: gettext_lazy("{card} is the highest card of the suit led."),
    Takes.HIGHEST_TRUMP: gettext_lazy("{card} is the highest trump in the trick."),
    Talon.LEADS_ONLY_WITHOUT_TRUMPS: gettext_lazy("The talon leads only in an all-pass, which has no trumps."),
    Undealable.HAND_COUNT: gettext_lazy("The number of hands is {count}; the least is {low} and the most is {high}."),
    Undealable.UNEQUAL_HANDS: gettext_lazy("The hands must be of equal length, but their lengths are {sizes}."),
    Undealable.HAND_SIZE: gettext_lazy("Each hand has {count:cards}; the least is {low} and the most is {high}."),
    Undealable.TOO_MANY_PLAYS: gettext_lazy("The number of plays is {count}, but the hands hold only {most:cards}."),
    Undealable.TRICK_TOO_LONG: gettext_lazy("That makes {count:cards}, and a trick here has {most}."),
    Undealable.NO_SUCH_SEAT: gettext_lazy("There is no seat {seat}. Seats count from 0 to {most}."),
}
