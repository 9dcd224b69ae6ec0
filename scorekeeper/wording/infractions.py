"""What went wrong, in the players' words."""

from django.utils.translation import gettext_lazy

INFRACTIONS = {
    "misdeal": gettext_lazy("Misdeal"),
    "looked-at-talon": gettext_lazy("A look at the talon"),
    "took-talon": gettext_lazy("Talon taken by mistake"),
    "exposed-talon": gettext_lazy("Talon turned up too early"),
    "wrong-card-count": gettext_lazy("Wrong number of cards"),
    "refused-to-play": gettext_lazy("Declarer refuses to play"),
    "looked-at-discard": gettext_lazy("A look at the discard"),
    "changed-discard": gettext_lazy("Discard changed"),
    "misnamed-suit": gettext_lazy("Wrong suit named"),
    "bid-off-ladder": gettext_lazy("A bid off the ladder"),
    "bid-out-of-turn": gettext_lazy("A bid out of turn"),
    "advice": gettext_lazy("Advice or a hint"),
    "showed-cards": gettext_lazy("Cards shown"),
    "looked-at-cards": gettext_lazy("A look at another’s cards"),
    "revoke": gettext_lazy("Revoke: suit not followed"),
    "lead-out-of-turn": gettext_lazy("A lead out of turn"),
    "faced-card": gettext_lazy("A card dealt face up"),
    "card-short": gettext_lazy("A card short"),
    "early-heart": gettext_lazy("A heart led too early"),
    "wrong-first-lead": gettext_lazy("Wrong first lead"),
    "looked-at-pass": gettext_lazy("A look at the passed cards"),
    "other": gettext_lazy("Something else"),
}
