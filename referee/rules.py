"""What the rules of every game have in common."""

from typing import Any, ClassVar, Self

from referee.schema import Model


class BaseRules(Model):
    """A game's options. A convention is a row of these values."""

    # Options that the first release did not have. Their defaults are how it behaved.
    later_options: ClassVar[frozenset[str]] = frozenset()
    # How many hold cards in a deal, if the others at the table sit it out.
    players_in_a_deal: ClassVar[int | None] = None

    def fingerprint(self) -> dict[str, Any]:
        """The options as JSON data that stays the same when a release adds one."""
        unused = {name for name in self.later_options if getattr(self, name) == type(self).model_fields[name].default}
        return self.model_dump(mode="json", exclude=unused)

    def for_players(self, count: int) -> Self:
        """These rules with the defaults that depend on the number of players filled in."""
        return self

    @classmethod
    def lasting(cls, deals: int, players: int) -> dict[str, Any]:
        """The options by which a game ends once each has played so many deals. Empty if it cannot end so."""
        return {}

    @property
    def in_legs(self) -> bool:
        """Whether a game is one leg of a match, in which each player deals first in turn."""
        return False

    def preset(self) -> Self:
        """The rules that these started from."""
        return type(self).read({})

    def differences(self, count: int) -> list[str]:
        """The options that are not as in the preset."""
        preset = self.preset().for_players(count)
        return [option for option, value in self if value != getattr(preset, option)]
