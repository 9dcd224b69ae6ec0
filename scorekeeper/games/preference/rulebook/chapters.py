"""The rules of Preference."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.cards import ACE, deck
from referee.numbers import Number
from referee.preference.all_pass import TALON_CARDS
from referee.preference.bids import LEVELS, MISERE, SIX_SPADES, TRICKS, Bid
from referee.preference.calls import LADDER
from referee.preference.contract import TALON_TRICKS
from referee.preference.rules import Rules
from referee.preference.table import GIVE_UP_UNDERTRICKS, PreferenceTable
from scorekeeper.games.preference.options import SPORT_SOURCE
from scorekeeper.games.preference.rulebook.all_pass import all_pass
from scorekeeper.games.preference.rulebook.blind import blind_and_bombs
from scorekeeper.games.preference.rulebook.infractions import infraction_chapters
from scorekeeper.games.preference.rulebook.races import races
from scorekeeper.games.preference.rulebook.shared import scored_example, source_of
from scorekeeper.games.preference.wording import TALONS, bid_words
from scorekeeper.rulebook.parts import (
    Chapter,
    Grid,
    Options,
    Part,
    Rule,
    Source,
    example_names,
    only_if,
    row,
    rule,
)

RULEBOOK, CODE, CUSTOM, OURS = Source.RULEBOOK, Source.CODE, Source.CUSTOM, Source.OURS


def prices(rules: Rules, bid: Bid) -> dict[str, Number]:
    return {
        _("Made: to the pool"): bid.value,
        _("Each undertrick: to the mountain"): rules.undertrick_price(bid),
        _("Each defense trick: whists"): rules.whist_price(bid),
        _("Consolation for an undertrick: whists"): rules.consolation(bid),
        _("Each trick that whisters miss: to the mountain"): rules.shortfall_price(bid),
    }


def chapters(table: PreferenceTable) -> Iterator[Chapter]:
    option = Options(table)
    for key, title, write in (
        ("prices", _("Prices"), _prices),
        ("table", _("Cards, seats and play"), _table),
        ("bidding", _("Bidding"), _bidding),
        ("contract", _("Contract and misère"), _contract),
        ("whisting", _("Whisting"), _whisting),
        ("all-pass", _("All-pass"), all_pass),
        ("dealer", _("Dealer and talon"), _dealer),
        ("hussar", _("Hussar, for two"), _hussar),
        ("blind", _("Blind play and bombs"), blind_and_bombs),
        ("end", _("Aid, the end and settlement"), _end),
        ("races", _("Skachki and its prizes"), races),
    ):
        yield Chapter(key, title, list(write(table, option)))
    yield from infraction_chapters(table, option)


def price_table(table: PreferenceTable, option: Options) -> Grid:
    rules, bids = table.rules, [Bid(level) for level in LEVELS]
    columns = [prices(rules, bid) for bid in bids]
    rows = [row(label, (column[label] for column in columns)) for label in columns[0]]
    rows.append(row(_("Tricks owed"), map(rules.quota, bids)))
    source = source_of(table, "convention", "responsibility", "flat_consolation")
    changed = bool(option.house & {"responsibility", "whist_quotas", "flat_consolation"})
    return Grid("", row(_("Contract"), bids), rows, source, changed)


def _prices(table: PreferenceTable, option: Options) -> Iterator[Part]:
    rules = table.rules
    yield price_table(table, option)
    if rules.convention == "sport":
        yield rule(CUSTOM, SPORT_SOURCE)
    yield rule(
        RULEBOOK,
        _("Misère: {made} to the pool for no tricks, or else {price} to the mountain for each trick."),
        made=MISERE.value,
        price=rules.undertrick_price(MISERE),
    )
    yield option("all_pass_prices", source_of(table, "all_pass_prices"))


def cards_dealt() -> Rule:
    return rule(
        RULEBOOK,
        _(
            "The deck has {deck:cards}, seven to ace. Three hands get {hand} each, "
            "and {talon} are set aside as the talon."
        ),
        deck=len(deck(7, ACE)),
        hand=TRICKS,
        talon=TALON_CARDS,
    )


def five_seats(table: PreferenceTable, option: Options) -> Rule:
    if table.rules.five_seats == "code":
        source = CODE
        words = _(
            "At a table of five, cards go to the two on the dealer’s left and the one on the right; the fifth has no "
            "part in the deal (article 3.2.10)."
        )
    else:
        source = OURS
        words = _("At a table of five, cards go to the next three after the dealer; the fifth has no part in the deal.")
    return only_if(len(table.seats) == 5, option("five_seats", source, words))


def _table(table: PreferenceTable, option: Options) -> Iterator[Part]:
    yield cards_dealt()
    yield rule(
        RULEBOOK,
        _(
            "You must follow suit, and without the suit you must trump. With neither, any card will do. You never "
            "have to beat a card. The highest trump takes the trick, or else the highest card of the suit led."
        ),
    )
    yield rule(
        RULEBOOK, _("First hand, on the dealer’s left, opens both the bidding and the play. The deal goes clockwise.")
    )
    yield rule(
        RULEBOOK,
        _(
            "Draw for seats: the lowest card picks a seat and deals, and the others follow clockwise from low to "
            "high. Here the ace is low, and suits decide a tie."
        ),
    )
    yield only_if(len(table.seats) > 3, rule(RULEBOOK, _("At a table of four the dealer holds no cards.")))
    yield five_seats(table, option)
    yield rule(
        RULEBOOK,
        _("A latecomer sits after the last dealer, deals at once and starts with the average pool and mountain."),
    )
    yield rule(CUSTOM, _("A latecomer’s pool is rounded down and the mountain up."))
    yield rule(OURS, _("Leaving early freezes your result and leaves everyone else’s as it was."))


def _ladder() -> str:
    rungs: dict[int, list[Bid]] = {}
    for call in LADDER:
        if call.bid and not call.no_talon:
            rungs.setdefault(call.level, []).append(call.bid)
    return " → ".join("\u00a0".join(map(bid_words, bids)) for bids in rungs.values())


def _bidding(table: PreferenceTable, option: Options) -> Iterator[Part]:
    yield rule(RULEBOOK, _("The ladder of bids, lowest first: {ladder}."), ladder=_ladder())
    yield option.either(
        "jump_bids",
        source_of(table, "jump_bids"),
        _("You may jump to any higher bid. Once you pass, you are out."),
        _("No jumps: name the next bid up, or pass. Once you pass, you are out."),
    )
    yield rule(
        RULEBOOK, _("When only two are still bidding, the one nearer first hand may match a bid by saying “here”.")
    )
    yield rule(
        RULEBOOK,
        _(
            "Bid misère at your first turn or not at all. A nine beats it, misère without the talon beats the nine, "
            "and that in turn loses to a nine without the talon or a ten."
        ),
    )
    yield rule(OURS, _("Once you have bid misère, your only higher bid is misère without the talon."))
    yield rule(
        RULEBOOK,
        _(
            "The winner takes the talon, discards {count:cards} and names a contract no lower than the bid. An "
            "ordinary bid cannot turn into misère."
        ),
        count=TALON_CARDS,
    )


def _contract(table: PreferenceTable, option: Options) -> Iterator[Part]:
    declarer, *others = example_names()[: min(len(table.seats), 3)]
    yield rule(
        RULEBOOK,
        _(
            "A contract that is made, or that nobody whists, goes to the pool; extra tricks add nothing. A failed "
            "one goes to the mountain, undertrick by undertrick."
        ),
    )
    yield rule(
        CUSTOM, _("When a contract fails, both defenders write consolation on the declarer, even one who passed.")
    )
    yield option(
        "flat_consolation",
        CUSTOM,
        _("One price of consolation for an undertrick in any game. In Rostov it is 10 or 15 (the Code’s note 54)."),
    )
    defence = dict(zip(others, ("whist", "pass"), strict=False))
    yield scored_example(table, type="contract", declarer=declarer, bid="7D", defence=defence, tricks={declarer: 6})
    yield option(
        "without_three",
        CUSTOM,
        _(
            "Until the defense has spoken, the declarer may concede {count:undertricks}. The contract has failed, "
            "but nobody writes whists or consolation."
        ),
        count=GIVE_UP_UNDERTRICKS,
    )
    yield rule(
        RULEBOOK, _("In open play, a declarer who has the first lead makes it before seeing the defense’s cards.")
    )
    yield rule(
        RULEBOOK,
        _("Misère has no trumps, no whists and no consolation. It is the only game in which you may take notes."),
    )


def _whisting(table: PreferenceTable, option: Options) -> Iterator[Part]:
    rules = table.rules
    yield rule(
        CUSTOM,
        _("Tricks are written as whists on the declarer. Two whisters count their own; a lone one counts both hands."),
    )
    yield option(
        "whist",
        CUSTOM,
        _("A lone whister keeps all the whists for tricks, even when the contract fails.")
        if rules.whist == "greedy"
        else _("When the contract fails, a lone whister splits the whists for tricks evenly with the passer."),
    )
    yield option("whist_quotas", CUSTOM)
    yield rule(RULEBOOK, _("If the defense as a whole takes what it owes, no whister is fined."))
    yield rule(
        CUSTOM,
        _(
            "If the defense falls short, a lone whister pays for every missing trick. Two whisters owe half each, and "
            "pay for what they miss of their own half, but never for more than the defense is short."
        ),
    )
    yield option("responsibility", CUSTOM)
    yield option("high_whist_liability", CUSTOM if rules.high_whist_liability == "shared" else RULEBOOK)
    yield rule(
        RULEBOOK,
        _(
            "A lone whister may choose to play one hand only, and then writes just that hand’s tricks and owes half "
            "of the defense’s, at least one."
        ),
    )
    yield option(
        "half_whist",
        RULEBOOK,
        _(
            "If the first defender passes, the second may settle without play for {six:tricks} on a six or "
            "{seven:tricks} on a seven, and the contract is made. The first may still step back in and whist."
        ),
        six=rules.half_whist_tricks(Bid(6)),
        seven=rules.half_whist_tricks(Bid(7)),
    )
    shares = option.either(
        "half_whister_shares",
        CUSTOM if rules.half_whister_shares else CODE,
        _(
            "If the first defender steps back in, the half-whister counts as a passer, with a passer’s share of the "
            "tricks."
        ),
        _(
            "If the first defender steps back in, the half-whister gets no share of a gentleman’s tricks (article "
            "3.8.14)."
        ),
    )
    yield only_if(rules.half_whist, shares)
    if not rules.half_whister_shares:
        yield only_if(rules.half_whist, rule(OURS, _("That half-whister still writes consolation.")))
    yield option(
        "stalingrad",
        RULEBOOK,
        _("Neither defender may pass {bid}, and third hand may not say “here” to it."),
        bid=SIX_SPADES,
    )
    yield option("ten", RULEBOOK)
    if rules.ten == "checked":
        yield rule(CUSTOM, _("If a checked ten fails, the defenders write their own tricks and consolation."))


def _idle_dealer(option: Options) -> Iterator[Rule]:
    yield rule(RULEBOOK, _("If neither defender whists, a dealer who sits out may; that cancels a half-whist."))
    yield rule(OURS, _("A dealer who whists shares no tricks, and always writes consolation."))
    yield option("dealer_whist_liable", OURS)
    yield option("dealer_consolation", CUSTOM)
    yield option("dealer_clean_bonus", CUSTOM)
    yield rule(CUSTOM, _("A dealer who sits out may go halves on a misère, won or lost."))


def _dealer(table: PreferenceTable, option: Options) -> Iterator[Part]:
    yield from (only_if(len(table.seats) > 3, one) for one in _idle_dealer(option))
    yield option(
        "talon_bonus",
        RULEBOOK if table.hands.idle_dealer else CUSTOM,
        _(
            "A good talon is paid for as whist tricks ({worths}), except on misère. A dealer who sits out writes "
            "them on the declarer; at a smaller table each opponent writes half."
        ),
        worths=[f"{TALONS[talon].lower()}:\u00a0{tricks}" for talon, tricks in TALON_TRICKS.items()],
    )
    yield option("refused_talon", RULEBOOK)


def _hussar(table: PreferenceTable, option: Options) -> Iterator[Part]:
    return (only_if(len(table.seats) == 2, one) for one in _with_a_dummy(option))


def _with_a_dummy(option: Options) -> Iterator[Rule]:
    yield rule(
        RULEBOOK,
        _(
            "The third hand goes to a dummy. You deal twice in a row: the dummy sits on your left, then on your "
            "right. In an all-pass neither dummy nor talon is opened."
        ),
    )
    yield rule(CUSTOM, _("The dummy can be first hand. At some tables it always leads."))
    yield rule(
        OURS, _("The declarer’s opponent whists for both hands, keeps all the whists and writes one consolation.")
    )
    yield option("dummy_consolation", CUSTOM)
    yield option.either(
        "hussar_divided",
        CUSTOM,
        _("At settlement the opponent writes half of your mountain."),
        _("At settlement the opponent writes all of your mountain, and aid costs double."),
    )


def _end(table: PreferenceTable, option: Options) -> Iterator[Part]:
    rules, point = table.rules, table.settlement.point_price
    yield option(
        "aid",
        CUSTOM,
        _(
            "Points that overflow your pool go to the fullest open one (the next clockwise, on a tie), and you write "
            "{price:whists} on its owner for each. With all pools closed, each takes {worth} off your mountain. "
            "Nobody gains or loses by aid."
        ),
        price=point * rules.pool_worth,
        worth=rules.pool_worth,
    )
    yield only_if(rules.aid, rule(OURS, _("If several overflow at once, they give aid in turn from first hand.")))
    yield the_end(table, option)
    yield option("count_down", RULEBOOK)
    yield to_settle(table)


def the_end(table: PreferenceTable, option: Options) -> Rule:
    rules = table.rules
    ends = {
        "pools": _("Play until everyone has {pool} in the pool, or agree to stop sooner."),
        "total": _("Play until the pools come to {total} together, or agree to stop sooner."),
        "first": _(
            "Play until somebody has {pool} in the pool and no run of all-passes is on, or agree to stop sooner."
        ),
        "time": _("Play until the agreed time is up, or agree to stop sooner."),
        "deals": _("Play {deals:deals}, all-passes included, or agree to stop sooner."),
    }
    source = CUSTOM if rules.ends in ("deals", "first") else RULEBOOK
    return option("ends", source, ends[rules.ends], pool=table.target, total=table.pools_due, deals=rules.deals)


def to_settle(table: PreferenceTable) -> Rule:
    return rule(
        RULEBOOK,
        _(
            "To settle, add {worth} to your mountain for each point by which your pool trails the highest. Each point "
            "below the average mountain then wins {price:whists}, and each above it loses as many. Add the whists "
            "you wrote and subtract those written on you. The highest result wins; times the stake, it is money."
        ),
        worth=table.rules.pool_worth,
        price=table.settlement.point_price,
    )
