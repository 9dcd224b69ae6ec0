"""What is stored of a tournament. Its standings never are: they follow from the games at its tables."""

from collections.abc import Collection
from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone

from referee.tournament_record import TournamentRecord, read_tournament
from scorekeeper.company.models import Company
from scorekeeper.links.models import WithGames
from scorekeeper.models import Game
from scorekeeper.tickets import new_token


class Tournament(WithGames):
    first_page = "tournament-now"

    record_id = models.CharField(max_length=100)
    request_key = models.CharField(max_length=64, unique=True, default=new_token)

    data = models.JSONField(help_text="Its file, without the rounds.")
    plan = models.JSONField(null=True, help_text="The mixed rounds ahead, and whom they were planned for.")
    clock_ends_at = models.DateTimeField(null=True, help_text="While the room's clock runs.")
    clock_left = models.IntegerField(null=True, help_text="Seconds, while it is paused.")
    last_sent = models.JSONField(default=dict, help_text="Its things as they last left for another copy, or met one.")
    other_state = models.JSONField(null=True, help_text="What undoing the last merge, or redoing it, would bring.")

    version = models.PositiveIntegerField(default=0, help_text="Rises with every change but those inside a game.")
    made_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.data["tournament"])

    def replace_keep_link(self, keepers: Collection[str]) -> None:
        super().replace_keep_link(keepers)
        self.cards.all().delete()  # whoever had the link has seen them

    def replace_watch_link(self) -> None:
        super().replace_watch_link()
        self.cards.all().delete()  # each leads to that link

    @property
    def record(self) -> TournamentRecord:
        """Without its rounds."""
        return read_tournament(self.data)

    @record.setter
    def record(self, record: TournamentRecord) -> None:
        self.data = record.data(rounds=())

    @property
    def is_match(self) -> bool:
        return bool(self.data["settings"].get("match"))

    @property
    def played_on(self) -> date:
        return date.fromisoformat(self.data["date"]) if "date" in self.data else timezone.localdate(self.made_at)


class TournamentTable(models.Model):
    """A game's place in its one tournament. Rounds and tables count from 1."""

    class Rights(models.TextChoices):
        """What the game's own keeper's link may do, in the hands of anybody but the organizer."""

        KEEP = "keep"
        SEND = "send"  # the organizer has ended the game, and deals may still wait on a phone with no signal
        WATCH = "watch"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    game = models.OneToOneField(Game, models.CASCADE, related_name="at_table")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    final = models.BooleanField(default=False)
    players = models.JSONField(help_text="The game's names, as they were last found fit.")
    rights = models.CharField(max_length=5, choices=Rights, default=Rights.KEEP)
    settled = models.JSONField(null=True, help_text="Its results when last finished, to notice a change.")
    corrections = models.JSONField(default=list, help_text="Each with `before`, `after` and `made_at`. They explain.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "number"], name="one_game_at_a_table")]

    def __str__(self) -> str:
        return f"round {self.round}, table {self.number}"


class FormerTable(models.Model):
    """A game that has lost its table and was deleted. The phones that were at it need the way back to the room."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, related_name="former_table")

    def __str__(self) -> str:
        return str(self.game)


class Card(models.Model):
    """A table's own link. It leads to whichever game is on at that table."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="cards")
    number = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_card_for_a_table")]

    def __str__(self) -> str:
        return f"table {self.number}"

    @property
    def url(self) -> str:
        return reverse("table-card", args=[self.token])


class CompanyTournament(models.Model):
    """The company in which a tournament's games count.

    A row of its own, since erasing a company takes all that refers to it out of the backups.
    """

    company = models.ForeignKey(Company, models.CASCADE, related_name="tournaments")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="in_company")

    def __str__(self) -> str:
        return str(self.tournament)


class TournamentBookmark(models.Model):
    """A tournament that a browser has opened."""

    browser = models.CharField(max_length=32)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="bookmarks")
    keeper = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "tournament"], name="one_bookmark_for_a_tournament")]

    def __str__(self) -> str:
        return str(self.tournament)

    @property
    def url(self) -> str:
        return self.tournament.url_for(self.keeper)
