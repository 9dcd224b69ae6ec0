"""On a phone: which games have their home here, and which are copies of a server's."""

from django.db.models import F, QuerySet
from django.utils import timezone

from scorekeeper.models import Game


def is_copy(game: Game) -> bool:
    return bool(game.copy_mark)


def at_home() -> QuerySet[Game]:
    return Game.objects.filter(copy_mark="")


def own_links() -> list[str]:
    return [token for pair in at_home().values_list("keep_token", "watch_token") for token in pair]


def last_changed() -> Game | None:
    return Game.objects.filter(deleted_at=None).order_by("-changed_at").first()


def copies() -> QuerySet[Game]:
    return Game.objects.exclude(copy_mark="")


def mark_of(game: Game) -> str:
    """What a copy was made from, in the words of whoever made it. Empty for any other game."""
    return game.copy_mark


def mark_as_copy(game: Game, mark: str) -> None:
    game.copy_mark = mark
    game.save(update_fields=["copy_mark"])


def set_handed_over(game: Game, handed_over: bool) -> None:
    """The version rises so that a sheet in another tab follows."""
    switched = Game.objects.filter(pk=game.pk, handed_over_at__isnull=handed_over)
    switched.update(handed_over_at=timezone.now() if handed_over else None, version=F("version") + 1)


def drop_copies_but(watch_tokens: list[str]) -> None:
    """One that a company or a tournament on this phone counts stays, or its figures would go with it."""
    copies().filter(in_company=None, at_table=None).exclude(watch_token__in=watch_tokens).delete()
