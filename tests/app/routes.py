"""Every route, and the statuses that it must answer with. A new route needs a line here."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import URLResolver, get_resolver, reverse

from tests.app.pages import stored


class Statuses(NamedTuple):
    keeper: int  # to a GET
    watcher: int
    watcher_posting: int


PAGE = Statuses(200, 200, 405)
KEEPERS_PAGE = Statuses(200, 403, 405)
KEEPERS_FORM = Statuses(200, 403, 403)
KEEPERS_BUTTON = Statuses(405, 405, 403)
ANYONES_BUTTON = Statuses(405, 405, 302)
LEADS_ON = Statuses(302, 302, 405)
ABSENT = Statuses(404, 404, 404)


def each(statuses, names):
    return dict.fromkeys(names.split(), statuses)


IN_EVERY_GAME = {
    **each(PAGE, "sheet live large deals figures result history menu share statistics"),
    **each(PAGE, "dispute ruling legal-play rules rules-glossary rules-conventions rules-bullet"),
    **each(PAGE, "print record-json record-csv record-pdf own-blank-pdf whole-game"),
    **each(PAGE, "how-to-play how-to-play-pdf"),
    **each(KEEPERS_PAGE, "edit"),
    **each(KEEPERS_FORM, "write set-up"),
    **each(KEEPERS_BUTTON, "preview write-change delete undo redo restore reopen"),
    **each(KEEPERS_BUTTON, "hide-result replace-link delete-game restore-game erase-game"),
    **each(KEEPERS_BUTTON, "hand-over play-here"),
    "play-on": Statuses(302, 403, 403),  # a game that goes on has nothing to raise
    **each(ANYONES_BUTTON, "rematch"),
    **each(LEADS_ON, "to-rematch room"),
}
ONLY_IN_PREFERENCE = {
    **each(PAGE, "auction questions claim verdict misere-notes"),
    **each(PAGE, "look-back review review-pdf"),
    **each(LEADS_ON, "kept-claim"),
}
IN_A_COMPANY = {
    f"company-{name}": statuses
    for name, statuses in {
        **each(PAGE, "tonight live standings player pdf json csv debts games menu share"),
        **each(KEEPERS_FORM, "paid opening add-games new-game rules members member set-up write-down spreadsheet"),
        **each(KEEPERS_FORM, "new-night"),
        **each(KEEPERS_BUTTON, "undo redo undo-merge redo-merge keep-erased settle"),
        **each(KEEPERS_BUTTON, "take-out put-back merge separate admit remove"),
        **each(KEEPERS_BUTTON, "replace-watch replace-keep delete restore erase"),
    }.items()
}
IN_A_TOURNAMENT = {
    f"tournament-{name}": statuses
    for name, statuses in {
        **each(PAGE, "now live standings rounds player menu share protocol seating csv json"),
        **each(KEEPERS_PAGE, "cards"),
        **each(KEEPERS_FORM, "table swap settings players rename points"),
        **each(KEEPERS_BUTTON, "seat skip close delete-game take-back clock withdraw undo-merge redo-merge"),
        **each(KEEPERS_BUTTON, "replace-watch replace-keep delete restore erase"),
        **each(LEADS_ON, "game"),
        "board": Statuses(302, 200, 405),
    }.items()
}
# To a stranger's GET, with no link in the address.
OUTSIDE = {
    **each(200, "home settings new-game paper company data blank blank-pdf receive"),
    **each(200, "referee ruling legal-play rules rules-glossary rules-conventions rules-bullet"),
    **each(200, "auction questions claim verdict misere-notes"),
    **each(200, "how-to-play how-to-play-pdf"),
    **each(200, "health robots manifest service-worker app-hello app-file"),
    **each(200, "new-company new-night move-out open-link write-down spreadsheet"),
    **each(200, "look-back review playing-well problem"),
    **each(404, "own-company move-in table-card"),
    **each(302, "set-language backup"),
    **each(405, "sample display app-games"),
}

PARTS = {"name": "deal", "number": 1, "infraction": "misdeal", "kind_name": "preference"}
PARTS |= {"round": 1, "table": 1, "known": 1}
OWN_PARTS = {"app-file": {"name": "app/release.json"}}
QUERIES = {"verdict": {"bid": "6S", "declarer": 0, "leader": 0, "taken": 5, "text": "AS\nKS\n7D"}}
QUERIES |= {
    name: {"name": "Anna"} for name in ("company-player", "company-member", "tournament-player", "tournament-rename")
}
TWELVE = {"declarer": 0, "hand0": "♠AKQJ10987 ♣AKQJ", "at_least": "10NT", "layouts": 1}
QUERIES |= {"review": TWELVE, "review-pdf": TWELVE, "problem": {"number": 1}}


class Route(NamedTuple):
    name: str
    parts: tuple[str, ...]  # the names of what its address holds
    pattern: str


def routes(resolver=None, parts=(), above=""):
    for route in (resolver or get_resolver()).url_patterns:
        so_far = (*parts, *route.pattern.regex.groupindex), above + str(route.pattern)
        yield from routes(route, *so_far) if isinstance(route, URLResolver) else [Route(route.name, *so_far)]


def _address(route, parts):
    parts = parts | OWN_PARTS.get(route.name, {})
    assert {*route.parts} <= {*parts}, f"{route} needs a value in PARTS of {__file__}"
    query = f"?{urlencode(QUERIES[route.name])}" if route.name in QUERIES else ""
    return reverse(route.name, kwargs={part: parts[part] for part in route.parts}) + query


def _with_statuses(start, parts, table):
    """The address of each route that starts so, with what `table` expects of it."""
    found = [route for route in routes() if re.match(start, route.pattern)]
    missing = [route.name for route in found if route.name not in table]
    assert not missing, f"These routes have no expected status: {missing}. Add them to {__file__}"
    return {_address(route, PARTS | parts): table[route.name] for route in found}


def under_link(game, token):
    own = ONLY_IN_PREFERENCE if game.kind == "preference" else dict.fromkeys(ONLY_IN_PREFERENCE, ABSENT)
    return _with_statuses("g/", {"token": token, "uid": stored(game).rows[0].uid}, IN_EVERY_GAME | own)


def under_company_link(token):
    return _with_statuses("c/", {"token": token}, IN_A_COMPANY)


def under_tournament_link(token):
    return _with_statuses("t/", {"token": token}, IN_A_TOURNAMENT)


def outside():
    return _with_statuses("(?![gct]/)", {"token": "x" * 22}, OUTSIDE)
