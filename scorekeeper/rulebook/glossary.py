"""The words of the card table."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scorekeeper.rulebook.parts import Rule
from scorekeeper.rulebook.search import fold

TERMS = (
    (pgettext_lazy("glossary", "All-pass"), _("A deal in which nobody bids and everyone avoids tricks.")),
    (pgettext_lazy("glossary", "Aid"), _("Filling an opponent’s pool once your own is closed, in return for whists.")),
    (pgettext_lazy("glossary", "Amnesty"), _("Taking the same amount off everyone’s penalty.")),
    (pgettext_lazy("glossary", "Bidding"), _("The contest for the talon and the right to name the contract.")),
    (pgettext_lazy("glossary", "Blind"), _("Bid or passed without looking at the cards.")),
    (pgettext_lazy("glossary", "Bomb"), _("A multiplier for a later game, earned in all-passes.")),
    (pgettext_lazy("glossary", "Bullet"), _("The score sheet of Preference, and a whole game of it.")),
    (pgettext_lazy("glossary", "Consolation"), _("Whists that the defence writes on a declarer who fails.")),
    (pgettext_lazy("glossary", "Contract"), _("The tricks that the declarer promises, and the trumps.")),
    (pgettext_lazy("glossary", "Convention"), _("A named set of prices and rules, such as Sochi.")),
    (pgettext_lazy("glossary", "Dealer"), _("The player who deals the cards.")),
    (pgettext_lazy("glossary", "Declarer"), _("The winner of the bidding, who plays against the others.")),
    (pgettext_lazy("glossary", "Discard"), _("The cards that the declarer puts away after taking the talon.")),
    (pgettext_lazy("glossary", "Dummy"), _("The third hand when only two play.")),
    (pgettext_lazy("glossary", "First hand"), _("The player on the dealer’s left.")),
    (
        pgettext_lazy("glossary", "Gentleman’s whist"),
        _("A lone whister shares with the passer when the contract fails."),
    ),
    (pgettext_lazy("glossary", "Greedy whist"), _("A lone whister never shares with the passer.")),
    (pgettext_lazy("glossary", "Half-whist"), _("Writing half of the tricks owed, without playing.")),
    (pgettext_lazy("glossary", "Here"), _("A call that matches the last bid instead of raising it.")),
    (pgettext_lazy("glossary", "Hussar"), _("Preference for two.")),
    (pgettext_lazy("glossary", "Marriage"), _("The king and queen of one suit.")),
    (pgettext_lazy("glossary", "Misère"), _("A promise to take no tricks.")),
    (pgettext_lazy("glossary", "Mountain"), _("A player’s penalty points.")),
    (pgettext_lazy("glossary", "No trumps"), _("A contract without a trump suit; the highest of its level.")),
    (pgettext_lazy("glossary", "Open play"), _("A lone whister plays both defending hands face up.")),
    (pgettext_lazy("glossary", "Pool"), _("A player’s points for games won; also the number that closes it.")),
    (
        pgettext_lazy("glossary", "Responsibility"),
        _("What whisters pay for a missing trick: the full price of an undertrick, or half."),
    ),
    (pgettext_lazy("glossary", "Revoke"), _("Not following suit, or not trumping, when you had to.")),
    (pgettext_lazy("glossary", "Settlement"), _("Turning the bullet into each player’s result.")),
    (pgettext_lazy("glossary", "Talon"), _("The cards dealt aside for the winner of the bidding.")),
    (pgettext_lazy("glossary", "Trick"), _("One card from each hand, won by the best of them.")),
    (pgettext_lazy("glossary", "Trumps"), _("The suit that beats all others in a deal.")),
    (pgettext_lazy("glossary", "Undertrick"), _("A trick by which the declarer falls short.")),
    (pgettext_lazy("glossary", "Void"), _("Having no cards of a suit.")),
    (pgettext_lazy("glossary", "Whister"), _("A defender who undertakes to win tricks, rather than pass.")),
    (pgettext_lazy("glossary", "Whists"), _("Points written on an opponent; the unit of the result.")),
    (pgettext_lazy("glossary", "Moon"), _("In Hearts, taking all the hearts and the queen of spades.")),
    (pgettext_lazy("glossary", "Sun"), _("In Hearts, taking every trick.")),
    (pgettext_lazy("glossary", "Bleak card"), _("In Bleaktrick, the card that turns its owner’s pile into a minus.")),
    (pgettext_lazy("glossary", "Pile"), _("In Bleaktrick, the cards with which a player has won tricks.")),
    (pgettext_lazy("glossary", "Threshold"), _("In Bleaktrick, the highest value that can become the bleak card.")),
)


def glossary() -> list[Rule]:
    """In the alphabetical order of the reader's language."""
    return sorted((Rule(str(term), [str(meaning)]) for term, meaning in TERMS), key=lambda entry: fold(entry.title))
