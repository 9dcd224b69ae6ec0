"""The input of `scorekeeper check`: a deal of any game, card by card."""

from referee.bleaktrick import play as bleaktrick
from referee.hearts import play as hearts
from referee.play import BaseDeal
from referee.preference import play as preference
from referee.record import choose
from referee.schema import read_object

DEALS: dict[str, type[BaseDeal]] = {"preference": preference.Deal, "hearts": hearts.Deal, "bleaktrick": bleaktrick.Deal}


def read_deal(data: object) -> BaseDeal:
    """Read parsed JSON as a deal, or raise a `Refusal`. As in a record, `rules` may be null."""
    fields = {key: value for key, value in read_object(data).items() if (key, value) != ("rules", None)}
    return choose(fields, "game", DEALS).read(fields)
