"""The words of the Preference table."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

TERMS = (
    (pgettext_lazy("glossary", "All-pass"), _("A deal in which nobody bids and everyone avoids tricks.")),
    (pgettext_lazy("glossary", "Aid"), _("Filling an opponent’s pool once your own is closed, in return for whists.")),
    (pgettext_lazy("glossary", "Amnesty"), _("Taking the same amount off everyone’s penalty.")),
    (pgettext_lazy("glossary", "Bidding"), _("The contest for the talon and the right to name the contract.")),
    (pgettext_lazy("glossary", "Blind"), _("Bid or passed without looking at the cards.")),
    (pgettext_lazy("glossary", "Bomb"), _("A multiplier for a later game, earned in all-passes.")),
    (pgettext_lazy("glossary", "Bullet"), _("The score sheet of Preference, and a whole game of it.")),
    (pgettext_lazy("glossary", "Consolation"), _("Whists that the defense writes on a declarer who fails.")),
    (
        pgettext_lazy("glossary", "Code"),
        _("The Preference Code of 1996, which prices more infractions than the rulebook."),
    ),
    (pgettext_lazy("glossary", "Exposed card"), _("A card shown out of turn, which has to stay on the table.")),
    (pgettext_lazy("glossary", "Contract"), _("The tricks that the declarer promises, and the trumps.")),
    (pgettext_lazy("glossary", "Convention"), _("A named set of prices and rules, such as Sochi.")),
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
    (pgettext_lazy("glossary", "Settlement"), _("Turning the bullet into each player’s result.")),
    (
        pgettext_lazy("glossary", "Skachki"),
        _("“The races”: a match of several legs, with prizes for the first closed pool and the lowest mountain."),
    ),
    (pgettext_lazy("glossary", "Talon"), _("The cards dealt aside for the winner of the bidding.")),
    (pgettext_lazy("glossary", "Undertrick"), _("A trick by which the declarer falls short.")),
    (pgettext_lazy("glossary", "Whister"), _("A defender who undertakes to win tricks, rather than pass.")),
    (pgettext_lazy("glossary", "Whists"), _("Points written on an opponent; the unit of the result.")),
)
