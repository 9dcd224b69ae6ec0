"""A browser's saved rules, as they stand in its backup."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainValidator

from referee.games import GAMES
from referee.reasons import Invalid, located
from referee.record import FORMAT, check_format, choose
from referee.schema import LONGEST_NAME, Flag, Model, read_name, read_object, text, whole
from scorekeeper.copies import tracking
from scorekeeper.copies.game_copy import Damaged
from scorekeeper.copies.marks import Marks
from scorekeeper.copies.merge import Thing

Rules = dict[str, Any]
Key = tuple[str, str]  # the kind of game, and the name


@dataclass(frozen=True)
class SavedRules:
    things: Mapping[Key, Thing[Rules]]

    def data(self) -> dict[str, Any]:
        sets = [
            {"game": kind, "name": name, "marks": str(thing.marks)}
            | ({"forgotten": True} if thing.value is None else {"rules": thing.value})
            for (kind, name), thing in self.things.items()
        ]
        return {"format": FORMAT, "saved_rules": sets}


class _Set(Model):
    game: Any
    name: Annotated[str, PlainValidator(read_name)]
    rules: Any = None
    forgotten: Flag = False
    marks: Annotated[str, text(100 * LONGEST_NAME)] = ""


class _Cover(Model):
    format: Annotated[int, whole(1, 1000)] = FORMAT
    saved_rules: tuple[_Set, ...]


def first_marks(key: Key, rules: Rules) -> Marks:
    return tracking.first_marks("\n".join(key), rules)


def are_saved_rules(data: object) -> bool:
    return isinstance(data, dict) and "saved_rules" in data


def read_saved_rules(data: object) -> SavedRules:
    """Raises a `Refusal`."""
    cover, things = _Cover.read(data), {}
    check_format(cover.format)
    for saved in cover.saved_rules:
        with located(key="saved_rules"):
            table, given = choose({"game": saved.game}, "game", GAMES), read_object(saved.rules or {})
            # An option that is left out stays out, since its default may depend on the number of players.
            rules = table.rules_type.read(given).model_dump(mode="json", include=set(given))
        key = (table.game, saved.name)
        try:
            marks = Marks.read(saved.marks) if saved.marks else first_marks(key, rules)
        except ValueError:
            raise Invalid(Damaged.HISTORY()) from None
        things[key] = Thing(None if saved.forgotten else rules, marks)
    return SavedRules(things)
