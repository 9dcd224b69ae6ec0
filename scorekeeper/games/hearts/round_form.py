"""The form for a round of Hearts: by the cards that each took, or by the points that people call out."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.cards import Card, Suit
from referee.hearts.entries import Round
from referee.hearts.rules import QUEEN_OF_SPADES, Layout, Rules
from referee.hearts.scoring import jack_bonus
from referee.hearts.table import HeartsTable
from referee.hearts.taken import known_takers, named_cards, points_taken, unnamed_points
from referee.numbers import for_json
from referee.tricks import check_cards
from scorekeeper.forms.entry import DealForm
from scorekeeper.forms.fields import WholeField, WholesField, count_keys, keys, several_keys, switch
from scorekeeper.games.hearts.wording import PASSES
from scorekeeper.wording import fill, values


def _spade_fields(layout: Layout) -> dict[str, Card]:
    return {"queen" if card == QUEEN_OF_SPADES else f"took_{card}": card for card in layout.spades}


def _spots(layout: Layout) -> list[Card]:
    """The hearts, where each has its own worth."""
    return [card for card in named_cards(layout) if card.suit is Suit.HEARTS]


def _keypad(name: str, pad: str) -> forms.TextInput:
    return forms.TextInput({"data-pile": name, "data-pad": pad, "autocomplete": "off"})


def _miscount(total: int | str, layout: Layout) -> str:
    words = gettext("The points add up to {total}, and a round has {due}. Keep them as written?")
    return fill(words, total=total, due=layout.points)


def _terms(table: HeartsTable) -> dict[str, Any]:
    rules = table.rules_in_force
    return {
        "moon": rules.moon,
        "sun": rules.sun_value(len(table.seats)),
        "jack": jack_bonus(rules, table.layout),
        "no_tricks": rules.no_trick_bonus,
        "target": rules.target,
        "rounds": rules.rounds,
        "halves": rules.exact_target_halves,
        "partners": rules.partners,
        "plays_on": rules.tie == "play-on",
    }


def _over_words(rules: Rules) -> str:
    if rules.rounds:
        return gettext("Game over: that was the last round. The result will show when you are back online.")
    words = gettext("Game over: someone has reached {target}. The result will show when you are back online.")
    return fill(words, target=rules.target)


class HeartsRoundForm(DealForm[HeartsTable]):
    title = _("Round")
    entry_types = ("round",)
    optional = ("miscounted", "sun", "no_tricks")

    def add_fields(self) -> None:
        rules, layout = self.table.rules, self.table.layout
        ways = [("cards", _("Count the cards")), ("points", _("Type the scores"))]
        self.fields["way"] = keys(_("How to enter the round"), ways, "pairs")
        self._add_card_fields(layout)
        for player_id, name in self.players():
            label = fill(_("How many points did {player} take?"), player=name)
            self.fields[f"points_{player_id}"] = WholeField(-1000, 1000, label=label)
            self.fields[f"points_{player_id}"].widget = _keypad(name, "digits")
        self.fields["miscounted"] = switch(_("The points do not add up"))
        self.fields["keep"] = keys(_("Keep the points as written?"), [("yes", _("Keep as written"))], "pairs")
        if jack_bonus(rules, layout) or self.said("jack"):
            self.fields["jack"] = self.player_keys(_("Who took the J♦?"), chip=_("J♦"))
        if rules.moon == "choice" or self.said("moon"):
            self.fields["moon"] = keys(
                _("The moon"), [("add", _("Add to everyone else")), ("subtract", _("Subtract instead"))], "pairs"
            )
        if rules.moon != "none" or self.said("sun"):
            self.fields["sun"] = switch(_("Every trick too: shot the sun"))
        if rules.no_trick_bonus or self.said("no_tricks"):
            self.fields["no_tricks"] = several_keys(_("Who took no trick?"), self.players())
        super().add_fields()

    def _add_card_fields(self, layout: Layout) -> None:
        for field, card in _spade_fields(layout).items():
            label = fill(_("Who took the {card}?"), card=card)
            self.fields[field] = self.player_keys(label, chip=values.card(card))
        if layout.variant != "spot":
            for player_id, name in self.players():
                label = fill(_("How many hearts did {player} take?"), player=name)
                self.fields[f"hearts_{player_id}"] = count_keys(label, layout.hearts, chip=f"{values.written(name)} ♥")
            return
        for player_id, name in self.players()[:-1]:
            label = fill(_("Which hearts did {player} take?"), player=name)
            self.fields[f"spots_{player_id}"] = WholesField(
                label=label, widget=_keypad(f"{values.written(name)} ♥", "spots")
            )

    def spot_keys(self) -> list[tuple[int, str]]:
        return [(card.rank, values.rank(card.rank)) for card in _spots(self.table.layout)]

    def defaults(self) -> dict[str, Any]:
        return super().defaults() | {"way": "cards"}

    @classmethod
    def hints(cls, table: HeartsTable, ids: Mapping[str, str]) -> dict[str, Any]:
        layout = table.layout
        return super().hints(table, ids) | {
            "spades": list(_spade_fields(layout)),
            "hearts": layout.hearts,
            "spots": [card.rank for card in _spots(layout)],
            "total": layout.points,
            "miscount": _miscount("#", layout),
            "moons": table.rules.moon != "none",
            "shot": gettext("Shot the moon"),
            "round": table.deals + 1,
            "round_words": gettext("Round {number}").format(number="#"),
            "passes": [str(PASSES[direction]) for direction in table.coming_passes],
            "worths": list(layout.spades.values()),
            "totals": {ids[player]: for_json(total) for player, total in table.seated_totals.items()},
            "terms": _terms(table),
            "over": table.finished,
            "over_words": _over_words(table.rules),
        }

    def answers(self, entry: Round) -> dict[str, Any]:
        layout, points = self.table.layout, dict.fromkeys(self.table.seats, 0) | entry.points
        takers = known_takers(entry, layout)
        answers = self.by_field("points", points) | {
            "jack": self.ids.get(entry.jack or ""),
            "moon": entry.moon,
            "sun": entry.sun,
            "no_tricks": [self.ids[player] for player in entry.no_tricks],
        }
        if entry.as_written:
            if entry.jack:
                answers |= self.by_field("points", {entry.jack: points[entry.jack] - self._jack_bonus})
            return answers | {"way": "points", "miscounted": True, "keep": "yes"}
        hearts = unnamed_points(points, takers, layout)
        if any(card not in takers for card in named_cards(layout)):
            return answers | {"way": "points"}
        answers |= {field: self.ids[takers[card]] for field, card in _spade_fields(layout).items()}
        spots = {player: [card.rank for card in _spots(layout) if takers[card] == player] for player in points}
        return answers | self.by_field("hearts", hearts) | self.by_field("spots", spots)

    def facts(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["way"] == "points" and data["miscounted"] and (written := self._as_written()):
            return super().facts() | written | {"dealer": self.dealer}
        taken = self._called_out() if data["way"] == "points" else self._by_the_cards()
        if jack_bonus(self.table.rules, self.table.layout) and not data.get("sun"):
            self.need("jack")
        return (
            super().facts()
            | taken
            | {
                "dealer": self.dealer,
                "jack": self.player("jack"),
                "moon": data.get("moon") or None,
                "sun": data.get("sun", False),
                "no_tricks": [self.names[player_id] for player_id in data.get("no_tricks", [])],
            }
        )

    @property
    def _jack_bonus(self) -> int:
        return jack_bonus(self.table.rules, self.table.layout)

    def _as_written(self) -> dict[str, Any] | None:
        """None if the points add up after all, so that the round is scored by the rules."""
        called = self.by_player("points")
        points = {player: called.get(player, 0) for player in self.table.seats}
        total, was_written = sum(points.values()), self.editing and dict(self.editing.entry).get("as_written")
        if total == self.table.layout.points and not was_written:
            return None
        if total != self.table.layout.points and not self.cleaned_data["keep"]:
            raise forms.ValidationError({"keep": _miscount(total, self.table.layout)})
        if jack := self.player("jack"):
            points[jack] += self._jack_bonus
        return {"as_written": True, "points": points, "jack": jack}

    def _called_out(self) -> dict[str, Any]:
        """If one player's points are left out, he has the rest."""
        called = self.by_player("points")
        points = {player: called.get(player, 0) for player in self.table.seats}
        if len(missing := points.keys() - called.keys()) == 1:
            points[missing.pop()] = max(0, self.table.layout.points - sum(called.values()))
        if (
            self.editing
            and isinstance(old := self.editing.entry, Round)
            and dict.fromkeys(points, 0) | old.points == points
        ):
            # What an imported round knows of its cards still holds.
            return {"points": points, "queen": old.queen, "cards": old.cards}
        return {"points": points}

    def _by_the_cards(self) -> dict[str, Any]:
        layout, seats = self.table.layout, self.table.seats
        takers = {card: self.names[self.need(field)] for field, card in _spade_fields(layout).items()}
        tapped = [
            (Card(Suit.HEARTS, rank), player) for player, ranks in self.by_player("spots").items() for rank in ranks
        ]
        if strange := [card.rank for card, _player in tapped if card not in layout.worths]:
            raise forms.ValidationError(fill(_("No heart in this deck is worth {points}."), points=strange[0]))
        check_cards([card for card, _player in tapped], layout.deck)
        takers |= dict.fromkeys(_spots(layout), seats[-1]) | dict(tapped)
        hearts = {player: int(count) for player, count in self.by_player("hearts").items()}
        others = [card for card in takers if card != QUEEN_OF_SPADES]
        cards = {player: [card for card in others if takers[card] == player] for player in seats}
        return {
            "points": points_taken(seats, hearts, takers, layout),
            "queen": takers.get(QUEEN_OF_SPADES),
            "cards": {player: own for player, own in cards.items() if own},
        }
