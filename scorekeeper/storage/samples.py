"""Sample games, from which no real game inherits anything."""

from functools import cache

from django.conf import settings
from django.utils import translation

from scorekeeper.games.kind import KINDS


@cache
def sample_titles() -> frozenset[str]:
    """A sample game is known by its title, so whoever has made a real game of one can rename it."""
    titles = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles |= {kind.sample().title for kind in KINDS.values() if kind.sample}
    return frozenset(titles)
