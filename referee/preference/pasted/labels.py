"""Initials and numbers that stand after the hands, where they would be taken for cards."""

import re
from functools import partial

from referee.preference.pasted.reasons import Unreadable
from referee.reasons import Invalid

_SHORT_LABEL = re.compile(r"\(([123WESЗВЮ])(?=[,)])|(?<=\S) +([WESЗВЮ])(?= *(?:/|\r?$))", re.MULTILINE)
_LABELS = (
    {"W": "West", "E": "East", "S": "South"},
    {"З": "Запад", "В": "Восток", "Ю": "Юг"},
    {"1": "hand 1", "2": "hand 2", "3": "hand 3"},
)


def with_labels_spelt_out(text: str) -> str:
    """The В of "♠К — В" and the 2 of "♠К (2)" are seats if the other hands are labelled alike."""
    found = [label[1] or label[2] for label in _SHORT_LABEL.finditer(text)]
    for names in _LABELS:
        counts = [found.count(short) for short in names]
        if counts == [1, 1, 1]:
            return _SHORT_LABEL.sub(partial(_spelt_out, names), text)
        if all(counts):
            raise Invalid(Unreadable.UNCLEAR_SEATS())
    return text


def _spelt_out(names: dict[str, str], label: re.Match[str]) -> str:
    short = label[1] or label[2]
    return label[0].replace(short, names.get(short, short))
