"""What can go wrong in Preference, and the ruling on it with one table's prices."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.preference import rulings
from referee.preference.bids import LEVELS, MISERE, Bid
from referee.preference.table import PreferenceTable
from scorekeeper.games.types import Rulings
from scorekeeper.wording import fill
from scorekeeper.wording.infractions import COMMON_INFRACTIONS, NOT_COVERED, says

UNPRICED = gettext_lazy("The rulebook sets no penalty for this. The table may follow the Code, or agree on a penalty.")


def by_game(price: Callable[[Bid], object]) -> dict[str, object]:
    names = ("six", "seven", "eight", "nine", "ten", "misere")
    return dict(zip(names, map(price, [*map(Bid, LEVELS), MISERE]), strict=True))


def _compensation(table: PreferenceTable) -> str:
    return fill(
        _(
            "In whists, that is {six} for a six, {seven} for a seven, {eight} for an eight, {nine} for a nine, "
            "{ten} for a ten and {misere} for misère."
        ),
        **by_game(lambda bid: rulings.compensation("", "", bid, table.rules, len(table.seats)).amount),
    )


def undertricks(table: PreferenceTable, count: int) -> str:
    return fill(
        _(
            "On the mountain, that is {six} for a six, {seven} for a seven, {eight} for an eight, {nine} for a nine, "
            "{ten} for a ten and {misere} for misère."
        ),
        **by_game(lambda bid: count * table.rules.undertrick_price(bid)),
    )


def _misdeal(_table: PreferenceTable) -> list[str]:
    return [
        _("The same dealer deals again, and nothing is written."),
        fill(
            _(
                "It is a misdeal when a card is turned up, a wrong count is noticed before the bidding, the deal is "
                "out of turn and nobody has looked, the deck is not cut or the cut leaves fewer than {least}, or the "
                "talon is laid first or last."
            ),
            least=rulings.SMALLEST_CUT,
        ),
        _("A missing card may be handed over instead, and the dealer makes good any harm."),
    ]


def _looked_at_talon(table: PreferenceTable) -> list[str]:
    return [
        fill(
            _("Whoever looks at the talon, the dealer too, writes {price} to the mountain."),
            price=rulings.LOOK_AT_TALON,
        ),
        _("The offender may neither bid nor whist in this deal, and in an all-pass takes the first two tricks."),
        _("The rulebook also has a second price: one undertrick of the contract played."),
        undertricks(table, 1),
        _("Anyone who was harmed is compensated, as for a talon turned up too early."),
    ]


def _exposed_talon(table: PreferenceTable) -> list[str]:
    return [
        _("If one player has yet to bid, the talon goes to that player."),
        _(
            "If two have yet to bid, the hands are shown, and each player who was harmed writes on the offender "
            "what the lost game would have netted."
        ),
        _compensation(table),
    ]


def _wrong_card_count(table: PreferenceTable) -> list[str]:
    return [
        _("Noticed before the bidding, a wrong number of cards is a misdeal."),
        _("Once the bidding has begun, a declarer with the wrong number writes two undertricks in the declared game."),
        undertricks(table, rulings.FORFEIT_UNDERTRICKS),
        _("Any other player with the wrong number compensates the others for the best result they could have had."),
        _compensation(table),
    ]


def _refused_to_play(table: PreferenceTable) -> list[str]:
    return [
        _("A declarer who refuses to play writes two undertricks in the declared game."),
        undertricks(table, rulings.FORFEIT_UNDERTRICKS),
        _("Nobody writes whists or consolation, and it counts as a failed contract."),
    ]


def _misnamed_suit(table: PreferenceTable) -> list[str]:
    example = Bid(8, "C")
    return [
        fill(
            _("The contract may be withdrawn only if the declarer holds no more than {most} of the suit named."),
            most=rulings.MISNAMED_SUIT_CARDS,
        ),
        _("Tournament rules allow no withdrawal."),
        fill(
            _("Otherwise it stands: {bid} with no tricks, against one whister, costs {cost:whists}."),
            bid=example,
            cost=rulings.cost_if_it_stands(example, 0, table.rules, len(table.seats)).total,
        ),
    ]


INFRACTIONS = {
    **COMMON_INFRACTIONS,
    "looked-at-talon": gettext_lazy("A look at the talon"),
    "took-talon": gettext_lazy("Talon taken by mistake"),
    "exposed-talon": gettext_lazy("Talon turned up too early"),
    "wrong-card-count": gettext_lazy("Wrong number of cards"),
    "refused-to-play": gettext_lazy("Declarer refuses to play"),
    "looked-at-discard": gettext_lazy("A look at the discard"),
    "looked-at-trick": gettext_lazy("A look at a turned trick"),
    "changed-discard": gettext_lazy("Discard changed"),
    "misnamed-suit": gettext_lazy("Wrong suit named"),
    "bid-off-ladder": gettext_lazy("A bid off the ladder"),
    "bid-out-of-turn": gettext_lazy("A bid out of turn"),
    "advice": gettext_lazy("Advice or a hint"),
    "showed-cards": gettext_lazy("Cards shown"),
    "looked-at-cards": gettext_lazy("A look at another’s cards"),
}

RULINGS: Rulings = {
    "misdeal": _misdeal,
    "looked-at-talon": _looked_at_talon,
    "took-talon": says(
        gettext_lazy(
            "The offender shuffles all twelve cards, and the dealer, or the player yet to bid, draws two of them "
            "as the talon."
        ),
        gettext_lazy("The offender may not bid in this deal."),
    ),
    "exposed-talon": _exposed_talon,
    "wrong-card-count": _wrong_card_count,
    "refused-to-play": _refused_to_play,
    "looked-at-discard": says(
        gettext_lazy("A declarer who looks at the discard after the first lead loses one trick."),
        gettext_lazy(
            "The contract is judged with one trick fewer than the declarer took, and the defense writes the "
            "tricks that it really took."
        ),
    ),
    "looked-at-trick": says(UNPRICED),
    "changed-discard": says(
        gettext_lazy("The discard may not be changed once the contract is named. The first discard stands.")
    ),
    "misnamed-suit": _misnamed_suit,
    "bid-off-ladder": lambda table: [
        _("Bids must climb the ladder; in this game they may skip steps.")
        if table.rules.jump_bids
        else _("Bids must climb the ladder one step at a time."),
        str(UNPRICED),
    ],
    "bid-out-of-turn": says(
        gettext_lazy("Players must bid in turn, clockwise from the dealer’s left, and a pass is final."), UNPRICED
    ),
    "advice": says(gettext_lazy("Advice and hints are forbidden."), UNPRICED),
    "showed-cards": says(gettext_lazy("Showing one’s cards is forbidden, except in open play."), UNPRICED),
    "looked-at-cards": says(gettext_lazy("Looking at another player’s closed cards is forbidden."), UNPRICED),
    "revoke": says(
        gettext_lazy("A player must follow suit, and without a card of that suit must trump if possible."), UNPRICED
    ),
    "lead-out-of-turn": says(
        gettext_lazy(
            "Leading out of turn is forbidden. First hand makes the first lead, and whoever takes a trick leads "
            "to the next; in an all-pass the talon may lead first."
        ),
        UNPRICED,
    ),
    "other": NOT_COVERED,
}
