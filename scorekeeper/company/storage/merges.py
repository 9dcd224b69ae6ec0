"""What another copy has changed in a company: a line in its ledger, which can be undone and restored."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from referee.reasons import Refusal
from scorekeeper.company.models import Company, Merge
from scorekeeper.company.storage import copies
from scorekeeper.company.storage.companies import locked
from scorekeeper.copies.company_copy import GAME, MONEY, NAME, Name
from scorekeeper.copies.tracking import fingerprint
from scorekeeper.models import Game
from scorekeeper.storage import revisions
from scorekeeper.tickets import Stopped

MOST_KEPT = 20  # each may list thousands of things, and the ledger reads them all


def note(company: Company, changes: Mapping[str, list[Any]], games: Mapping[int, int]) -> None:
    """`games` gives the revision that the merge left on top of each game that it changed, by the game's pk."""
    if changes or games:
        company.merges.create(changes=changes, games=list(games.items()))
        company.merges.filter(pk__in=list(latest(company).values_list("pk", flat=True)[MOST_KEPT:])).delete()


def latest(company: Company) -> QuerySet[Merge]:
    return company.merges.order_by("-pk")


def set_undone(company: Company, pk: int, undone: bool) -> Merge | None:
    """All of it, or a `Refusal` if any part has been changed since. None if the company has no such merge."""
    with locked(company) as company:
        merge = company.merges.filter(pk=pk).first()
        if merge is None or merge.undone == undone:
            return merge
        stored = copies.read(company)
        now: dict[str, Any] = {key: thing.value for key, thing in stored.things.keyed.items()}
        now |= {MONEY + key: state for key, state in company.money.values_list("request_key", "undone")}
        expected = {key: after if undone else before for key, (before, after) in merge.changes.items()}
        wanted = {key: before if undone else after for key, (before, after) in merge.changes.items()}
        own = company.games.filter(game__deleted_at=None).values_list("game__record_id", "game")
        game_pks = {GAME + record_id: game_pk for record_id, game_pk in own}
        if any(fingerprint(now.get(key)) != fingerprint(value) for key, value in expected.items()):
            raise Refusal(Stopped.CHANGED_SINCE())
        if not _can_stand(now | wanted, game_pks):
            raise Refusal(Stopped.CHANGED_SINCE())
        merge.games = [[game_pk, _take_back(game_pk, number, not undone)] for game_pk, number in merge.games]
        money = {key.removeprefix(MONEY): state for key, state in wanted.items() if key.startswith(MONEY)}
        for state in (True, False):
            company.money.filter(request_key__in=[key for key in money if money[key] is state]).update(undone=state)
        copies.set_values(company, now, wanted, game_pks)
        merge.undone = undone
        merge.save()
        return merge


def _can_stand(values: Mapping[str, Any], game_pks: Mapping[str, int]) -> bool:
    names = {key.removeprefix(NAME): Name(*value) for key, value in values.items() if key.startswith(NAME) and value}
    members = {"", *(key for key, name in names.items() if not name.alias_of)}
    games_are_here = all(key in game_pks for key, value in values.items() if key.startswith(GAME) and value)
    return games_are_here and all(name.alias_of in members for name in names.values())


def _take_back(game_pk: int, number: int, redo: bool) -> int | None:
    """Returns the revision that takes this back in its turn."""
    game = Game.objects.filter(pk=game_pk, deleted_at=None).first()
    if game is None or number != (game.redo if redo else game.undo):
        raise Refusal(Stopped.CHANGED_SINCE())
    revisions.take_back(game, number, redo)
    game.refresh_from_db()
    return game.undo if redo else game.redo
