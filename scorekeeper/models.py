"""What is stored: games, their entries with every revision, and which browser knows which game. Never a score."""

from datetime import date

from django.db import models
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.links.models import WithLinks
from scorekeeper.tickets import new_token as new_token  # the first migration looks for it here
from scorekeeper.wording.direction import isolated


def present(names: list[str], absent: list[int]) -> list[str]:
    """A game's names without those whose joining was undone or deleted."""
    return [name for index, name in enumerate(names) if index not in absent]


# For `order_by`: the oldest game first.
AS_PLAYED = (Coalesce(Cast("day", models.DateTimeField()), "started_at"), "started_at", "pk")


class Game(WithLinks):
    first_page = "sheet"
    request_field = "start_key"

    kind = models.CharField(max_length=20)
    record_id = models.CharField(max_length=100, db_index=True)
    # Identifies the request that started the game, so that repeating it starts no second one.
    start_key = models.CharField(max_length=64, unique=True, default=new_token)

    title = models.CharField(max_length=100, blank=True)
    # The name at index 0 belongs to player "p1", and so on. The list never shrinks or changes its order.
    names = models.JSONField()
    starters = models.PositiveSmallIntegerField(help_text="How many of the names sat down first.")
    absent = models.JSONField(default=list, help_text="Indexes of the names whose joining was undone; derived.")
    first_dealer = models.PositiveSmallIntegerField(default=0, help_text="An index into the names.")
    rules = models.JSONField()
    result_hidden = models.BooleanField(default=False, help_text="The screens show no result until the end.")
    hidden_changes = models.PositiveIntegerField(
        default=0, db_default=0, help_text="How often that was switched; of two copies, the higher count is the later."
    )
    handed_over_at = models.DateTimeField(null=True, help_text="Until it comes back, or is played on here.")

    version = models.PositiveIntegerField(default=0, help_text="Rises with every change; phones poll it.")
    finished = models.BooleanField(default=False, help_text="Derived from the entries; kept only for sorting.")
    # The tops of two stacks of revisions, by number; `Revision.below` links each stack.
    undo = models.PositiveIntegerField(null=True)
    redo = models.PositiveIntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)
    day = models.DateField(null=True, help_text="The date that somebody gave it. Without one, it is that of its start.")
    changed_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    rematch_keep_token = models.CharField(
        max_length=32, default="", db_default="", help_text="As it was at the start; a replaced link is not handed on."
    )
    copy_mark = models.CharField(
        max_length=64, default="", db_default="", help_text="On a phone: what a copy of a server's game came from."
    )

    def __str__(self) -> str:
        return isolated(self.title) or ", ".join(map(isolated, self.names[: self.starters]))

    @property
    def played_on(self) -> date:
        return self.day or timezone.localdate(self.started_at)

    @property
    def playing(self) -> list[str]:
        return present(self.names, self.absent)

    @property
    def rematch_is_on(self) -> bool:
        return self.rematch is not None and self.rematch.deleted_at is None

    @property
    def player_ids(self) -> dict[str, str]:
        return {name: f"p{number}" for number, name in enumerate(self.names, 1)}


class Place(models.Model):
    """A place in a game's list of entries. What it says is in its revisions."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="places")
    uid = models.CharField(max_length=32, help_text="Made by the phone.")
    position = models.PositiveIntegerField()
    written_at = models.DateTimeField(null=True, default=timezone.now, help_text="At the table; a file may not say.")

    class Meta:
        db_table = "scorekeeper_entry"
        constraints = [models.UniqueConstraint(fields=["game", "uid"], name="one_entry_for_a_uid")]

    def __str__(self) -> str:
        return self.uid


class Revision(models.Model):
    """One state of an entry or, with no place, of the game's title, date, names and rules. Its data never changes."""

    class Action(models.TextChoices):
        ADD = "add"
        EDIT = "edit"
        DELETE = "delete"
        RESTORE = "restore"
        UNDO = "undo"
        REDO = "redo"
        MERGE = "merge"

    game = models.ForeignKey(Game, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField(help_text="The game's version that this revision made.")
    place = models.ForeignKey(Place, models.CASCADE, null=True, related_name="revisions", db_column="entry_id")
    action = models.CharField(max_length=10, choices=Action)
    data = models.TextField(blank=True, help_text="JSON, with players by id; empty for a deleted entry.")
    current = models.BooleanField(default=True)
    replaces = models.PositiveIntegerField(null=True)
    below = models.PositiveIntegerField(null=True)
    together = models.BooleanField(default=False, db_default=False, help_text="One Undo takes it and the one below.")
    known_as = models.TextField(default="", db_default="", help_text="Its `marks`, unless they are a first state's.")
    stamp = models.CharField(max_length=32, default=new_token, help_text="Made by the phone; the next edit quotes it.")
    request_key = models.CharField(max_length=64, default=new_token, help_text="The same for a repeated request.")
    author = models.CharField(max_length=32, default="", db_default="", help_text="The browser that wrote an entry.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_revision_for_a_number"),
            models.UniqueConstraint(fields=["game", "request_key"], name="one_revision_for_a_request"),
            models.UniqueConstraint(fields=["place"], condition=models.Q(current=True), name="one_current_revision"),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.action}"

    @property
    def marks(self) -> Marks:
        """Only a current revision is sure to have them."""
        return marks_from(self.known_as, self.place.uid if self.place else self.stamp)


def marks_from(known_as: str, name: str) -> Marks:
    """`name` is an entry's uid, or the stamp of a set-up."""
    return Marks.read(known_as) if known_as else Marks((mark_of(name),))


class Bookmark(models.Model):
    """A game that a browser has opened."""

    browser = models.CharField(max_length=32)
    game = models.ForeignKey(Game, models.CASCADE, related_name="bookmarks")
    keeper = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "game"], name="one_bookmark_for_a_game")]

    def __str__(self) -> str:
        return str(self.game)


class HouseRules(models.Model):
    """Rules that a table saved under a name."""

    browser = models.CharField(max_length=32)
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=40)
    rules = models.JSONField()
    forgotten = models.BooleanField(default=False, db_default=False)
    last_sent = models.JSONField(null=True, help_text="Its rules and marks when it last met or left for another copy.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "kind", "name"], name="one_set_of_rules_for_a_name")]

    def __str__(self) -> str:
        return self.name


class Usage(models.Model):
    """How often an address did something limited in one hour. In the database, so that all processes share it."""

    key = models.CharField(max_length=64, primary_key=True)
    hour = models.DateTimeField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.count} in the hour from {self.hour}"
