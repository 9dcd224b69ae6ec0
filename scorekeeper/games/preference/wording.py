"""Words for Preference's postings, refusals, warnings and entries."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from referee.entries import Entry
from referee.preference.bids import Bid
from referee.preference.bullet import Bullet
from referee.preference.entries import AllPass, Contract, Misere, NewPool, WithoutThree
from referee.preference.play import Talon
from referee.preference.reasons import Cannot, Odd, Why
from referee.preference.rules import Unfit
from referee.reasons import Code
from scorekeeper.wording import Words, fill, values

REASONS: Mapping[Code, Words] = {
    Talon.LEADS_ONLY_WITHOUT_TRUMPS: gettext_lazy("The talon leads only in an all-pass, which has no trumps."),
    Why.MADE: gettext_lazy("{bid} made"),
    Why.NOT_WHISTED: gettext_lazy("{bid} made without play"),
    Why.UNDERTRICKS: gettext_lazy("{undertricks:undertricks} in {bid} at {price}"),
    Why.GAVE_UP: gettext_lazy("gave up {bid} for {undertricks:undertricks} at {price}"),
    Why.TRICKS: gettext_lazy("{tricks:tricks} at {price}"),
    Why.SHARED_TRICKS: gettext_lazy("half of the defense’s {tricks:tricks} at {price}"),
    Why.HALF_WHIST: gettext_lazy("half-whist: {tricks:tricks} at {price}"),
    Why.LESS_LOST_TRICKS: gettext_lazy("{reason}, less {lost} for a look at a trick"),
    Why.DECLARERS_WRONG_COUNT: gettext_lazy("a wrong number of cards: {undertricks:undertricks} in {bid} at {price}"),
    Why.DEFENDERS_WRONG_COUNT: gettext_lazy("a wrong number of cards: {missing:tricks} short at {price}"),
    Why.CONSOLATION: gettext_lazy("consolation: {undertricks:undertricks} at {price}"),
    Why.DUMMY_CONSOLATION: gettext_lazy("the dummy’s consolation: {undertricks:undertricks} at {price}"),
    Why.SHORTFALL: gettext_lazy("{missing:tricks} short at {price} (the defense took {took} of the {owed} it owed)"),
    Why.TALON: gettext_lazy("the talon counts as {tricks:tricks} at {price}"),
    Why.HALF_TALON: gettext_lazy("half of the talon’s {tricks:tricks} at {price}"),
    Why.REFUSED_TALON: gettext_lazy("the declarer refused the talon"),
    Why.MISERE_MADE: gettext_lazy("misère made"),
    Why.MISERE_CAUGHT: gettext_lazy("misère caught: {tricks:tricks} at {price}"),
    Why.HALF_SHARE: gettext_lazy("{reason}, shared between two"),
    Why.ALL_PASS: gettext_lazy("{tricks:tricks} at {price}"),
    Why.ALL_PASS_AMNESTY: gettext_lazy("{tricks:tricks} less an amnesty of {forgiven}, at {price}"),
    Why.FEWEST_TRICKS: gettext_lazy("fewest tricks; the opponent has {tricks:tricks} at {price}"),
    Why.NO_TRICKS: gettext_lazy("no tricks in the all-pass"),
    Why.CLOSED_DEALER: gettext_lazy("the dealer’s bonus in an all-pass"),
    Why.BLIND: gettext_lazy("{reason}, ×{factor} for blind play"),
    Why.BOMB: gettext_lazy("{reason}, ×{factor} on a bomb"),
    Why.OWN_POOL_CLOSED: gettext_lazy("{reason}: worth {gained}, but the pool is closed"),
    Why.AID_RECEIVED: gettext_lazy("aid from {player}"),
    Why.AID_GIVEN: gettext_lazy("aid: {points:points} at {price}"),
    Why.ALL_POOLS_CLOSED: gettext_lazy("{points:points} left over with every pool closed"),
    Why.AVERAGE_POOL: gettext_lazy("the average pool of {average}, rounded down"),
    Why.AVERAGE_MOUNTAIN: gettext_lazy("the average mountain of {average}, rounded up"),
    Why.RESULTS_KEPT: gettext_lazy("the mountains are settled so that no result changes"),
    Why.LOOKED_AT_TALON: gettext_lazy("a look at the talon"),
    Why.COMPENSATION: gettext_lazy(
        "compensation for a game of {bid} ({gain} for the pool, less {whists} for the defense)"
    ),
    Why.POOL_PRIZE: gettext_lazy("the prize for reaching the pool first"),
    Why.MOUNTAIN_PRIZE: gettext_lazy("the prize for the lowest mountain"),
    Why.SHARED_PRIZE: gettext_lazy("{reason}, shared: {whists} ÷ {among}"),
    Why.PRIZE_TAKEN_BACK: gettext_lazy("taken back: {reason}"),
    Cannot.SITS_OUT: gettext_lazy("{player} holds no cards in this deal."),
    Cannot.DEFENDS_HIMSELF: gettext_lazy("{player} is the declarer and cannot also defend."),
    Cannot.DEFENCE_MISSING: gettext_lazy("Say who whisted and who passed."),
    Cannot.DEALER_WHISTS_TOO: gettext_lazy("The dealer, {player}, may whist only when neither defender does."),
    Cannot.DEALER_ONLY_WHISTS: gettext_lazy("The dealer, {player}, holds no cards, and can only whist or pass."),
    Cannot.TRICKS_MISSING: gettext_lazy("{player}: the number of tricks is missing."),
    Cannot.WRONG_TOTAL: gettext_lazy("That makes {total:tricks}, and a deal has 10."),
    Cannot.DEALER_TAKES_TOO_MANY: gettext_lazy(
        "{player} deals and has only the two talon cards, so cannot take {tricks:tricks}."
    ),
    Cannot.NOBODY_TO_SHARE_WITH: gettext_lazy("A misère can be shared only with a dealer who sits out."),
    Cannot.WHISTS_ON_HIMSELF: gettext_lazy("{player}: whists can be written only on an opponent."),
    Cannot.BID_MISSING: gettext_lazy("This ruling needs the declared contract, or the players who were harmed."),
    Cannot.NOT_FOR_THIS_RULING: gettext_lazy("{name:quoted} does not belong to the ruling {infraction:quoted}."),
    Cannot.INJURED_HIMSELF: gettext_lazy("{player} is the offender and cannot be compensated."),
    Cannot.NOT_IN_PLAY: gettext_lazy("A ruling with {name:quoted} ends the deal, so it cannot be scored with it."),
    Cannot.TOO_MANY_IN_PLAY: gettext_lazy("No more than {most} rulings can wait for one deal."),
    Unfit.DEALS_NOT_GIVEN: gettext_lazy("Say after how many deals the game ends."),
    Odd.OWES_ALL_TRICKS: gettext_lazy("{player} has to take all ten tricks for a look at the talon (Code 3.2.19)."),
    Odd.REFUSED_BUT_TOOK_TRICKS: gettext_lazy("{player} refused to play, and by the Code has taken no trick."),
    Odd.RULING_NOT_SCORED: gettext_lazy(
        "The ruling in play against {player} ({infraction:infraction}) does not fit how this deal ended, and is not "
        "scored. Correct one of them, or agree on a price."
    ),
    Odd.BELOW_THE_EXIT: gettext_lazy("{bid} is below the lowest bid allowed, which is {level}."),
    Odd.BARRED_FROM_BIDDING: gettext_lazy("{player} may not bid in this deal."),
    Odd.BARRED_FROM_WHISTING: gettext_lazy("{player} may not whist in this deal."),
    Odd.OWES_FIRST_TRICKS: gettext_lazy("{player} has to take the first two tricks for a look at the talon."),
    Odd.MUST_WHIST: gettext_lazy("{player} has to whist this contract."),
    Odd.NO_HALF_WHIST: gettext_lazy("This game’s rules have no half-whist."),
    Odd.NO_BLIND_PLAY: gettext_lazy("This game’s rules have no blind play."),
    Odd.NO_WITHOUT_THREE: gettext_lazy("This game’s rules do not let a declarer give up without three."),
    Odd.HALF_WHIST_TOO_HIGH: gettext_lazy("A half-whist is for a six or a seven, not for {bid}."),
    Odd.HALF_WHIST_OUT_OF_TURN: gettext_lazy("{player} speaks first, and only the second defender may half-whist."),
    Odd.ALONE_WITH_A_PARTNER: gettext_lazy("Both whisted, so neither played alone."),
    Odd.TEN_IS_CHECKED: gettext_lazy("In this game a ten is checked, not whisted."),
    Odd.TEN_IS_WHISTED: gettext_lazy("In this game a ten is whisted, not checked."),
    Odd.BLIND_TALON_SHOWN: gettext_lazy("In blind play the talon is not shown."),
    Odd.HAS_LEFT: gettext_lazy("{player} has left, so only whists can still change that result."),
    Odd.TRICKS_WITHOUT_PLAY: gettext_lazy("Nobody whisted, so the contract counts as made whatever the tricks."),
}

TALONS = {
    "ace": gettext_lazy("An ace"),
    "marriage": gettext_lazy("A marriage"),
    "ace-king": gettext_lazy("Ace and king"),
    "two-aces": gettext_lazy("Two aces"),
    "refused": gettext_lazy("Refused"),
}
_CALLS = {
    "whist": gettext_lazy("{player} whists"),
    "alone": gettext_lazy("{player} whists alone"),
    "half": gettext_lazy("{player}: half-whist"),
}


def headline(entry: Entry, _table: object) -> list[str]:
    """What happened, in parts: the first is the heading."""
    match entry:
        case Contract():
            parts = [fill("{player}: {bid}", player=entry.declarer, bid=entry.bid), *_defence(entry)]
        case WithoutThree():
            parts = [fill("{player}: {bid}", player=entry.declarer, bid=entry.bid), _("without three")]
        case Misere():
            parts = [fill(_("{player}: misère"), player=entry.declarer), fill("{count:tricks}", count=entry.tricks)]
            parts += [_("shared with the dealer")] * entry.shared + [_("without the talon")] * entry.no_talon
        case AllPass():
            parts = [_("All-pass"), values.counts(entry.tricks)]
            parts += [fill(_("passed after looking: {players}"), players=entry.open_pass)] * bool(entry.open_pass)
        case _:
            assert isinstance(entry, NewPool)
            return [fill(_("The pool is now played to {pool}"), pool=entry.pool)]
    return parts + [_("blind")] * entry.blind


def _defence(entry: Contract) -> list[str]:
    calls = [fill(_CALLS[call], player=player) for player, call in entry.defence.items() if call != "pass"]
    if list(entry.defence.values()).count("whist") > 1:
        calls = [_("both whisted")]
    parts = calls or [_("not whisted") if entry.defence else _("checked")]
    if entry.tricks:
        parts.append(fill(_("tricks: {counts}"), counts=values.counts(entry.tricks)))
    if entry.talon:
        parts.append(fill(_("talon: {cards}"), cards=TALONS[entry.talon].lower()))
    return parts + [_("a trick lost for a look at the discard")] * entry.looked_at_discard


def bullet_words(bullet: Bullet) -> list[str]:
    """The bullet's last figures, a sentence for each player."""
    return [
        fill(
            _("{player}: pool {pool}, mountain {mountain}, whists: {whists}."),
            player=player,
            pool=bullet.pool[player],
            mountain=bullet.mountain[player],
            whists=[
                fill(_("{amount} on {on}"), amount=bullet.whists_on(player, on), on=on)
                for on in bullet.players
                if on != player
            ],
        )
        for player in bullet.players
    ]


@values.written.register
def bid_words(value: Bid) -> str:
    if value.is_misere:
        return _("misère")
    if value.trumps is not None:
        return f"{value.level}{value.trumps.sign}"
    return f"{value.level}{pgettext('no trumps', 'NT') if value.strain else ''}"


def _undertricks(count: int) -> str:
    """Russian players say the first three in words: «без одной»."""
    if 1 <= count <= 3:
        return (_("1 undertrick"), _("2 undertricks"), _("3 undertricks"))[count - 1]
    return ngettext("{count} undertrick", "{count} undertricks", count).format(count=count)


NOUNS = {"undertricks": _undertricks}
