"""Preference for somebody who has never played it."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from referee.cards import Suit, read_cards
from referee.preference.bids import LEVELS, MISERE, TRICKS, Bid
from referee.preference.table import PreferenceTable
from referee.tricks import taker
from scorekeeper.drawing.svg import Point
from scorekeeper.games.preference.bullet.drawing import draw_bullet
from scorekeeper.games.preference.bullet.screen import draw_screen_bullet
from scorekeeper.games.preference.rulebook.chapters import cards_dealt, five_seats, price_table, the_end, to_settle
from scorekeeper.games.preference.rulebook.races import prizes
from scorekeeper.games.preference.rulebook.shared import example_options
from scorekeeper.rulebook.parts import Chapter, Drawing, Example, Options, Part, Rule, example_names, example_sheet
from scorekeeper.rulebook.teaching import line, steps, trick
from scorekeeper.wording import fill
from scorekeeper.wording.lines import tell

_ON_PAPER = Point(440, 330)


def lesson(table: PreferenceTable) -> Iterator[Chapter]:
    return steps(
        (_("The goal"), _goal(table)),
        (_("The cards and the deal"), _deal(table)),
        (_("Tricks"), _tricks(table)),
        (_("Bidding"), _bidding(table)),
        (_("Whisting"), _whisting(table)),
        (_("Misère and all-pass"), _no_tricks(table)),
        (_("The bullet"), _bullet(table)),
        (_("The end"), _end(table)),
    )


def _goal(_table: PreferenceTable) -> Iterator[Part]:
    yield line(
        _(
            "In each deal one player promises to win a certain number of tricks, and the others try to prevent it. "
            "Keeping your promise earns points, and breaking it costs them. At the end all points are turned into one "
            "kind, whists, and whoever has the most wins."
        )
    )


def _deal(table: PreferenceTable) -> Iterator[Part]:
    yield cards_dealt()
    yield line(_("Take turns to deal, clockwise. The hand on the dealer’s left is called first hand."))
    if len(table.seats) == 2:
        yield line(
            _("The third hand goes face down to a dummy. Deal twice in a row: it sits on your left, then your right.")
        )
    if len(table.seats) > 3:
        yield line(_("The dealer holds no cards."))
    yield replace(five_seats(table, Options(table)), title="")


def _tricks(table: PreferenceTable) -> Iterator[Part]:
    yield line(
        _(
            "First hand plays any card: that is the lead. Clockwise, the other two hands add a card of the same suit. "
            "The highest takes all three, a trick, and leads next. Aces are high, and a deal has ten tricks."
        )
    )
    names = [*example_names()[:2], _("Dummy")] if len(table.seats) == 2 else []
    plain, trumped = read_cards("10C KC 8C"), read_cards("10C KC 7H")
    yield trick(plain, taker(plain), _("Everyone follows suit, and {taker} wins with the {best}."), names)
    yield line(
        _(
            "One suit is usually trumps, and beats the other three. With no card of the suit led you must play a "
            "trump. With no trump either, any card will do."
        )
    )
    words = _("Hearts are trumps. {taker} has no clubs, and wins with the {best}.")
    yield trick(trumped, taker(trumped, Suit.HEARTS), words, names)


def _bidding(table: PreferenceTable) -> Iterator[Part]:
    yield line(
        _(
            "Before play, go around from first hand, bidding or passing, until only one is left. "
            "A bid is a promise: 6♠ means “I will take six tricks with "
            "spades as trumps”. Count your aces and your long suit, and pass if they fall well short."
        )
    )
    yield line(
        _(
            "Bids rise from {level}♠ through {level}♣, {level}♦, {level}♥ and {level}NT (no trumps), and so on "
            "up to ten."
        ),
        level=table.rules.lowest_level(0),
    )
    yield Options(table).either(
        "jump_bids",
        None,
        _("You may jump to any higher bid. Once you pass, you are out."),
        _("No jumps: name the next bid up, or pass. Once you pass, you are out."),
    )
    yield line(
        _(
            "The last bidder left is the declarer, who takes the talon, puts away any two cards and names the final "
            "promise, the contract. It may be higher than the bid, but not lower."
        )
    )
    yield line(_("In a game, tap “Auction”: the app shows whose turn it is and what may be said."))
    if table.rules.blind:
        yield line(_("A bid or pass made without looking doubles the deal."))


def _whisting(table: PreferenceTable) -> Iterator[Part]:
    rules = table.rules
    yield line(
        _("The opponent now says “whist”, to play both other hands against the contract, or “pass”.")
        if len(table.seats) == 2
        else _(
            "The other two are the defense. Each now says “whist”, to play against the contract, or “pass”. If only "
            "one whists, that player may lay both defending hands face up and play them."
        )
    )
    yield line(
        _(
            "A whister earns points for tricks, but is fined if the defense takes fewer than it owes: {owed} against "
            "a contract of six, seven, eight, nine and ten. If nobody whists, the contract is made without play."
        ),
        owed=[rules.quota(Bid(level)) for level in LEVELS],
    )
    if rules.half_whist and len(table.seats) > 2:
        yield line(_("After a pass on a six or seven, you may say “half-whist”: score half of what is owed, unplayed."))
        yield line(_("The one who passed may then return the whist, and play after all."))
    if rules.without_three:
        words = _("Until the defense has spoken, a declarer with no hope may give up as three short: “without three”.")
        yield line(words)
    if rules.stalingrad:
        yield line(_("Both defenders must whist 6♠."))
    if rules.ten == "checked":
        yield line(_("A checked ten is played open, and nobody answers for tricks."))
    yield line(_("Then first hand leads, whoever the declarer is."))


def _no_tricks(table: PreferenceTable) -> Iterator[Part]:
    rules = table.rules
    yield line(
        _(
            "With only low cards, make your first bid “misère”: a promise to take no tricks, without trumps. It takes "
            "a bid of nine to beat it. Success earns {made:points}, and each trick is a penalty of {price}."
        ),
        made=MISERE.value,
        price=rules.undertrick_price(MISERE),
    )
    if rules.all_pass == "whists":
        words = _(
            "If nobody bids, play an all-pass: no trumps, and everyone avoids tricks. Whoever takes fewest earns "
            "{price:whists} for each trick of the others."
        )
    else:
        words = _(
            "If nobody bids, play an all-pass: no trumps, and everyone avoids tricks. Each is a penalty of {price}."
        )
    yield line(words, price=rules.all_pass_price(0))
    if rules.all_pass == "mountain" and len(table.seats) > 2:
        yield line(_("Turn up the talon’s cards one at a time: they set the suit of the first two tricks."))
    if rules.all_pass == "mountain" and rules.amnesty and len(table.seats) < 5:
        yield line(_("The fewest tricks taken are first taken off everyone’s count."))
    if len(rules.all_pass_prices) > 1:
        yield line(_("In all-passes that follow one another, a trick costs {prices}."), prices=rules.all_pass_prices)
    if len(rules.all_pass_exit) > 1:
        yield line(_("As they go on, the lowest bid becomes {levels}."), levels=rules.all_pass_exit[1:])
    if rules.bombs:
        yield line(_("All-passes earn everyone a multiplier for a later game."))


def _bullet(table: PreferenceTable) -> Iterator[Part]:
    yield line(
        _(
            "The score sheet is called the bullet, and the app fills it in. Each player has three kinds of points: the "
            "pool, for contracts made; the mountain, for penalties; and whists, which are won from one opponent."
        )
    )
    yield replace(price_table(table, Options(table)), source=None, house=False)
    yield line(_("An undertrick is a trick promised but not taken. The defense is paid extra for it: consolation."))
    declarer, *defenders = example_names()[: min(len(table.seats), 3)]
    taken = (2, 1) if len(defenders) == 2 else (3,)
    tricks = {declarer: TRICKS - sum(taken), **dict(zip(defenders, taken, strict=True))}
    entry = {"type": "contract", "declarer": declarer, "bid": "6H", "defence": dict.fromkeys(defenders, "whist")}
    rules = table.rules.model_dump(mode="json") | example_options(table.rules) | {"count_down": False}
    sheet = example_sheet(table.game, rules, len(table.seats), entry | {"tricks": tricks})
    told = tell(sheet.lines[0])
    yield Example(fill(_("Example — {deal}"), deal=told.heading), told)
    yield Drawing(draw_screen_bullet(sheet, dict.fromkeys(sheet.table.results, "")), draw_bullet(sheet, _ON_PAPER))


def _end(table: PreferenceTable) -> Iterator[Part]:
    yield replace(the_end(table, Options(table)), title="")
    yield from (replace(prize, title="") for prize in prizes(table, Options(table)) if not prize.unused)
    if table.rules.aid:
        yield line(_("Points past a closed pool go to an opponent’s pool, in return for whists."))
    yield line(_("The large figures above the bullet are the result in whists, if the game stopped now."))
    yield Rule(_("The app works out the result like this"), to_settle(table).lines)
