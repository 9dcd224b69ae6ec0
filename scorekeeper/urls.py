"""Every address. Those of a game lie under either of its links; docs/reference/commands.md says which are public."""

from django.urls import URLPattern, URLResolver, include, path

from scorekeeper.access import in_and_out_of_game, in_game
from scorekeeper.games.kind import KINDS
from scorekeeper.links import prefixes
from scorekeeper.links.access import under_link
from scorekeeper.views import (
    deals,
    display,
    disputes,
    downloads,
    entries,
    errors,
    history,
    home,
    hosting,
    importing,
    legal_play,
    lesson,
    new_game,
    play_on,
    printing,
    rulebook,
    set_up,
    sheet,
    spreadsheets,
    statistics,
    waiting,
    write_down,
)

game_routes: list[URLPattern | URLResolver] = [
    path("live/", sheet.live, name="live"),
    path("", sheet.sheet, name="sheet"),
    path("write/change/", waiting.take, name="write-change"),
    path("write/<slug:name>/", entries.write, name="write"),
    path("write/<slug:name>/preview/", entries.preview, name="preview"),
    path("large/", sheet.large, name="large"),
    path("deals/", deals.deals, name="deals"),
    path("deals/<slug:uid>/", entries.edit, name="edit"),
    path("deals/<slug:uid>/delete/", entries.delete, name="delete"),
    path("figures/", deals.figures, name="figures"),
    path("result/", deals.result, name="result"),
    path("result/hide/", display.hide_result, name="hide-result"),
    path("undo/<serial:number>/", history.take_back, {"redo": False}, name="undo"),
    path("redo/<serial:number>/", history.take_back, {"redo": True}, name="redo"),
    path("history/", history.history, name="history"),
    path("history/<serial:number>/restore/", history.restore, name="restore"),
    path("reopen/", play_on.reopen, name="reopen"),
    path("play-on/", play_on.raise_limits, name="play-on"),
    path("rematch/", new_game.rematch, name="rematch"),
    path("rematch/open/", new_game.to_rematch, name="to-rematch"),
    path("menu/", set_up.menu, name="menu"),
    path("set-up/", set_up.set_up, name="set-up"),
    path("share/", set_up.share, name="share"),
    path("share/replace/", set_up.replace_link, name="replace-link"),
    path("delete/", set_up.delete_game, {"deleted": True}, name="delete-game"),
    path("undelete/", set_up.delete_game, {"deleted": False}, name="restore-game"),
    path("erase/", set_up.erase_game, name="erase-game"),
    path("dispute/", disputes.dispute, name="dispute"),
    path("dispute/<slug:infraction>/", disputes.ruling_in_game, name="ruling"),
    path("record.json", downloads.record_json, name="record-json"),
    path("record.csv", downloads.record_csv, name="record-csv"),
    path("record.pdf", printing.record_pdf, name="record-pdf"),
    path("print/", printing.choices, name="print"),
    path("blank.pdf", printing.own_blank_pdf, name="own-blank-pdf"),
    path("statistics/", statistics.statistics, name="statistics"),
]

# These serve outside a company too, and so are not among its own.
company_routes: list[URLPattern | URLResolver] = [
    path("result/<slug:kind_name>/", write_down.in_company, name="company-write-down"),
    path("spreadsheet/", spreadsheets.in_company, name="company-spreadsheet"),
]

urlpatterns = [
    in_game(game_routes),
    path("", home.home, name="home"),
    path("new/<slug:kind_name>/", new_game.new_game, name="new-game"),
    path("sample/<slug:kind_name>/", home.sample, name="sample"),
    path("settings/", home.settings, name="settings"),
    path("display/", display.choose, name="display"),
    path("language/", display.language, name="set-language"),
    in_and_out_of_game("play/", legal_play.legal_play, "legal-play"),
    in_and_out_of_game("rules/", rulebook.rules, "rules"),
    in_and_out_of_game("how-to-play/", lesson.how_to_play, "how-to-play"),
    in_and_out_of_game("how-to-play.pdf", lesson.how_to_play_pdf, "how-to-play-pdf"),
    in_and_out_of_game("rules/glossary/", rulebook.terms, "rules-glossary"),
    path("referee/", disputes.referee, name="referee"),
    path("referee/<slug:infraction>/", disputes.ruling, name="ruling"),
    path("data/", importing.data, name="data"),
    path("spreadsheet/", spreadsheets.spreadsheet, name="spreadsheet"),
    path("result/<slug:kind_name>/", write_down.write_down, name="write-down"),
    under_link(prefixes.COMPANY, company_routes),
    path("data/backup.json", downloads.backup, name="backup"),
    path("blank/", printing.blank, name="blank"),
    path("blank.pdf", printing.blank_pdf, name="blank-pdf"),
    path("company/", statistics.company, name="company"),
    path("", include("scorekeeper.company.urls")),
    path("", include("scorekeeper.tournaments.urls")),
    path("health/", hosting.health, name="health"),
    path("robots.txt", hosting.robots, name="robots"),
    path("manifest.webmanifest", hosting.manifest, name="manifest"),
    path("", include("scorekeeper.phone.urls")),
    *(path("", include(kind.urls)) for kind in KINDS.values() if kind.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
