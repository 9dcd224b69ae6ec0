"""Words for reviews and odds."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from referee.cards import Card
from referee.numbers import Number
from referee.preference.analysis.choices import Figures
from referee.preference.analysis.groups import Group, grouped
from referee.preference.analysis.inputs import Cards, Unfit, in_order, without
from referee.preference.analysis.odds import Odds
from referee.preference.analysis.review import Costs, Line, Review
from referee.preference.bids import Bid
from referee.reasons import Code
from scorekeeper.wording import Words, fill, values

REASONS: Mapping[Code, Words] = {
    Unfit.DECLARERS_COUNT: gettext_lazy("The declarer holds ten cards, or twelve with the talon, not {count}."),
    Unfit.DEFENDERS_COUNT: gettext_lazy("A defender holds ten cards. Hand {hand} has {count}."),
    Unfit.TALON_COUNT: gettext_lazy("The talon is two cards, not {count}."),
    Unfit.DISCARD_COUNT: gettext_lazy("The discard is two cards, not {count}."),
    Unfit.TALON_NOT_HELD: gettext_lazy("{card} is in the talon, but not among the declarer’s twelve cards."),
    Unfit.DISCARD_NOT_HELD: gettext_lazy("The declarer never held {card}, so it cannot be in the discard."),
    Unfit.BELOW_THE_BID: gettext_lazy("The contract cannot be {contract} when the winning bid is {bid}."),
}
OPEN_PLAY = gettext_lazy("All this assumes open play, with the discard known and no mistakes by anybody.")
FLATTERS = gettext_lazy("On a misère that favors the defenders, who really have to guess the discard.")


def suit_by_suit(cards: Iterable[Card], falling: bool = False) -> str:
    """Such as “♠ J ♥ 7 8 9”."""
    suits: dict[str, list[str]] = {}
    for card in in_order(cards):
        suits.setdefault(card.suit.sign, []).append(values.rank(card.rank))
    return " ".join("\u00a0".join([sign, *(ranks[::-1] if falling else ranks)]) for sign, ranks in suits.items())


def pair(discard: Cards) -> str:
    return "\u00a0".join(map(values.card, discard))


def game_name(game: Bid) -> str:
    if game.trumps is not None:
        return f"{game.trumps.sign}\u00a0{capfirst(values.suit_name(game.trumps))}"
    return _("Misère") if game.is_misere else _("No trumps")


def discards(pairs: Iterable[Cards], twelve: Cards) -> str:
    return "; ".join(_group(group, twelve) for group in grouped(pairs))


def _group(group: Group, twelve: Cards) -> str:
    few, many = sorted(group, key=len)
    if len(few) + len(many) == 2:
        return pair(in_order(few + many))
    if len(few) == 1:
        return fill(_("{card} with any of {cards}"), card=few[0], cards=suit_by_suit(many))
    if few:
        return fill(_("one of {some} with one of {others}"), some=suit_by_suit(few), others=suit_by_suit(many))
    kept = without(twelve, many)
    if not kept:
        return _("any two cards")
    if len(kept) <= 3:
        return fill(_("any two but {cards}"), cards=suit_by_suit(kept))
    return fill(_("any two of {cards}"), cards=suit_by_suit(many))


def tenths(whists: float | Number) -> Decimal:
    return Decimal(round(whists * 10)) / 10


def percent(share: float) -> str:
    """Only all is 100, and only none is 0."""
    return f"{min(max(round(share * 100), int(share > 0)), 100 - (share < 1))}%"


def chance(odds: Odds) -> str:
    """It follows “is made”. A sample proves no guarantee, so it is never “always”."""
    count = odds.layouts
    if odds.made == 1:
        return fill(ngettext("in the {count} layout tried", "in all {count} layouts tried", count), count=count)
    if odds.made == 0:
        return fill(_("in none of the layouts tried ({count})"), count=count)
    return fill(_("in {share} of layouts"), share=percent(odds.made))


def sampling(layouts: int) -> str:
    words = _(
        "Random layouts tried: {count} of 184,756. The bidding is not used to guess who holds what. "
        "± is the 95% margin."
    )
    return fill(words, count=layouts)


def line_words(line: Line) -> str:
    words = _("{contract}, throwing {discard}: {tricks:tricks}")
    return capfirst(fill(words, contract=line.choice.contract, discard=pair(line.choice.discard), tricks=line.tricks))


def cost_rows(costs: Costs) -> list[tuple[str, Decimal, Line]]:
    """Each decision, what it cost, and the best that was left after it."""
    rows = [
        (_("The discard"), tenths(costs.discard), costs.after_discard),
        (_("The contract"), tenths(costs.contract), costs.after_contract),
    ]
    if costs.after_play and costs.play is not None:
        rows.append((_("The play"), tenths(costs.play), costs.after_play))
    return rows


def what_was_there(review: Review) -> str:
    line = review.line
    if line.made:
        words = _("{contract} was there, throwing {discard}.")
    elif line.choice.contract.is_misere:
        words = _("The misère could be caught whatever was thrown: {tricks:tricks} at best.")
    else:
        words = _("No contract was there: at best {tricks:tricks} in {contract}.")
    return capfirst(fill(words, contract=line.choice.contract, discard=pair(line.choice.discard), tricks=line.tricks))


def one_contract(odds: Odds) -> str:
    words = _("{contract}, throwing {discard}, is made {chance}.")
    return capfirst(fill(words, contract=odds.choice.contract, discard=pair(odds.choice.discard), chance=chance(odds)))


def headline(review: Review | None, figures: Figures) -> str:
    """One sentence for the table. The declarer's own choice counts as right unless another is surely better."""
    own, there, best = figures.own, figures.hindsight, figures.best[0]
    # Failing that, his contract may be right with another discard.
    like_his = [own, *(odds for odds in figures.all if odds.choice.contract == own.choice.contract)] if own else []
    right = next((odds for odds in like_his if not odds.is_behind(best)), best)
    contract, about = right.choice.contract, right
    if contract.is_misere and (own is None or own is right):
        return one_contract(right)
    if own and own is not right and own.choice.contract == contract:
        return _better_discard(own, right)
    if review and review.line.made and there and there.choice.contract.level > contract.level:
        words, about = _("{other} was there, but {right} was the right bid: {other} is made {chance}."), there
    elif right.whists < 0 and (own is None or own is right):
        words, about = _("There was no sound contract: the best, {other}, is made {chance}."), best
    elif own is None:
        words = _("{right} is the right bid, throwing {discard}: it is made {chance}.")
    elif own is right and tenths(own.whists) < tenths(best.whists):
        words = _("{right} was as good as any choice, within the margin: it is made {chance}.")
    elif own is right and review and review.costs and not review.costs.after_contract.made:
        words = _("{right} was the right bid, but the cards lay badly: it is made {chance}.")
    elif own is right:
        words = _("{right} was the right bid: it is made {chance}.")
    elif own.made < right.made:
        words, about = _("{right} was the right bid: {other}, throwing {thrown}, is made {chance}."), own
    else:
        words = _("{own} was too modest: {right} is made {chance}.")
    facts = {"right": contract, "other": about.choice.contract, "own": own and own.choice.contract}
    thrown = {"discard": pair(right.choice.discard), "thrown": pair(about.choice.discard)}
    return capfirst(fill(words, chance=chance(about), **thrown, **facts))


def _better_discard(own: Odds, better: Odds) -> str:
    if better.made > own.made:
        words = _("The right discard for {contract} was {discard}: it is then made {chance}.")
    else:
        words = _("A better discard for {contract} was {discard}. The gain in whists: {gain:signed} on average.")
    facts = {"contract": own.choice.contract, "gain": tenths(better.whists - own.whists)}
    return capfirst(fill(words, discard=pair(better.choice.discard), chance=chance(better), **facts))
