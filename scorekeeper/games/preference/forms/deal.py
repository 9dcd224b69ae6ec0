"""The form for a Preference deal."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.preference import contract
from referee.preference.all_pass import takers
from referee.preference.bids import CONTRACTS, MISERE, TRICKS, Bid, read_game
from referee.preference.entries import AllPass, Contract, Misere, WithoutThree
from referee.preference.seating import Hands, complete_tricks
from referee.preference.table import PreferenceTable
from scorekeeper.forms.entry import DealForm
from scorekeeper.forms.fields import Choices, count_keys, keys, several_keys, switch
from scorekeeper.games.preference.forms.hints import table_hints
from scorekeeper.games.preference.wording import TALONS, bid_words
from scorekeeper.wording import fill
from scorekeeper.wording.direction import isolated

AnyDeal = Contract | WithoutThree | Misere | AllPass


class PreferenceDealForm(DealForm[PreferenceTable]):
    title = _("Deal")
    entry_types = ("contract", "without-three", "misere", "all-pass")
    optional = ("talon", "blind", "open_pass")
    rare = ("alone", "shared", "no_talon", "looked_at_discard", "irregular")

    def add_fields(self) -> None:
        rules, old = self.table.rules, dict(self.editing.entry) if self.editing else {}
        # An imported deal may name only the level.
        bids = dict.fromkeys([*CONTRACTS, old.get("bid", MISERE), MISERE])
        self.fields["who"] = self.player_keys(_("Who plays?"), ("all-pass", _("All-pass")))
        self.fields["bid"] = keys(_("The contract"), [(str(bid), _capital(bid_words(bid))) for bid in bids], "bids")
        self.fields["defence"] = keys(_("The defense"), self._defences(), "pairs")
        self.fields["taken"] = count_keys(_("The declarer’s tricks"), TRICKS, chip=_("took"))
        for player_id, name in self.players():
            label = fill(_("Tricks: {player}"), player=name)
            self.fields[f"tricks_{player_id}"] = count_keys(label, TRICKS, chip=isolated(name))

        talons = [
            (talon, label)
            for talon, label in TALONS.items()
            if talon == self.said("talon") or (rules.refused_talon if talon == "refused" else rules.talon_bonus)
        ]
        if talons:
            self.fields["talon"] = keys(_("The talon"), [("", _("Plain")), *talons], "small")
        if rules.blind or self.said("blind"):
            self.fields["blind"] = switch(_("Blind"))
        if (rules.blind and rules.bombs_by_code) or self.said("open_pass"):
            self.fields["open_pass"] = several_keys(_("Who looked before passing, and gets no bomb?"), self.players())
        self.fields["alone"] = switch(_("The whister played only their own hand"))
        if len(self.table.seats) > 3 or self.said("shared"):
            self.fields["shared"] = switch(_("Shared with the dealer"))
        self.fields["no_talon"] = switch(_("Without the talon"))
        self.fields["looked_at_discard"] = switch(_("The declarer looked at the discard"))
        self.fields["irregular"] = switch(_("Also offer what the rules forbid"))
        # The auction hands over its lowest contract, and a settled claim its position.
        self.fields["lowest"] = forms.CharField(required=False, widget=forms.HiddenInput)
        self.fields["position"] = forms.CharField(required=False, max_length=1000, widget=forms.HiddenInput)
        super().add_fields()

    def _defences(self) -> Choices:
        hussar = len(self.table.seats) == 2
        for player_id, name in self.players():
            yield f"whist:{player_id}", fill(_("{player} whists"), player=name)
        yield "both", _("Both whist")
        yield "none", _("Pass") if hussar else _("Both pass")
        for player_id, name in self.players():
            yield f"half:{player_id}", fill(_("{player}: half-whist"), player=name)
        for player_id, name in self.players():
            yield f"returned:{player_id}", fill(_("Whist returned: {player}"), player=name)
        yield "dealer", _("The dealer whists")
        yield "checked", _("Checked")
        yield "without-three", _("Without three")

    @classmethod
    def hints(cls, table: PreferenceTable, ids: Mapping[str, str]) -> dict[str, Any]:
        return super().hints(table, ids) | table_hints(table, ids)

    def answers(self, entry: AnyDeal) -> dict[str, Any]:
        assert self.editing
        answers = {name: value for name, value in entry if name in self.fields and isinstance(value, bool)}
        answers["irregular"] = bool(self.editing.warnings)
        found: dict[str, Any] = {"position": entry.position.model_dump_json() if entry.position else ""}
        hands = self.table.dealt_by(self.editing.dealer).hands
        if isinstance(entry, AllPass):
            tricks = dict.fromkeys(takers(hands, self.table.rules), 0) | entry.tricks
            found["open_pass"] = [self.ids[player] for player in entry.open_pass]
            return answers | found | {"who": "all-pass"} | self.by_field("tricks", tricks)
        found["who"] = self.ids[entry.declarer]
        if isinstance(entry, Misere):
            return answers | found | {"bid": str(MISERE), "taken": entry.tricks}
        found["bid"] = str(entry.bid)
        if isinstance(entry, WithoutThree):
            return answers | found | {"defence": "without-three"}
        play = contract.read_play(entry, hands)
        found |= {"defence": self._defence_of(play), "alone": play.alone, "talon": entry.talon or ""}
        others = {player: count for player, count in play.tricks.items() if player in play.defenders}
        return answers | found | {"taken": play.tricks.get(entry.declarer)} | self.by_field("tricks", others)

    def _defence_of(self, play: contract.Play) -> str:
        match play.whisters:
            case [_first, _second]:
                return "both"
            case [whister] if whister in play.defenders and "half" in play.entry.defence.values():
                return f"returned:{self.ids[whister]}"
            case [whister]:
                return f"whist:{self.ids[whister]}" if whister in play.defenders else "dealer"
        halves = [player for player, call in play.entry.defence.items() if call == "half"]
        return "checked" if play.checked else f"half:{self.ids[halves[0]]}" if halves else "none"

    def facts(self) -> dict[str, Any]:
        data, hands = self.cleaned_data, self.table.dealt_by(self.dealer).hands
        facts = {"dealer": self.dealer, "blind": data.get("blind", False), "position": self._position()}
        if self.need("who") == "all-pass":
            return facts | {
                "type": "all-pass",
                "tricks": complete_tricks(self._counts(), takers(hands, self.table.rules)),
                "open_pass": [self.names[player_id] for player_id in data.get("open_pass", [])],
            }
        facts["declarer"] = declarer = self.names[data["who"]]
        bid = read_game(self.need("bid"))
        if bid.is_misere:
            extras = {"shared": data.get("shared", False), "no_talon": data["no_talon"]}
            return facts | {"type": "misere", "tricks": self.need("taken")} | extras
        if self.need("defence") == "without-three":
            return facts | {"type": "without-three", "bid": bid}
        return facts | self._contract(declarer, bid, hands)

    def _contract(self, declarer: str, bid: Bid, hands: Hands) -> dict[str, Any]:
        data = self.cleaned_data
        call, _colon, player_id = data["defence"].partition(":")
        defence = dict.fromkeys(hands.defenders(declarer), "whist" if call == "both" else "pass")
        if call == "returned":
            # The other defender went for a half-whist, and this one whisted after all.
            defence, call = dict.fromkeys(defence, "half"), "whist"
        if player_id:
            hands.check_playing([self.names[player_id]])  # the dealer's whist is another answer
            defence[self.names[player_id]] = "alone" if call == "whist" and data["alone"] else call
        elif call == "dealer":
            defence[hands.dealer] = "whist"
        tricks = {} if call in ("none", "half") else self._counts() | {declarer: int(self.need("taken"))}
        if call == "both":
            tricks = complete_tricks(tricks, hands.players)
        return {
            "type": "contract",
            "bid": bid,
            "defence": {} if call == "checked" else defence,
            "tricks": {player: tricks[player] for player in (declarer, *tricks) if player in tricks},
            "talon": data.get("talon") or None,
            "looked_at_discard": data["looked_at_discard"],
        }

    def _counts(self) -> dict[str, int]:
        return {player: int(count) for player, count in self.by_player("tricks").items()}

    def _position(self) -> object:
        try:
            return json.loads(self.cleaned_data["position"] or "null")
        except (ValueError, RecursionError):
            raise forms.ValidationError(_("The position kept with this deal is damaged.")) from None


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
