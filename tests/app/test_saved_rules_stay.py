"""Saving one set of rules deletes no other that is in use, however many an import or a move has brought."""

import pytest

from scorekeeper.models import HouseRules
from scorekeeper.storage import saved_rules


@pytest.mark.django_db
def test_only_forgotten_rules_make_room():
    for number in range(80):
        HouseRules.objects.create(browser="b", kind="hearts", name=str(number), rules={}, forgotten=number >= 40)
    saved_rules.save("b", "hearts", "39", {"target": 50})
    assert sorted(int(saved.name) for saved in HouseRules.objects.all()) == list(range(40))
