"""What the sheet already knows of a deal that is looked back at."""

from typing import Any

from referee.preference.analysis.inputs import with_the_rest
from referee.preference.bids import MISERE, TRICKS, Bid
from referee.preference.contract import read_play
from referee.preference.entries import Contract, Misere, WithoutThree
from referee.preference.position import Position
from referee.preference.table import PreferenceTable
from scorekeeper.games.preference.analysis import forms
from scorekeeper.games.preference.claims.forms import HANDS, written
from scorekeeper.games.preference.claims.setting import Setting

Game = Contract | Misere | WithoutThree


def _game(setting: Setting) -> Game | None:
    entry = setting.item.line.entry if setting.item else None
    return entry if isinstance(entry, Game) else None


def terms(setting: Setting) -> dict[str, Any] | None:
    """How the table scores this deal; None outside a game."""
    table, game = setting.table, _game(setting)
    if table is None:
        return None
    factor = next(iter(table.bombs(game.declarer)), 1) * (2 if game.blind else 1) if game else 1
    return forms.terms(table.rules, len(table.seats), factor)


def answers(setting: Setting) -> dict[str, Any]:
    """The values of the fields that need not be asked for."""
    table, game = setting.table, _game(setting)
    if table is None or game is None:
        return {}
    declarer, bid = setting.holders.index(game.declarer), MISERE if isinstance(game, Misere) else game.bid
    known: dict[str, object] = {"declarer": declarer, "taken": _taken(game, table)}
    position = game.position
    if position and position.declarer == declarer:
        known |= _cards(position)
        if not bid.is_misere:
            bid = Bid(bid.level, bid.strain or position.contract.strain)
    if bid.is_misere or bid.strain:
        known["bid"] = bid
    if bid.level >= table.lowest_level > 6:
        known["at_least"] = Bid(table.lowest_level, "S")
    return {name: str(value) for name, value in known.items() if value is not None}


def _taken(game: Game, table: PreferenceTable) -> int | None:
    if isinstance(game, Contract):
        play = read_play(game, table.hands)
        return play.tricks.get(game.declarer) if play.played else None
    return game.tricks if isinstance(game, Misere) else None


def _cards(position: Position) -> dict[str, Any]:
    """In a full deal the two cards that nobody holds are the discard."""
    played = position.played
    hands = tuple((*hand, *([played[seat]] if seat in played else [])) for seat, hand in enumerate(position.hands))
    hands = with_the_rest(hands, position.declarer)
    discard = written(hands[position.declarer][TRICKS:]) or None
    return {**dict(zip(HANDS, map(written, hands), strict=True)), "discard": discard}
