"""A company's addresses, under either of its links, and those for moving house."""

from django.urls import URLPattern, URLResolver, path

from referee.debts import MoneyType
from scorekeeper.company.views import debts, games, members, moving, printing, reading, set_up
from scorekeeper.links import prefixes
from scorekeeper.links.access import under_link

company_routes: list[URLPattern | URLResolver] = [
    path("", reading.tonight, name="company-tonight"),
    path("live/", reading.live, name="company-live"),
    path("standings/", reading.standings, name="company-standings"),
    path("player/", reading.player, name="company-player"),
    path("season.pdf", printing.season_pdf, name="company-pdf"),
    path("company.json", printing.company_json, name="company-json"),
    path("results.csv", printing.results_csv, name="company-csv"),
    path("debts/settle/", debts.settle_all, name="company-settle"),
    path("debts/", debts.debts, name="company-debts"),
    path("debts/paid/", debts.record, {"type": MoneyType.PAID}, name="company-paid"),
    path("debts/opening/", debts.record, {"type": MoneyType.OPENING}, name="company-opening"),
    path("debts/<serial:number>/undo/", debts.set_undone, {"undone": True}, name="company-undo"),
    path("debts/<serial:number>/restore/", debts.set_undone, {"undone": False}, name="company-redo"),
    path("debts/merge/<serial:number>/undo/", debts.set_merge_undone, {"undone": True}, name="company-undo-merge"),
    path("debts/merge/<serial:number>/restore/", debts.set_merge_undone, {"undone": False}, name="company-redo-merge"),
    path("debts/erased/<serial:number>/keep/", debts.keep_money_of_erased, name="company-keep-erased"),
    path("games/", reading.games, name="company-games"),
    path("games/add/", games.add_games, name="company-add-games"),
    path("games/<serial:number>/take-out/", games.set_taken_out, {"taken_out": True}, name="company-take-out"),
    path("games/<serial:number>/put-back/", games.set_taken_out, {"taken_out": False}, name="company-put-back"),
    path("new/<slug:kind_name>/", games.new_game, name="company-new-game"),
    path("rules/<slug:kind_name>/", games.rules, name="company-rules"),
    path("members/", members.everyone, name="company-members"),
    path("members/one/", members.member, name="company-member"),
    path("members/merge/", members.merge, name="company-merge"),
    path("members/separate/", members.separate, name="company-separate"),
    path("members/admit/", members.set_member, {"is_member": True}, name="company-admit"),
    path("members/remove/", members.set_member, {"is_member": False}, name="company-remove"),
    path("menu/", set_up.menu, name="company-menu"),
    path("set-up/", set_up.set_up, name="company-set-up"),
    path("share/", set_up.share, name="company-share"),
    path("share/replace-watch/", set_up.replace_watch_link, name="company-replace-watch"),
    path("share/replace-keep/", set_up.replace_keep_link, name="company-replace-keep"),
    path("delete/", set_up.set_deleted, {"deleted": True}, name="company-delete"),
    path("undelete/", set_up.set_deleted, {"deleted": False}, name="company-restore"),
    path("erase/", set_up.erase, name="company-erase"),
]

urlpatterns = [
    under_link(prefixes.COMPANY, company_routes),
    path("company/new/", games.new_company, name="new-company"),
    path("company/<serial:number>/", moving.own_company, name="own-company"),
    path("move/", moving.move_out, name="move-out"),
    under_link(prefixes.MOVE, [path("", moving.move_in, name="move-in")]),
    path("open/", moving.open_link, name="open-link"),
]
