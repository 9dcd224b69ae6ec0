"""The small values in which a game describes itself."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Words
else:
    Words = str

__all__ = ["Group", "Highlight", "Mark", "Option", "PriceKeys", "Rulings", "Words"]

# By infraction: the general ruling in whole sentences, for the table given.
Rulings = Mapping[str, Callable[[Any], list[str]]]


class Option(NamedTuple):
    label: Words
    help: Words
    choices: Mapping[object, Words] = {}
    of_the_evening: bool = False  # not part of any convention: choosing another one leaves it alone
    in_plain_view: bool = False  # shown beside the first group, though it belongs to one that folds away
    names_the_game: bool = False  # a blank sheet is printed for one of its choices, and titled with it
    fractional: bool = False
    missing: Callable[[Any], Words] = lambda _rules: ""  # why these rules cannot do without it, if they cannot
    field: Callable[..., forms.Field] | None = None  # for a value that is neither a choice nor a number
    written: Callable[[Any], str] | None = None  # for a value that is not written by its type
    preselected: object = None  # what a new game starts with, where that is not what an old record means
    players: Container[int] | None = None  # the only sizes of table at which it matters
    chooses: tuple[str, str] | None = None  # the option and choice that it is the number for; under others it is empty


class Group(NamedTuple):
    """The group without a title is shown at once; the others fold away as house rules."""

    title: Words
    options: Mapping[str, Option]


class Mark(NamedTuple):
    sign: str
    meaning: str = ""  # none if the sign is words, which the entry's gist then says too


class Highlight(NamedTuple):
    title: str
    figure: str
    words: str
    tone: str = ""


class PriceKeys(NamedTuple):
    """Not rules: only the amounts that are one tap away when the table sets a price."""

    account: str
    amounts: Sequence[int]
    question: Words
    chip: Words = ""
    signed: bool = False
