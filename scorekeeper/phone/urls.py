"""The addresses that a server has for phones. docs/development/phone.md describes them."""

from django.urls import path, re_path

from scorekeeper.access import in_game
from scorekeeper.phone import handing_over, offer, service_worker, views

urlpatterns = [
    path("receive/", views.receive, name="receive"),
    in_game(
        [
            path("whole/", offer.whole_game, name="whole-game"),
            path("hand-over/", handing_over.hand_over, name="hand-over"),
            path("play-here/", handing_over.play_here, name="play-here"),
        ]
    ),
    path("app/hello/", offer.hello, name="app-hello"),
    path("app/games/", offer.take_in, name="app-games"),
    path("app-worker.js", service_worker.script, name="service-worker"),
    re_path(r"^(?P<name>app/.+)$", offer.app_file, name="app-file"),
]
