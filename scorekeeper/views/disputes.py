from django.urls import path

from scorekeeper.views.home import home as todo

game_routes = [path("dispute/", todo, name="dispute")]
routes = [path("referee/", todo, name="referee")]
