"""What players ask, and what the rules call it. Each game adds its own in `Kind.synonyms`.

A line reads "asked, asked = written, written", with the best wording first. Its translation is not a translation: it is
what speakers of that language ask, and the words of the translated rules.
"""

from django.utils.translation import gettext_lazy as _

SMALL_WORDS = _(
    "a about after am an and any are at be can could do does explain for from get happens has have how "
    "i if in is it many may me mean means much must my of on one or player players playing game rule "
    "rules s should someone that the there to up was we what when where which who why will with work works you"
)
SYNONYMS = (
    _("how to play, how do i play, how do you play, how do we play, learn, beginner, basics = the goal"),
    _("how to win, how do i win, how do you win, how do we win, aim, object, point of the game = the goal, the end"),
    _("score at the end, points at the end, count at the end, final score, final result = to settle, scoring"),
    _("auction, calling = bidding"),
    _("renege, reneging, wrong suit, did not follow suit = revoke"),
    _("redeal, deal again, dealt wrong, dealer exposed = misdeal"),
    _("how many cards, how many cards to deal, how many to deal, cards each, hand size, pack = deck has, each gets"),
    _("how to score, score, count points, how to count, keep score = scoring, prices"),
    _(
        "goes first, leads first, plays first, who leads, who starts, who begins, opening lead "
        "= first hand on, first lead is, cards leads, first lead"
    ),
    _("who deals, next dealer = deal goes, trick deals"),
    _("who wins, winner, game end, game over, how long = the end, wins"),
    _("fine, punishment, cheating, foul = penalties"),
    _("peek, peeked, saw = look"),
    _("late, newcomer, new player = latecomer, join"),
    _("quit, go home = leave"),
    _("draw, equal = tie, equal"),
    _("ruff, no suit = must trump, follow suit"),
)
