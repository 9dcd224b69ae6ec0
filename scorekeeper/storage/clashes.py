"""What can stand in the way of an entry that a phone sends."""

from scorekeeper.models import Revision


class Conflict(Exception):
    """`theirs` is the revision in the way, at the place `uid`. Its data is empty if it is a deletion."""

    def __init__(self, theirs: Revision, uid: str) -> None:
        self.theirs, self.uid = theirs, uid


class Rival(Conflict):
    """Something else was written for the same deal, trick or edit, which the phone had not seen."""


class Twin(Rival):
    """Another phone has just written the same. This one had seen it, but its owner may not have."""


class UnseenRuling(Conflict):
    """A ruling in play that the phone had not seen would be scored with its deal, but may be a later deal's."""


class PassedDeals(Conflict):
    """The entry is no deal, and it matters whether it came before or after these `deals`, which are uids."""

    def __init__(self, theirs: Revision, deals: list[str]) -> None:
        super().__init__(theirs, deals[-1])
        self.deals = deals


class NeverWritten(Conflict):
    """The entry corrects one that never reached the sheet."""

    def __init__(self, uid: str) -> None:
        super().__init__(Revision(), uid)
