"""Disputes in Preference."""

from collections.abc import Iterable

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.preference import rulings
from referee.preference.all_pass import talon_is_closed
from referee.preference.bids import CONTRACTS, LEVELS, MISERE, Bid, read_game
from referee.preference.table import PreferenceTable
from scorekeeper.forms.hearing import Choice, Complaints, unpriced
from scorekeeper.games.preference import code, code_hearings
from scorekeeper.games.preference.code_hearings import (
    Dispute,
    by_the_code,
    cite,
    unpriced_by_the_rulebook,
    write_in_play,
)
from scorekeeper.games.preference.wording import bid_words
from scorekeeper.games.types import PriceKeys
from scorekeeper.wording import fill, values


def _contract(hearing: Dispute, words: str, bids: Iterable[Bid] = (*CONTRACTS, MISERE)) -> Bid:
    return read_game(hearing.ask("bid", words, {str(bid): capfirst(bid_words(bid)) for bid in bids}, "bids"))


def _declarer(hearing: Dispute) -> str:
    return hearing.who(_("Who is the declarer?"), hearing.table.hands.players)


def _injured(hearing: Dispute, offender: str) -> dict[str, Bid]:
    """The game that each of the others lost by it. Each key shows what that game is worth in whists."""
    table, injured = hearing.table, {}
    games = []
    for bid in (*map(Bid, LEVELS), MISERE):
        worth = rulings.compensation("", offender, bid, table.rules, len(table.seats)).amount
        games.append(Choice(str(bid), capfirst(bid_words(bid)), fill("{worth:whists}", worth=worth)))
    for player in table.hands.players:
        if player != offender:
            game = hearing.ask(
                f"lost{table.seats.index(player)}",
                fill(_("What is the best game that {player} could have made?"), player=player),
                [*games, Choice("none", _("No game"))],
                "thirds",
                f"{values.written(player)}: {{answer}}",
            )
            if game != "none":
                injured[player] = read_game(game)
    if injured:
        hearing.say(_("Each player who was harmed writes on the offender what the lost game would have netted."))
    else:
        hearing.say(_("Nobody lost a game, so there is nothing to compensate."))
    return injured


def misdeal(hearing: Dispute) -> None:
    causes = {
        "faced": _("A card was turned up"),
        "count": _("Somebody has too many or too few cards"),
        "talon": _("The talon was laid first or last"),
        "cut": fill(_("No cut, or one that left under {least:cards}"), least=rulings.SMALLEST_CUT),
        "turn": _("The wrong player dealt"),
    }
    cause = hearing.ask("cause", _("What was wrong with the deal?"), causes)
    if cause == "count":
        wrong_card_count(hearing)
    elif cause == "turn":
        _dealt_out_of_turn(hearing, causes[cause])
    else:
        _deal_again(hearing, hearing.dealer(), causes[cause])


def _deal_again(hearing: Dispute, offender: str, cause: str) -> None:
    if by_the_code(hearing):
        code_hearings.misdeal(hearing, offender, cause)
        return
    if hearing.ids:
        hearing.say(_("It is a misdeal. {player} deals again."), player=hearing.table.dealer)
    else:
        hearing.say(_("It is a misdeal. The same dealer deals again."))
    hearing.write(offender, note=cause)


def _dealt_out_of_turn(hearing: Dispute, cause: str) -> None:
    answers = {"no": _("Nobody has looked"), "yes": _("Somebody has looked")}
    others = hearing.table.left_of(hearing.table.dealer)[:-1]
    if hearing.ask("looked", _("Has anybody looked at the cards?"), answers) == "yes":
        hearing.say(_("A deal out of turn is a misdeal only while nobody has looked, so this one stands."))
        if hearing.keeper:
            dealer = hearing.who(_("Who dealt?"), others)
            hearing.say(_("Write it on the sheet: {player} has dealt, and the turn goes on from there."), player=dealer)
            hearing.hand_the_deal_to(dealer, note=_("Dealt out of turn, and it stands."))
        return
    if hearing.ids:
        hearing.say(_("It is a misdeal. The turn stays where it was: {player} deals."), player=hearing.table.dealer)
    else:
        hearing.say(_("It is a misdeal. The player whose turn it is deals."))
    hearing.note_down(others, note=cause)


def wrong_card_count(hearing: Dispute) -> None:
    moments = {
        "before": _("Before the bidding"),
        "after": _("Once the bidding had begun, before the first lead"),
        "play": _("During the play"),
    }
    when = hearing.ask("when", _("When was it noticed?"), moments)
    if when == "before":
        hearing.infraction = "misdeal"
        _miscounted_deal(hearing)
        return
    hearing.infraction = "wrong-card-count"
    if when == "play" and by_the_code(hearing):
        code_hearings.wrong_card_count(hearing)
        return
    holders = {"declarer": _("The declarer"), "another": _("Another player")}
    if hearing.ask("whose", _("Who has the wrong number of cards?"), holders) == "declarer":
        forfeit(hearing)
        return
    offender = hearing.who(_("Which player?"), hearing.table.hands.players)
    if injured := _injured(hearing, offender):
        hearing.write(offender, injured=injured)
    elif not hearing.table_price(offender):
        # With no contract, no harm and no price, a wrong count is not an entry.
        hearing.facts = {}


def _miscounted_deal(hearing: Dispute) -> None:
    dealer = hearing.dealer()
    if not hearing.offer("handed", _("The missing card is handed over instead")):
        _deal_again(hearing, dealer, _("Somebody has too many or too few cards"))
        return
    hearing.say(_("The missing card is handed over and the deal goes on. The dealer makes good any harm."))
    injured = _injured(hearing, dealer) if hearing.offer("harmed", _("Somebody was harmed")) else {}
    hearing.write(dealer, injured=injured, note=_("The missing card was handed over."))


def forfeit(hearing: Dispute) -> None:
    declarer = _declarer(hearing)
    bid = _contract(hearing, _("Which game was declared?"))
    hearing.say(_("The declarer writes two undertricks. Nobody writes whists or consolation."))
    hearing.write(declarer, bid=bid)


def refused_to_play(hearing: Dispute) -> None:
    if not by_the_code(hearing):
        forfeit(hearing)
        return
    cite(hearing, readings=False)
    hearing.say(code.NO_TRICK_TAKEN)
    declarer = _declarer(hearing)
    bid = _contract(hearing, _("Which game was declared?"))
    if bid.is_misere:
        cite(hearing)
        hearing.write(declarer, bid=bid)
        return
    hearing.verdict.append(_cost_with_no_tricks(hearing.table, declarer, bid))
    write_in_play(hearing, declarer, bid=bid)


def looked_at_talon(hearing: Dispute) -> None:
    offender, bid = hearing.who(_("Who looked?")), None
    if hearing.offer("second", _("The second price: one undertrick")):
        bid = _contract(hearing, _("Which contract is played?"))
        hearing.say(_("By the rulebook’s second price, the look costs one undertrick of the contract played."))
    else:
        hearing.say(_("A look at the talon costs {price} to the mountain."), price=rulings.LOOK_AT_TALON)
    injured = _injured(hearing, offender) if hearing.offer("harmed", _("Somebody was harmed")) else {}
    table, by = hearing.table, None
    if not injured:
        if talon_is_closed(table.hands, table.rules) and offender in table.hands.players:
            by = "code" if by_the_code(hearing) else "rulebook"
        if by == "code":
            cite(hearing)
            hearing.say(code.ALL_TEN)
        else:
            hearing.say(_("If all pass, {player} takes the first two tricks."), player=offender)
        if bid and hearing.keeper:
            hearing.say(_("Write this ruling before the deal itself is entered."))
    hearing.write(offender, bid=bid, injured=injured, by=by)


def took_talon(hearing: Dispute) -> None:
    hearing.state_the_rule()
    hearing.note_down(hearing.table.hands.players)


def exposed_talon(hearing: Dispute) -> None:
    counts = {"one": _("One had yet to bid"), "two": _("Two had yet to bid")}
    if hearing.ask("left", _("How many players had yet to bid?"), counts) == "one":
        hearing.say(_("The talon goes to the player who had yet to bid."))
        hearing.note_down(note=_("The talon goes to the player who had yet to bid."))
        return
    offender = hearing.who(_("Who turned it up?"))
    hearing.say(_("The hands are shown."))
    injured = _injured(hearing, offender)
    if not injured:
        hearing.say(_("The rules do not say how such a deal goes on. The table decides."))
    hearing.write(offender, injured=injured)


def looked_at_discard(hearing: Dispute) -> None:
    moments = {"after": _("After the first lead"), "before": _("Before the first lead")}
    if hearing.ask("when", _("When did the declarer look?"), moments) == "before":
        hearing.say(_("A look at the discard costs nothing until the first lead is made."))
        return
    code_hearings.state_the_code(hearing)
    if any(ruling.infraction == hearing.infraction for ruling in hearing.table.rulings_in_play):
        hearing.say(_("A look at the discard is already written for this deal, and it counts once."))
    elif hearing.keeper:
        write_in_play(hearing, _declarer(hearing))


def changed_discard(hearing: Dispute) -> None:
    hearing.state_the_rule()
    hearing.note_down(hearing.table.hands.players)


def misnamed_suit(hearing: Dispute) -> None:
    if by_the_code(hearing):
        _misnamed_by_the_code(hearing)
        return
    most = rulings.MISNAMED_SUIT_CARDS
    counts = {
        str(most): fill(_("{count} or fewer"), count=most),
        str(most + 1): fill(_("{count} or more"), count=most + 1),
    }
    held = int(hearing.ask("held", _("How many cards of the suit named does the declarer hold?"), counts, "pairs"))
    tournament = rulings.may_withdraw(held) and hearing.offer("tournament", _("We play by tournament rules"))
    if rulings.may_withdraw(held, tournament):
        hearing.say(_("The contract may be withdrawn and named again."))
        hearing.note_down(hearing.table.hands.players, note=_("The contract was withdrawn."))
        return
    _it_stands(hearing)


def _misnamed_by_the_code(hearing: Dispute) -> None:
    moments = {"once": _("At once"), "pause": _("After a pause"), "whisted": _("After somebody had whisted")}
    when = hearing.ask("when", _("When did the declarer correct it?"), moments)
    cite(hearing)
    hearing.say(code.MISNAMED[when])
    if when == "whisted":
        _it_stands(hearing, whisted=True, by="code")
    elif when == "pause" and hearing.offer("stands", _("The declarer keeps the contract as named")):
        _it_stands(hearing, by="code")
    else:
        hearing.note_down(hearing.table.hands.players, by="code", note=_("The contract was named again."))


def _it_stands(hearing: Dispute, whisted: bool = False, by: str | None = None) -> None:
    hearing.say(_("The contract stands as it was named."))
    declarer = _declarer(hearing)
    bid = _contract(hearing, _("Which contract was named?"), (bid for bid in CONTRACTS if bid.trumps is not None))
    _what_it_costs(hearing, declarer, bid, whisted)
    hearing.write(declarer, bid=bid, by=by, note=fill(_("The contract stands: {bid}."), bid=bid))
    if hearing.keeper:
        hearing.say(_("The price is written with the deal, once it is played."))
        hearing.deal = {"who": hearing.ids[declarer], "bid": str(bid)}


def _cost_with_no_tricks(table: PreferenceTable, declarer: str, bid: Bid) -> str:
    return fill(
        _(
            "With no tricks, against one whister, {bid} costs {total:whists}: {mountain} to the mountain, and "
            "{whists:whists} for the others’ tricks and consolation."
        ),
        bid=bid,
        **table.cost_if_it_stands(declarer, bid, 0)._asdict(),
    )


def _what_it_costs(hearing: Dispute, declarer: str, bid: Bid, whisted: bool) -> None:
    table = hearing.table
    costs = [table.cost_if_it_stands(declarer, bid, tricks) for tricks in range(bid.level)]
    hearing.costs = {tricks: values.number(cost.total) for tricks, cost in enumerate(costs)}
    hearing.verdict.append(_cost_with_no_tricks(table, declarer, bid))
    if table.rules.without_three and not whisted:
        hearing.say(
            _("Until the whisters speak, the declarer may give up without three, for {price} to the mountain."),
            price=table.price_of_giving_up(declarer, bid),
        )


COMPLAINTS: Complaints = (
    (
        gettext_lazy("Most often"),
        {
            "misdeal": misdeal,
            "revoke": unpriced_by_the_rulebook(code_hearings.revoke),
            "lead-out-of-turn": unpriced_by_the_rulebook(code_hearings.lead_out_of_turn),
            "looked-at-talon": looked_at_talon,
            "wrong-card-count": wrong_card_count,
            "other": unpriced,
        },
    ),
    (
        gettext_lazy("The talon and the bidding"),
        {
            "exposed-talon": exposed_talon,
            "took-talon": took_talon,
            "bid-out-of-turn": unpriced_by_the_rulebook(code_hearings.stated),
            "bid-off-ladder": unpriced_by_the_rulebook(code_hearings.stated),
        },
    ),
    (
        gettext_lazy("In the play"),
        {
            "looked-at-discard": looked_at_discard,
            "looked-at-trick": unpriced_by_the_rulebook(code_hearings.looked_at_trick),
            "misnamed-suit": misnamed_suit,
            "changed-discard": changed_discard,
            "refused-to-play": refused_to_play,
        },
    ),
    (
        gettext_lazy("At any time"),
        {
            "advice": unpriced_by_the_rulebook(code_hearings.advice),
            "showed-cards": unpriced_by_the_rulebook(code_hearings.stated),
            "looked-at-cards": unpriced_by_the_rulebook(code_hearings.stated),
        },
    ),
)


PRICE_KEYS = PriceKeys(
    "mountain",
    (1, 2, 4, 5, 10, 20),
    gettext_lazy("Agreed penalty, to the mountain"),
    gettext_lazy("Agreed penalty: {answer}"),
)


def ruling_cost(before: PreferenceTable, after: PreferenceTable, offender: str) -> list[str]:
    cost = before.results[offender] - after.results[offender]
    return [fill(_("At settlement this costs the offender {cost:whists}."), cost=cost)] if cost else []
