"""What is stored of a company. Standings and debts never are: they follow from the games and the money lines."""

from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone

from referee.debts import Money, MoneyType
from scorekeeper.links.models import WithGames
from scorekeeper.models import Game
from scorekeeper.tickets import new_token


class Company(WithGames):
    first_page = "company-tonight"

    record_id = models.CharField(max_length=100)
    request_key = models.CharField(max_length=64, unique=True, default=new_token)

    name = models.CharField(max_length=60)
    rules = models.JSONField(default=dict, help_text="The house rules, by kind of game.")
    season_starts = models.PositiveSmallIntegerField(default=1, help_text="A month.")
    different = models.JSONField(default=list, help_text="Pairs of names that look alike and are two people's.")

    version = models.PositiveIntegerField(default=0, help_text="Rises with every change but those inside a game.")
    made_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Name(models.Model):
    """A member or, with `alias_of`, another name of his. An alias keeps its own aliases, so a merge can be undone."""

    company = models.ForeignKey(Company, models.CASCADE, related_name="names")
    text = models.CharField(max_length=40)
    alias_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="aliases")
    retired = models.BooleanField(default=False, db_default=False, help_text="A guest now, who keeps his aliases.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["company", "text"], name="one_name_for_a_text")]

    def __str__(self) -> str:
        return self.text


class CompanyGame(models.Model):
    """A game's place in its one company."""

    company = models.ForeignKey(Company, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, related_name="in_company")
    taken_out = models.BooleanField(default=False)
    settled = models.JSONField(null=True, help_text="Its currency and coins when last finished, to notice a change.")

    def __str__(self) -> str:
        return str(self.game)


class Correction(models.Model):
    """A finished game's money changed. This only explains: the debts are worked out from the game as it stands."""

    company_game = models.ForeignKey(CompanyGame, models.CASCADE, related_name="corrections")
    before = models.JSONField()
    after = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.before} → {self.after}"


class FormerGame(models.Model):
    """A game that was taken out of a company. It outlasts the `CompanyGame`, which goes if another company takes it."""

    company = models.ForeignKey(Company, models.CASCADE, related_name="former_games")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    has_old_link = models.BooleanField(default=False, help_text="The company's games got new links while it was out.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["company", "game"], name="one_row_for_a_former_game")]

    def __str__(self) -> str:
        return str(self.game)


class ErasedGame(models.Model):
    """What a company had counted of a game that was erased. It counts for nothing, and explains where that went."""

    company = models.ForeignKey(Company, models.CASCADE, related_name="erased_games")
    kind = models.CharField(max_length=20)
    record_id = models.CharField(max_length=100)
    started_at = models.DateTimeField()
    erased_at = models.DateTimeField(default=timezone.now)
    settled = models.JSONField(help_text="As in `CompanyGame`.")
    corrections = models.JSONField(default=list, help_text="Each with `before`, `after` and `made_at`.")
    money_kept = models.BooleanField(default=False, help_text="A keeper has made opening balances of its money.")

    def __str__(self) -> str:
        return f"{self.kind} of {self.started_at}"

    @property
    def played_on(self) -> date:
        return timezone.localdate(self.started_at)


class MoneyLine(models.Model):
    """A payment or an opening balance. It names people as a game does, so a merge or a rename leaves it alone."""

    company = models.ForeignKey(Company, models.CASCADE, related_name="money")
    type = models.CharField(max_length=10)
    payer = models.CharField(max_length=40)
    payee = models.CharField(max_length=40)
    coins = models.PositiveBigIntegerField(help_text="Hundredths.")
    currency = models.CharField(max_length=12, blank=True)
    day = models.DateField(null=True)
    note = models.CharField(max_length=500, blank=True)
    undone = models.BooleanField(default=False)
    request_key = models.CharField(max_length=64, default=new_token, help_text="The same for a repeated request.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["company", "request_key"], name="one_line_for_a_request")]

    def __str__(self) -> str:
        return f"{self.type} {self.payer} → {self.payee}"

    @property
    def money(self) -> Money:
        return Money(MoneyType(self.type), self.payer, self.payee, self.coins, self.currency, self.day, self.note)


class LastSent(models.Model):
    """Each thing of a company as it was when the company last left for another copy, or met one."""

    company = models.OneToOneField(Company, models.CASCADE, primary_key=True, related_name="+")
    things = models.JSONField(help_text="By key: the fingerprint of its value, and its marks.")

    def __str__(self) -> str:
        return str(self.company)


class Merge(models.Model):
    """What another copy has changed in a company."""

    company = models.ForeignKey(Company, models.CASCADE, related_name="merges")
    changes = models.JSONField(help_text="By a thing's key: its value before and after.")
    games = models.JSONField(help_text="Each changed game's pk, with the revision that takes the change back.")
    undone = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.company} at {self.made_at}"


class CompanyBookmark(models.Model):
    """A company that a browser has opened."""

    browser = models.CharField(max_length=32)
    company = models.ForeignKey(Company, models.CASCADE, related_name="bookmarks")
    keeper = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "company"], name="one_bookmark_for_a_company")]

    def __str__(self) -> str:
        return str(self.company)

    @property
    def url(self) -> str:
        return self.company.url_for(self.keeper)


class Summary(models.Model):
    """A cache of what a finished game counts for. Any row may be deleted at any time; see `storage.summaries`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="summary")
    version = models.PositiveIntegerField(help_text="The game's version that it was made from.")
    format = models.PositiveSmallIntegerField()
    result = models.TextField()
    counts = models.TextField()

    def __str__(self) -> str:
        return self.result


class Move(models.Model):
    """A short-lived link that brings a browser's things to another. With no browser it is the owner's list of all."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    browser = models.CharField(max_length=32, unique=True, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"until {self.expires_at}"

    @property
    def url(self) -> str:
        return reverse("move-in", args=[self.token])
