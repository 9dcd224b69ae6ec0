"""Every option of every game: its name, one line that says what it does, and the names of its values."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.preference.table import PreferenceTable
from referee.rules import BaseRules
from referee.table import Table
from scorekeeper.wording import Words, fill, values


class Option(NamedTuple):
    label: Words
    help: Words
    choices: Mapping[object, Words] = {}


class Group(NamedTuple):
    """The group without a title is shown at once; the others fold away as house rules."""

    title: Words
    options: Mapping[str, Option]


CONVENTIONS: Mapping[object, Words] = {
    "sochi": _("Sochi"),
    "leningrad": _("Leningrad"),
    "rostov": _("Rostov"),
    "classic": _("Classic"),
    "mailru": _("Mail.ru"),
}

PREFERENCE = (
    Group(
        "",
        {
            "convention": Option(_("Convention"), "", CONVENTIONS),
            "pool": Option(_("Pool"), _("Points to close a pool.")),
            "stake": Option(_("Stake"), _("Price of one whist.")),
        },
    ),
    Group(
        _("The evening"),
        {
            "currency": Option(_("Currency"), _("Written after every sum of money.")),
            "ends": Option(
                _("The game ends"),
                _("The table can also stop and settle at any moment."),
                {
                    "pools": _("When every pool is closed"),
                    "total": _("When the pools add up"),
                    "time": _("By the clock"),
                },
            ),
            "minutes": Option(_("Minutes on the clock"), _("How long a game by the clock lasts.")),
            "count_down": Option(_("Count the pool down"), _("The sheet shows what is left to close, down to zero.")),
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
                _("Tricks owed"), _("What the defence must take on a six, seven, eight, nine and ten.")
            ),
            "high_whist_liability": Option(
                _("One trick owed"),
                _("Who pays when two whisters miss the one trick that they owe."),
                {"last": _("The second whister"), "both": _("Both, in full"), "shared": _("Half each")},
            ),
            "half_whist": Option(
                _("Half-whist"), _("On a six or seven the second defender may write half, without play.")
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
            "bombs": Option(_("Bombs"), _("All-passes earn everyone a multiplier for a later game.")),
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

HEARTS = (
    Group("", {"target": Option(_("Target"), _("The game ends when somebody reaches it."))}),
    Group(
        _("The end"),
        {
            "rounds": Option(_("Number of rounds"), _("If given, the game ends after this many instead.")),
            "tie": Option(
                _("A tie"),
                _("What happens when the lowest scores are equal."),
                {"shared": _("Is a shared win"), "play-on": _("Is played on")},
            ),
            "exact_target_halves": Option(_("Exact target"), _("Landing exactly on the target halves the score.")),
            "partners": Option(_("Partners"), _("Four players: those who sit opposite add their totals at the end.")),
        },
    ),
    Group(
        _("Scoring"),
        {
            "moon": Option(
                _("The moon"),
                _("How taking every heart and the queen is scored."),
                {
                    "add": _("Added to the others"),
                    "subtract": _("Taken off the shooter"),
                    "choice": _("The shooter chooses"),
                    "subtract-if-losing": _("Taken off if adding would lose"),
                },
            ),
            "sun": Option(_("The sun"), _("Points for taking every trick; twice the moon if left empty.")),
            "jack_of_diamonds": Option(
                _("Jack of diamonds"),
                _("A bonus for whoever takes it."),
                {0: _("Not played"), -11: "−11", -10: "−10", -5: "−5"},
            ),
            "no_trick_bonus": Option(
                _("Bonus for no tricks"),
                _("For each player without a trick, except in a moon round."),
                {0: _("Not played"), -5: "−5"},
            ),
        },
    ),
    Group(
        pgettext_lazy("of the cards", "Play"),
        {
            "first_trick_ban": Option(
                _("Clean first trick"), _("No heart or Q♠ on the first trick, unless there is no other card.")
            ),
            "queen_breaks_hearts": Option(
                _("The queen breaks hearts"), _("Hearts may be led once the Q♠ has been played.")
            ),
        },
    ),
)

BLEAKTRICK = (
    Group(
        "",
        {
            "rounds": Option(_("Number of rounds"), _("One for each player, if both are empty.")),
            "target": Option(_("Target"), _("The game ends when somebody reaches it.")),
        },
    ),
    Group(
        _("Scoring"),
        {
            "threshold": Option(
                _("Threshold"), _("At first, a trick won with this value or lower takes the bleak card.")
            ),
            "card_points": Option(
                _("Points table"),
                _(
                    "Ten numbers, for the ace to the ten. "
                    "The published description gives none, so the default is our own."
                ),
            ),
        },
    ),
)

GROUPS = {"preference": PREFERENCE, "hearts": HEARTS, "bleaktrick": BLEAKTRICK}
OPTIONS = {
    game: {name: option for group in groups for name, option in group.options.items()}
    for game, groups in GROUPS.items()
}


def option_value(game: str, name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    choices = OPTIONS[game][name].choices
    return str(choices[value]) if choices else "—" if value in (None, "") else values.written(value)


def option_words(game: str, name: str, rules: BaseRules) -> str:
    return f"{OPTIONS[game][name].label}: {option_value(game, name, getattr(rules, name))}"


def house_rules(game: str, rules: BaseRules, players: int) -> list[str]:
    """How the rules differ from their preset, leaving out the terms that every game states anyway."""
    return [
        option_words(game, name, rules) for name in rules.differences(players) if name not in GROUPS[game][0].options
    ]


def terms(table: Table) -> str:
    """What is being played to, such as "Sochi · pool 20 · 0.50 a whist"."""
    if isinstance(table, PreferenceTable):
        rules = table.rules
        parts = [str(CONVENTIONS[rules.convention]), fill(_("pool {pool}"), pool=table.target)]
        if rules.stake:
            parts.append(fill(_("{stake} a whist"), stake=values.money(rules.stake, rules.currency)))
        return " · ".join(parts)
    ends = dict(table.rules)
    parts = [fill("{count:rounds}", count=ends["rounds"])] if ends["rounds"] else []
    # In Hearts a number of rounds replaces the target; in Bleaktrick whichever comes first ends the game.
    if ends["target"] and not (parts and table.game == "hearts"):
        parts.append(fill(_("to {target}"), target=ends["target"]))
    return " · ".join([*parts, str(_("lowest wins") if table.lowest_wins else _("highest wins"))])
