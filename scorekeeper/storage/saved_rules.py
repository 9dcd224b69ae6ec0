"""Rules that a browser has saved under a name."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import QuerySet

from scorekeeper.copies import tracking
from scorekeeper.copies.merge import Thing
from scorekeeper.copies.saved_rules import Key, Rules, SavedRules, first_marks
from scorekeeper.models import HouseRules

MOST_SAVED = 30


def of_browser(browser: str, kind_name: str) -> QuerySet[HouseRules]:
    return HouseRules.objects.filter(browser=browser, kind=kind_name).order_by("name")


def save(browser: str, kind_name: str, name: str, rules: dict[str, Any]) -> None:
    HouseRules.objects.update_or_create(
        browser=browser, kind=kind_name, name=name, defaults={"rules": rules, "forgotten": False}
    )
    oldest = of_browser(browser, kind_name).order_by("forgotten", "-pk").values_list("pk", flat=True)[MOST_SAVED:]
    HouseRules.objects.filter(pk__in=list(oldest), forgotten=True).delete()


def set_forgotten(browser: str, kind_name: str, name: str, forgotten: bool) -> None:
    of_browser(browser, kind_name).filter(name=name).update(forgotten=forgotten)


def has_any(browser: str) -> bool:
    return HouseRules.objects.filter(browser=browser, forgotten=False).exists()


def copy_of(browser: str) -> SavedRules:
    things: dict[Key, Thing[Rules]] = {}
    for saved in HouseRules.objects.filter(browser=browser).order_by("kind", "name"):
        key, rules = (saved.kind, saved.name), None if saved.forgotten else saved.rules
        first = tracking.to_store(Thing(saved.rules, first_marks(key, saved.rules)))
        things[key] = thing = tracking.as_it_stands(rules, saved.last_sent or first)
        if saved.last_sent != tracking.to_store(thing):
            # A backup must still be made while the disk is full.
            with suppress(DatabaseError), transaction.atomic():
                HouseRules.objects.filter(pk=saved.pk).update(last_sent=tracking.to_store(thing))
    return SavedRules(things)


@transaction.atomic
def apply(browser: str, mine: Mapping[Key, Thing[Rules]], merged: Mapping[Key, Thing[Rules]]) -> int:
    """Returns how many sets have changed. No set makes room for another here, since nobody was shown that."""
    changed = 0
    for (kind_name, name), thing in merged.items():
        own = mine.get((kind_name, name))
        if thing != own and (own or thing.value is not None):
            fields = {"forgotten": thing.value is None, "last_sent": tracking.to_store(thing)}
            rules = {} if thing.value is None else {"rules": thing.value}
            HouseRules.objects.update_or_create(browser=browser, kind=kind_name, name=name, defaults=fields | rules)
            changed += own is None or own.value != thing.value
    return changed
