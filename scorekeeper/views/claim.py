from django.urls import path

from scorekeeper.views.home import home as todo

game_routes = [path("claim/", todo, name="claim"), path("misere-notes/", todo, name="misere-notes")]
routes = [path("claim/", todo, name="claim"), path("misere-notes/", todo, name="misere-notes")]
