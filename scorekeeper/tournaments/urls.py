"""A tournament's addresses, under either of its links, and the ways to one."""

from django.urls import URLPattern, URLResolver, path

from scorekeeper.access import in_game
from scorekeeper.links import prefixes
from scorekeeper.links.access import under_link
from scorekeeper.tournaments.views import downloads, links, reading, running, set_up

tournament_routes: list[URLPattern | URLResolver] = [
    path("", reading.now, name="tournament-now"),
    path("live/", reading.live, name="tournament-live"),
    path("standings/", reading.standings, name="tournament-standings"),
    path("player/", reading.player, name="tournament-player"),
    path("board/", reading.board, name="tournament-board"),
    path("menu/", reading.menu, name="tournament-menu"),
    path("rounds/", reading.rounds, name="tournament-rounds"),
    path("rounds/<serial:round>/seat/", running.seat, name="tournament-seat"),
    path("rounds/<serial:round>/skip/", running.skip, name="tournament-skip"),
    path("rounds/<serial:round>/<serial:table>/delete/", running.delete_game, name="tournament-delete-game"),
    path("rounds/<serial:round>/close/", running.close, name="tournament-close"),
    path("rounds/<serial:round>/<serial:table>/", running.one_table, name="tournament-table"),
    path("rounds/<serial:round>/<serial:table>/game/", reading.game, name="tournament-game"),
    path("rounds/take-back/", running.take_back, name="tournament-take-back"),
    path("swap/", running.swap, name="tournament-swap"),
    path("clock/", running.press_clock, name="tournament-clock"),
    path("settings/", set_up.settings, name="tournament-settings"),
    path("players/", set_up.players, name="tournament-players"),
    path("players/one/", set_up.one_player, name="tournament-rename"),
    path("points/", set_up.points, name="tournament-points"),
    path("points/<serial:number>/of/<serial:known>/withdraw/", set_up.withdraw_points, name="tournament-withdraw"),
    path("protocol.pdf", downloads.protocol_pdf, name="tournament-protocol"),
    path("seating.pdf", downloads.seating_pdf, name="tournament-seating"),
    path("cards.pdf", downloads.cards_pdf, name="tournament-cards"),
    path("standings.csv", downloads.standings_csv, name="tournament-csv"),
    path("tournament.json", downloads.tournament_json, name="tournament-json"),
    path("share/", links.share, name="tournament-share"),
    path("share/replace-watch/", links.replace_watch_link, name="tournament-replace-watch"),
    path("share/replace-keep/", links.replace_keep_link, name="tournament-replace-keep"),
    path("merge/undo/", links.set_merge_undone, {"undone": True}, name="tournament-undo-merge"),
    path("merge/restore/", links.set_merge_undone, {"undone": False}, name="tournament-redo-merge"),
    path("delete/", links.set_deleted, {"deleted": True}, name="tournament-delete"),
    path("undelete/", links.set_deleted, {"deleted": False}, name="tournament-restore"),
    path("erase/", links.erase, name="tournament-erase"),
]

urlpatterns = [
    under_link(prefixes.TOURNAMENT, tournament_routes),
    under_link(prefixes.CARD, [path("", links.card, name="table-card")]),
    under_link(prefixes.COMPANY, [path("night/<slug:kind_name>/", set_up.new_in_company, name="company-new-night")]),
    in_game([path("room/", links.from_a_game, name="room")]),
    path("night/<slug:kind_name>/", set_up.new, name="new-night"),
]
