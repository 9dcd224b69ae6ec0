"""An entry that a phone sends meets the sheet. The phone is a copy like any other, so the merge judges the two."""

from dataclasses import dataclass

from referee import sameness
from referee.entries import End, Entry
from referee.reasons import Refusal
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.merge import Thing, settle
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Revision
from scorekeeper.storage.clashes import Conflict, PassedDeals, Rival, UnseenRuling
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Ticket


@dataclass(frozen=True)
class Settled:
    """The one entry that stands for both, at the place of `theirs`."""

    theirs: Revision
    marks: Marks
    mine: Entry | None  # if it is to replace theirs


def revision_at(game: Game, uid: str) -> Revision:
    return game.revisions.select_related("place").get(place__uid=uid, current=True)


@dataclass(frozen=True)
class Meeting:
    """`by_parts` says that the phone only means to add the entry's last part, such as a trick."""

    scored: ScoredGame
    ticket: Ticket
    mine: Entry
    by_parts: bool = False

    def at_its_place(self) -> Settled:
        """For an entry whose uid the sheet knows. Raises a `Rival`."""
        theirs = revision_at(self.scored.game, self.ticket.uid)
        if settled := self._settle(theirs, self._replaced(theirs)):
            return settled
        raise Rival(theirs, self.ticket.uid)

    def among(self, unseen: range) -> Settled | str:
        """For a new entry: the one that it turns out to be, or the uid in front of which it goes, if any.

        `unseen` are the indexes of what the phone had not seen in that place. Raises a `Conflict`.
        """
        lines = self.scored.sheet.lines
        deals = [index for index in unseen if lines[index].entry.ends_deal]
        if self.mine.ends_deal:
            if deals:
                return self._one_of(deals[:1])
            for index in unseen:
                if lines[index].entry.waits_for_deal:
                    raise UnseenRuling(self._revision(index), self._uid(index))
            return self._at_the_end(unseen)
        alike = [index for index in unseen if index not in deals and lines[index].entry.type == self.mine.type]
        if not deals or isinstance(self.mine, End):
            return self._one_of(alike) if alike else self._at_the_end(unseen)
        if earlier := [index for index in alike if index < deals[0]]:
            return self._one_of(earlier)
        return self._beside_deals(deals, alike, unseen.stop)

    def _at_the_end(self, unseen: range) -> str:
        """A stop goes last, so what was written without seeing it goes in front of it."""
        stops = (index for index in unseen if isinstance(self.scored.sheet.lines[index].entry, End))
        return next(map(self._uid, stops), self.ticket.before)

    def with_no_place(self) -> None:
        """The entry that it follows never arrived. Its likeliest double is the latest of its kind."""
        for index, line in reversed(list(enumerate(self.scored.sheet.lines))):
            if line.entry.ends_deal if self.mine.ends_deal else line.entry.type == self.mine.type:
                raise Conflict(self._revision(index), self._uid(index))

    def _beside_deals(self, deals: list[int], alike: list[int], stop: int) -> Settled | str:
        """It stays where the phone had it if that changes nothing, so the phone's next deal still meets these."""
        sheet = self.scored.sheet
        passed = [line.entry for line in sheet.lines[deals[0] : stop]]
        try:
            in_front = sheet.rewritten(deals[0], [self.mine, *passed]).table
        except Refusal:
            return self._one_of(alike) if alike else self.ticket.before
        if not sameness.same_table(in_front, sheet.rewritten(stop, [self.mine]).table):
            raise PassedDeals(self._revision(deals[-1]), [self._uid(index) for index in deals])
        return self._same_among(alike) or self._uid(deals[0])

    def _one_of(self, indexes: list[int]) -> Settled:
        if settled := self._same_among(indexes):
            return settled
        raise Rival(self._revision(indexes[0]), self._uid(indexes[0]))

    def _same_among(self, indexes: list[int]) -> Settled | None:
        return next(filter(None, (self._settle(self._revision(index), ()) for index in indexes)), None)

    def _replaced(self, theirs: Revision) -> tuple[str, ...]:
        """The marks of the state that the phone changed."""
        ticket, index = self.ticket, self.scored.index(self.ticket.uid)
        seen = theirs.stamp == ticket.base
        if self.by_parts and index is not None and not (seen and ticket.despite == theirs.stamp):
            # A part goes by what is there, whoever wrote that: it must be the next one, and alter nothing unseen.
            there = self.scored.sheet.lines[index].entry
            is_next = self._parts(there) == self._parts(self.mine)[:-1] and there.in_progress
            seen = is_next and (seen or sameness.holds(self.scored.sheet.before(index), self.mine, there))
            return theirs.marks.now if seen else ()
        if seen:
            return theirs.marks.now
        return (mark_of(ticket.base),) if ticket.base else ()

    def _settle(self, theirs: Revision, replaced: tuple[str, ...]) -> Settled | None:
        assert theirs.place
        index = self.scored.index(theirs.place.uid)
        there, mine = None if index is None else self.scored.sheet.lines[index].entry, self.mine
        if index is not None and mine.ends_deal and not mine.is_deal and not self.ticket.base:
            # A new ruling names no dealer; it was given the one who is next on the sheet.
            mine = mine.model_copy(update={"dealer": self.scored.sheet.lines[index].dealer})

        def holds(kept: Entry, other: Entry) -> bool:
            # Tricks may have been taken off on purpose, so only a phone that is behind is passed over.
            shorter = len(self._parts(other)) < len(self._parts(kept)) and other.in_progress
            if index is None or (shorter and not (self.by_parts and other is mine)):
                return False
            return sameness.holds(self.scored.sheet.before(index), kept, other)

        # The phone's later corrections name the entry by its uid, and this state of it by its stamp.
        names = [self.ticket.stamp] if self.ticket.uid == theirs.place.uid else [self.ticket.uid, self.ticket.stamp]
        sent = Thing(mine, Marks(tuple(map(mark_of, names)), replaced))
        settled = settle(Thing(there, theirs.marks), sent, holds)
        if settled is None:
            return None
        return Settled(theirs, settled.marks, mine if settled.value is mine else None)

    def _parts(self, entry: Entry) -> list[object]:
        return list(KINDS[self.scored.game.kind].deal_form.parts(entry) or ())

    def _uid(self, index: int) -> str:
        return self.scored.rows[index].uid

    def _revision(self, index: int) -> Revision:
        return revision_at(self.scored.game, self._uid(index))
