"""A change to a game, other than writing an entry, as it waits on a phone for the server.

It names revisions by their stamps, since a copy numbers them in its own way. Phones store it: every later release
must read it.
"""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints

from referee.record import LONGEST_TITLE
from referee.schema import MOST_ITEMS, read_name, text

Token = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,32}$")]
Name = Annotated[str, BeforeValidator(read_name)]


class Step(BaseModel):
    """An entry is deleted, or says again what it said before."""

    uid: Token
    base: Token  # the revision that the phone saw there
    like: Token | None = None  # the revision that is to be true again; None deletes


class SetUp(BaseModel):
    title: Annotated[str, text(LONGEST_TITLE)]
    day: Annotated[date, Field(strict=False, ge=date(1800, 1, 1), lt=date(9001, 1, 1))] | None = None
    names: list[Name] = Field(max_length=MOST_ITEMS)
    rules: dict[str, Any]  # those in force


class TakingBack(BaseModel):
    stack: Literal["undo", "redo"]
    top: Token


class Change(BaseModel):
    steps: list[Step] = Field(default=[], max_length=MOST_ITEMS)
    set_up: tuple[SetUp, SetUp] | None = None  # as the phone saw it, and as it left it
    taking_back: TakingBack | None = None  # if Undo or Redo made the steps
    play_on: bool = False  # a finished game went on
    limits: dict[str, int] = {}  # raised so that it could, by option
    result_hidden: bool | None = None
