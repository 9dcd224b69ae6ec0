"""The server's addresses, with the few that a phone answers differently in front."""

from django.urls import path

from scorekeeper import urls as server
from scorekeeper.access import in_game
from scorekeeper.phone import reminder
from scorekeeper.phone.inside import rescued, views
from scorekeeper.urls import handler400, handler403  # noqa: F401
from scorekeeper.views import importing

urlpatterns = [
    in_game([path("share/", views.share), path("move/", views.to_move, name="move-game")]),
    in_game([path("changed/", views.changed)]),
    path("phone/backup-saved/", reminder.saved, name="backup-saved"),
    path("phone/own-game/", views.own_game),
    path("data/", importing.data, {"unpack": rescued.as_backup}),
    *server.urlpatterns,
]
handler404 = views.not_found
handler500 = views.failed
