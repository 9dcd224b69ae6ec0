"""What the rules of every game have in common."""

from typing import Self

from referee.schema import Model


class BaseRules(Model):
    """A game's options. A convention is a row of these values."""

    def for_players(self, count: int) -> Self:
        """These rules with the defaults that depend on the number of players filled in."""
        return self

    def preset(self) -> Self:
        """The rules that these started from."""
        return type(self).read({})

    def differences(self, count: int) -> list[str]:
        """The options that are not as in the preset."""
        preset = self.preset().for_players(count)
        return [option for option, value in self if value != getattr(preset, option)]
