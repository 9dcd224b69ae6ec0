"""How a write names itself and what it has seen, and why one may be stopped."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from enum import auto

from referee.reasons import Code

WRITTEN_AT = "written_at"  # the field in which an entry that may wait says when it was saved
BETWEEN_NAMES = "  "  # in one field of a form; no name has two spaces in a row


def new_token() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Ticket:
    """Which entry a phone means to write, and what it had seen when it began."""

    uid: str = field(default_factory=new_token)
    stamp: str = field(default_factory=new_token)  # for the revision that this makes
    base: str = ""  # the stamp of the revision that it edits
    after: str = ""  # the uid of the last entry on its sheet
    before: str = ""  # the uid of the entry in front of which it inserts
    despite: str = ""  # the stamp of a revision that the user was asked about, and wrote on regardless
    author: str = ""  # the browser, if it sent its cookie
    written_at: datetime | None = None  # by the phone's clock
    request_key: str = field(default_factory=new_token)


class Stopped(Code):
    GAME_GONE = auto()
    SHEET_MOVED_ON = auto()
    NOT_ON_THE_SHEET = auto()
    TOO_MANY_CHANGES = auto()
    RULING_WOULD_MOVE = auto()
    GAME_IS_ON_THE_SERVER = auto()
    CHANGED_SINCE = auto()
    COPIES_DIFFER = auto()


class Barred(Code):
    """Why a change to a tournament is not made."""

    GONE = auto()
    MOVED_ON = auto()
    STILL_PLAYING = auto()
    HAS_BEGUN = auto()
    NEITHER_SEATED = auto()
    HAS_PLAYED = auto()
    SWAPPED_AND_PLAYED = auto()
