"""What players of Hearts ask the rules, in the form of rulebook/synonyms.py."""

from django.utils.translation import gettext_lazy as _

SYNONYMS = (
    _("shoot the moon, shooting, slam, all the points = the moon"),
    _("queen of spades, queen, spade queen, black lady = Q♠, the queen"),
    _("break hearts, lead hearts, lead a heart = hearts are broken"),
    _("pass cards, way do we pass, direction, swap, exchange = pass three cards, pass 3 cards left, trade"),
    _("two of clubs = 2♣"),
    _("teams, pairs = partners"),
)
