"""The two links, as they are stored."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, ClassVar, Self

from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils import timezone

from scorekeeper.tickets import new_token


class WithLinks(models.Model):
    """A subclass has a `deleted_at`, and `bookmarks` with a `browser` and a `keeper` each."""

    first_page: ClassVar[str]  # the name of the route that a link opens
    request_field: ClassVar[str] = "request_key"  # names the request that made it, whose repeat gets the keeper's link
    bookmarks: Any
    deleted_at: Any

    keep_token = models.CharField(max_length=32, unique=True, default=new_token)
    watch_token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        abstract = True

    @classmethod
    def by_link(cls, token: str) -> Self | None:
        # Not `first()`, whose sorting every request would pay for.
        return next(iter(cls._default_manager.filter(models.Q(keep_token=token) | models.Q(watch_token=token))), None)

    @classmethod
    def known_to(cls, browser: str) -> models.QuerySet[Self]:
        """Without what is deleted."""
        known: dict[str, Any] = {"bookmarks__browser": browser, "deleted_at": None}
        return cls._default_manager.filter(**known)

    @classmethod
    def kept_by(cls, browser: str) -> models.QuerySet[Self]:
        kept: dict[str, Any] = {"bookmarks__browser": browser, "bookmarks__keeper": True, "deleted_at": None}
        return cls._default_manager.filter(**kept)

    def token_for(self, keeper: bool) -> str:
        return self.keep_token if keeper else self.watch_token

    def url_for(self, keeper: bool) -> str:
        return reverse(self.first_page, args=[self.token_for(keeper)])

    @property
    def keep_url(self) -> str:
        return self.url_for(keeper=True)

    @property
    def watch_url(self) -> str:
        return self.url_for(keeper=False)

    def give_to(self, browser: str) -> None:
        """It keeps this from now on."""
        self.bookmarks.update_or_create(browser=browser, defaults={"keeper": True})

    def replace_keep_link(self, keepers: Collection[str]) -> None:
        """The old link stops working, and every browser but the `keepers` only watches from now on."""
        self.keep_token = new_token()
        setattr(self, self.request_field, new_token())
        self.save(update_fields=["keep_token", self.request_field])
        self.bookmarks.exclude(browser__in=keepers).update(keeper=False)


class WithGames(WithLinks):
    """Its watch link gives away those of its games, which cannot be replaced."""

    watch_link_replaced_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def replace_watch_link(self) -> None:
        """The old link stops working, and every browser that only watched forgets this."""
        self.watch_token, self.watch_link_replaced_at = new_token(), timezone.now()
        self.save(update_fields=["watch_token", "watch_link_replaced_at"])
        self.bookmarks.filter(keeper=False).delete()

    def shuts_out(self, browser: str, game_started_at: datetime) -> bool:
        """Whether a game's watch link must lead this browser no further, since a replaced link gave it away."""
        is_older = self.watch_link_replaced_at is not None and game_started_at < self.watch_link_replaced_at
        return is_older and not self.bookmarks.filter(browser=browser).exists()


def with_links() -> list[type[WithLinks]]:
    return [model for model in apps.get_models() if issubclass(model, WithLinks)]


def opened_by(token: str) -> WithLinks | None:
    """Whatever has this link."""
    return next(filter(None, (model.by_link(token) for model in with_links())), None)
