"""The form for a deal to look back at. It is sent by GET, so that a review is an address."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from referee.cards import read_cards
from referee.preference.analysis.inputs import USUAL_LAYOUTS, Cards, OneHand, WholeDeal, with_the_rest
from referee.preference.bids import CONTRACTS, MISERE, TRICKS
from referee.preference.pasted import split_off_discard
from referee.preference.rules import Rules
from referee.reasons import Refusal
from scorekeeper.forms.fields import as_form_error, keys
from scorekeeper.games.preference.claims.forms import HANDS, HandsForm, written
from scorekeeper.games.preference.options import CONVENTIONS
from scorekeeper.games.preference.wording import bid_words

MOST_LAYOUTS = 2000  # fewer than the command's, since a server has other tables to think of
_BIDS = (MISERE, *CONTRACTS)


class Asked(NamedTuple):
    hand: OneHand
    deal: WholeDeal | None  # if the defenders' cards are known


def terms(rules: Rules, players: int, factor: int = 1) -> dict[str, Any]:
    """The values of the fields that say how a deal is scored. The stake is nobody else's business."""
    own = rules.model_dump(mode="json", include={*rules.differences(players)})
    given = json.dumps({"convention": rules.convention} | own, separators=(",", ":")) if own else rules.convention
    return {"rules": given, "players": players, "factor": factor}


def answers(asked: Asked) -> dict[str, Any]:
    """The values of the fields that would ask this, without its `terms`."""
    hand, deal = asked
    hands = [hand.twelve if seat == hand.declarer else deal.hands[seat] if deal else () for seat in range(3)]
    given = {
        "declarer": hand.declarer,
        **dict(zip(HANDS, map(written, hands), strict=True)),
        "discard": written(hand.discard or ()),
        "bid": hand.contract,
        "taken": deal and deal.taken,
        "at_least": hand.at_least,
        "layouts": hand.layouts,
    }
    return {name: value for name, value in given.items() if value not in (None, "")}


def _optional(label: Any, choices: Sequence[tuple[Any, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "—"), *choices], required=False)


def _one_hand(text: str) -> tuple[Cards, Cards]:
    """With its discard, if that is named. No cards if the text is more than a hand."""
    try:
        cards, discard = map(read_cards, split_off_discard(text))
    except Refusal:
        return (), ()
    if len(cards) == TRICKS:
        cards += discard
    return (cards, discard) if len(cards) < 2 * TRICKS else ((), ())


class LookBackForm(HandsForm):
    """Once valid, it has `asked`. In a game `scoring` stands for the fields of the `terms`."""

    taken = _optional(_("Tricks taken"), [(count, count) for count in range(TRICKS + 1)])
    discard = forms.CharField(label=_("The discard"), required=False, widget=forms.TextInput({"spellcheck": "false"}))
    layouts = forms.IntegerField(
        label=_("Layouts to try"),
        help_text=f"1–{MOST_LAYOUTS}",
        min_value=1,
        max_value=MOST_LAYOUTS,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": USUAL_LAYOUTS}),
    )

    asked: Asked

    def __init__(
        self,
        names: Sequence[str],
        players: Sequence[str],
        dummy: int | None,
        scoring: Mapping[str, Any] | None,
        data: Mapping[str, Any] | None = None,
        *,
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(names, players, dummy, data, initial=initial)
        self._scoring = scoring
        self.fields["text"].help_text = _(
            "Three hands in the order above, with or without the talon; or only the declarer’s twelve cards. "
            "Such as “♠AK ♥10” or “AS KS 10H”."
        )
        bids = [(str(bid), capfirst(bid_words(bid))) for bid in _BIDS]
        self.fields["bid"] = _optional(_("The contract"), bids)
        self.fields["at_least"] = _optional(_("The winning bid"), bids)
        if scoring is None:
            self._ask_for_the_terms(str((data or initial or {}).get("rules", "")))

    def _ask_for_the_terms(self, given: str) -> None:
        """House rules come only in an address that was sent from a game."""
        rules = [*CONVENTIONS.items(), *([(given, _("The table’s own rules"))] if given.startswith("{") else [])]
        self.fields["rules"] = forms.ChoiceField(label=_("Convention"), choices=rules, required=False)
        self.fields["players"] = keys(_("Players"), [(count, str(count)) for count in range(2, 6)], "small")
        self.fields["factor"] = forms.CharField(required=False, widget=forms.HiddenInput)
        self.initial.setdefault("players", 3)

    def clean(self) -> None:
        if self.errors:
            return
        data, declarer = self.cleaned_data, int(self.cleaned_data["declarer"])
        if data["discard"] and not data["bid"]:
            self.add_error("bid", _("Say which contract was played with this discard."))
            return
        misere = str(MISERE) if data["bid"] == str(MISERE) else None
        common = {"declarer": declarer, "at_least": data["at_least"] or misere, **self._terms()}
        with as_form_error():
            (hands, pasted_discard), deal = self._hands(declarer), None
            # With no discard there is no choice of his to judge.
            if discard := data["bid"] and (data["discard"] or pasted_discard):
                common |= {"discard": discard, "contract": data["bid"]}
            if any(hand for seat, hand in enumerate(hands) if seat != declarer):
                taken = data["taken"] if discard and data["taken"] else None
                deal = WholeDeal.read(common | {"hands": with_the_rest(hands, declarer), "taken": taken})
            twelve = deal.twelve if deal else hands[declarer]
            if len(twelve) == TRICKS:
                if not discard:
                    raise forms.ValidationError(_("The declarer has only ten cards. Add the talon, or the discard."))
                twelve = OneHand.read(common | {"hand": twelve}).twelve
            self.asked = Asked(
                OneHand.read(common | {"hand": twelve, "layouts": data["layouts"] or USUAL_LAYOUTS}), deal
            )

    def _terms(self) -> dict[str, Any]:
        given = self._scoring or self.cleaned_data
        rules = given["rules"] or "sochi"
        try:
            options = json.loads(rules) if rules.startswith("{") else {"convention": rules}
        except (ValueError, RecursionError):
            raise forms.ValidationError(_("The rules in this address are damaged. Choose a convention.")) from None
        return {"rules": options, "players": given["players"] or 3, "factor": given["factor"] or 1}

    def _hands(self, declarer: int) -> tuple[tuple[Cards, ...], Cards]:
        """With the discard, if the text names it."""
        if not self.cleaned_data["text"]:
            return tuple(read_cards(self.cleaned_data[name]) for name in HANDS), ()
        try:
            reading = self._pasted()
        except Refusal:
            alone, discard = _one_hand(self.cleaned_data["text"])
            if not alone:
                raise
            return tuple(alone if seat == declarer else () for seat in range(3)), discard
        self.cleaned_data["north"] = reading.west_north_east
        return reading.hands, reading.discard
