"""Preference's options: their names, and a line on what each does."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.preference.table import PreferenceTable
from scorekeeper.games.types import Group, Option
from scorekeeper.wording import Words, fill, values

CONVENTIONS: Mapping[object, Words] = {
    "sochi": _("Sochi"),
    "leningrad": _("Leningrad"),
    "rostov": _("Rostov"),
    "classic": _("Classic"),
    "mailru": _("Mail.ru"),
    "sport": pgettext_lazy("convention", "Sport"),
    "skachki": _("Skachki"),
}

SPORT_SOURCE = _(
    "Sport is the sport federation’s convention. We know it only second-hand, from a player’s summary of its code."
)

GROUPS = (
    Group(
        "",
        {
            "convention": Option(_("Convention"), "", CONVENTIONS, of_the_evening=True, names_the_game=True),
            "pool": Option(_("Pool"), _("Points to close a pool."), of_the_evening=True),
            "stake": Option(_("Stake"), _("Price of one whist."), of_the_evening=True, fractional=True),
        },
    ),
    Group(
        _("The whole game"),
        {
            "penalties": Option(
                _("Infractions are ruled"),
                _("Whose ruling comes first. Where the two differ, the other is one tap away."),
                {"rulebook": _("By the rulebook"), "code": _("By the Preference Code")},
            ),
            "five_seats": Option(
                _("With five, cards go to"),
                _("The Code deals to the two on the dealer’s left and the one on the right."),
                {"left": _("The three on the dealer’s left"), "code": _("Two on the left, one on the right")},
                of_the_evening=True,
                preselected="code",
                players=(5,),
            ),
            "currency": Option(_("Currency"), _("Shown with every amount."), of_the_evening=True, in_plain_view=True),
            "whole_units": Option(
                _("Pay in whole units"), _("Money is rounded to whole dollars or rubles."), of_the_evening=True
            ),
            "ends": Option(
                _("The game ends"),
                _("You can also end the game at any moment."),
                {
                    "pools": _("When every pool is closed"),
                    "total": _("When the pools add up"),
                    "first": _("At the first closed pool"),
                    "time": _("By the clock"),
                    "deals": _("After a number of deals"),
                },
                in_plain_view=True,
            ),
            "minutes": Option(
                _("Minutes on the clock"),
                _("How long a game by the clock lasts."),
                of_the_evening=True,
                in_plain_view=True,
                chooses=("ends", "time"),
                missing=lambda rules: _("A game by the clock needs its minutes.") if rules.ends == "time" else "",
            ),
            "deals": Option(
                _("Number of deals"),
                _("How many deals such a game lasts, all-passes included."),
                of_the_evening=True,
                in_plain_view=True,
                chooses=("ends", "deals"),
            ),
            "count_down": Option(
                _("Count the pool down"), _("The sheet shows what is left to close, down to zero."), of_the_evening=True
            ),
            "aid": Option(_("Aid"), _("Points past a closed pool go to an opponent’s pool, in return for whists.")),
        },
    ),
    Group(
        _("Whisting"),
        {
            "responsibility": Option(
                _("Responsibility"),
                _("A missing whist trick costs an undertrick’s price, or half of it."),
                {"full": pgettext_lazy("responsibility", "Full"), "half": pgettext_lazy("responsibility", "Half")},
            ),
            "whist": Option(
                _("Whist"),
                _("When a contract fails, a gentleman shares the tricks with the passer."),
                {"greedy": _("Greedy"), "gentleman": _("Gentleman’s")},
            ),
            "whist_quotas": Option(
                _("Tricks owed"), _("What the defense must take on a six, seven, eight, nine and ten.")
            ),
            "high_whist_liability": Option(
                _("One trick owed"),
                _("Who pays when two whisters miss the one trick that they owe."),
                {"last": _("The second whister"), "both": _("Both, in full"), "shared": _("Half each")},
            ),
            "half_whist": Option(
                _("Half-whist"), _("On a six or seven the second defender may write half, without play.")
            ),
            "half_whister_shares": Option(
                _("A half-whister shares"),
                _("When the whist is returned and the contract fails, a gentleman shares with the half-whister too."),
            ),
            "flat_consolation": Option(
                _("Flat consolation"), _("Whists for an undertrick in any game; the convention’s price if left empty.")
            ),
            "stalingrad": Option(_("Stalingrad"), _("Both defenders must whist 6♠.")),
            "ten": Option(
                _("A ten is"),
                _("A checked ten is played open, and nobody answers for tricks."),
                {"whisted": _("Whisted"), "checked": _("Checked")},
            ),
        },
    ),
    Group(
        _("Bidding"),
        {
            "without_three": Option(
                _("Without three"), _("The declarer may give up for three undertricks and no whists.")
            ),
            "jump_bids": Option(_("Jump bids"), _("A bid may skip steps of the ladder.")),
            "blind": Option(_("Blind play"), _("A bid or pass made without looking doubles the deal.")),
            "blind_limit": Option(
                _("Blind all-passes double up to"),
                _("Each blind all-pass in a row doubles the one before, up to this."),
                {4: "×4", 8: "×8", 16: "×16"},
            ),
            "bombs": Option(_("Bombs"), _("All-passes earn everyone a multiplier for a later game.")),
            "bomb_order": Option(
                _("Bombs are earned"),
                _("By the Code only a blind all-pass earns a bomb, and each earns its own."),
                {"merged": _("One for a string of all-passes"), "code": _("One for each blind all-pass")},
            ),
        },
    ),
    Group(
        _("All-pass"),
        {
            "all_pass": Option(
                _("An all-pass is written"),
                _("Each trick goes to the mountain, or the player with fewest writes whists."),
                {"mountain": _("To the mountain"), "whists": _("In whists")},
            ),
            "all_pass_prices": Option(
                _("All-pass prices"), _("A trick’s price in each all-pass of a run; the last repeats.")
            ),
            "all_pass_exit": Option(
                _("Lowest bid"), _("The level after no all-pass, one, two and so on; the last repeats.")
            ),
            "exit_by_failed": Option(
                _("A failed game ends the run"), _("Otherwise only a made game ends a run of all-passes.")
            ),
            "exit_by_misere": Option(_("A misère ends the run"), _("Otherwise no misère does, made or caught.")),
            "exit_by_unwhisted": Option(
                _("An unwhisted game ends the run"),
                _("Otherwise a contract that went unplayed, on passes or a half-whist, does not."),
            ),
            "deal_moves_in_all_pass": Option(
                _("The deal moves after an all-pass"), _("Otherwise the same dealer deals again.")
            ),
            "amnesty": Option(_("Amnesty"), _("The fewest tricks taken are first taken off everyone’s count.")),
            "clean_bonus": Option(
                _("Bonus for no tricks"),
                _("Where a player writes the bonus for a clean all-pass."),
                {"pool": _("To the pool"), "mountain": _("Off the mountain")},
            ),
        },
    ),
    Group(
        _("Dealer and talon"),
        {
            "dealer_clean_bonus": Option(
                _("Dealer’s bonus"), _("A dealer who sits out also gets the bonus for no tricks.")
            ),
            "dealer_consolation": Option(
                _("Dealer’s consolation"), _("A dealer who sits out also writes consolation.")
            ),
            "dealer_whist_liable": Option(
                _("Dealer answers for a whist"), _("A dealer who whists pays for missing tricks.")
            ),
            "talon_bonus": Option(_("Talon bonus"), _("Aces and marriages in the talon are paid for in whists.")),
            "refused_talon": Option(
                _("Refused talon"), _("The dealer’s mountain when the talon is discarded face up.")
            ),
        },
    ),
    Group(
        _("Prizes"),
        {
            "pool_prize": Option(
                _("Prize for the pool"),
                _("Whists on each opponent for closing the pool first, in a game that ends at the first closed pool."),
            ),
            "mountain_prize": Option(
                _("Prize for the mountain"),
                _("Whists on each opponent for the lowest mountain at the end, unless the game is by the clock."),
            ),
        },
    ),
    Group(
        _("Hussar, for two"),
        {
            "hussar_divided": Option(
                _("Divide the mountain"), _("Otherwise the opponent writes the whole mountain, not half.")
            ),
            "dummy_consolation": Option(
                _("Dummy’s consolation"), _("The opponent writes consolation for the dummy too.")
            ),
        },
    ),
)


def terms(table: PreferenceTable) -> str:
    """Such as "Sochi · pool 20 · 0.50 a whist"."""
    rules = table.rules
    parts = [str(CONVENTIONS[rules.convention]), fill(_("pool {pool}"), pool=table.target)]
    if table.deals_left is not None:
        parts.append(fill("{count:deals}", count=rules.deals))
    if table.written_down:
        parts = [str(_("Result written down"))]
    if rules.stake:
        parts.append(fill(_("{stake} a whist"), stake=values.money(rules.stake, rules.currency)))
    return " · ".join(parts)
