"""What a contract is worth to its declarer, in whists, for each number of tricks."""

from referee.numbers import Number, exact
from referee.preference.bids import TRICKS, Bid
from referee.preference.contract import must_whist
from referee.preference.entries import Call, Contract, Misere
from referee.preference.rules import Rules
from referee.preference.table import PreferenceTable

_PLAYERS = ("a", "b", "c", "d", "e")


class Prices:
    """The defence passes or one defender whists, whichever leaves the declarer less."""

    def __init__(self, rules: Rules, players: int, factor: int = 1) -> None:
        seats = _PLAYERS[:players]
        # Aid moves figures about the sheet, but changes nobody's result.
        self._table = PreferenceTable.start(rules.model_copy(update={"aid": False}), seats, dealer=seats[-1])
        self._factor = factor
        self._known: dict[tuple[int, bool], tuple[Number, ...]] = {}

    def of(self, contract: Bid) -> tuple[Number, ...]:
        """By the declarer's tricks, from none to ten."""
        key = contract.level, must_whist(contract, False, self._table.rules)
        if key not in self._known:
            self._known[key] = tuple(self._whists(contract, tricks) for tricks in range(TRICKS + 1))
        return self._known[key]

    def _whists(self, contract: Bid, tricks: int) -> Number:
        table = self._table
        declarer = table.hands.players[0]
        if contract.is_misere:
            return self._result(Misere(declarer=declarer, tricks=tricks))
        defenders = table.hands.defenders(declarer)
        passes: dict[str, Call] = dict.fromkeys(defenders, "pass")
        whists: dict[str, Call] = {**passes, defenders[0]: "whist"}
        entries = [Contract(declarer=declarer, bid=contract, defence=whists, tricks={declarer: tricks})]
        if not must_whist(contract, False, table.rules):
            entries.append(Contract(declarer=declarer, bid=contract, defence=passes))
        return min(map(self._result, entries))

    def _result(self, entry: Contract | Misere) -> Number:
        return exact(self._table.score(entry).table.results[entry.declarer] * self._factor)
