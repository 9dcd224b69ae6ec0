"""Every address. Those of a game lie under either of its links; docs/commands.md says which are public."""

from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.views.i18n import set_language

from scorekeeper.views import (
    auction,
    claim,
    deals,
    disputes,
    downloads,
    entries,
    errors,
    history,
    home,
    hosting,
    legal_play,
    new_game,
    paper,
    printing,
    rulebook,
    set_up,
    sheet,
    statistics,
)


class Serial:
    """A number that fits every database's integer."""

    regex = "[0-9]{1,9}"
    to_python = int
    to_url = str


register_converter(Serial, "serial")

# Tools that work inside a game and without one list their own routes, in `game_routes` and `routes`.
TOOLS = (auction, claim, disputes, downloads, hosting, legal_play, paper, printing, rulebook, statistics)

game_routes: list[URLPattern | URLResolver] = [
    path("live/", sheet.live, name="live"),
    path("", sheet.sheet, name="sheet"),
    path("write/<slug:name>/", entries.write, name="write"),
    path("write/<slug:name>/preview/", entries.preview, name="preview"),
    path("large/", sheet.large, name="large"),
    path("deals/", deals.deals, name="deals"),
    path("deals/<slug:uid>/", entries.edit, name="edit"),
    path("deals/<slug:uid>/delete/", entries.delete, name="delete"),
    path("figures/", deals.figures, name="figures"),
    path("result/", deals.result, name="result"),
    path("undo/<serial:number>/", history.take_back, {"redo": False}, name="undo"),
    path("redo/<serial:number>/", history.take_back, {"redo": True}, name="redo"),
    path("history/", history.history, name="history"),
    path("history/<serial:number>/restore/", history.restore, name="restore"),
    path("reopen/", history.reopen, name="reopen"),
    path("rematch/", new_game.rematch, name="rematch"),
    path("menu/", set_up.menu, name="menu"),
    path("set-up/", set_up.set_up, name="set-up"),
    path("share/", set_up.share, name="share"),
    path("share/replace/", set_up.replace_link, name="replace-link"),
    path("delete/", set_up.delete_game, {"deleted": True}, name="delete-game"),
    path("undelete/", set_up.delete_game, {"deleted": False}, name="restore-game"),
    path("erase/", set_up.erase_game, name="erase-game"),
    *(route for tool in TOOLS for route in getattr(tool, "game_routes", [])),
]

urlpatterns = [
    path("g/<slug:token>/", include(game_routes)),
    path("", home.home, name="home"),
    path("new/<slug:kind>/", new_game.new_game, name="new-game"),
    path("language/", set_language, name="set-language"),
    *(route for tool in TOOLS for route in getattr(tool, "routes", [])),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
