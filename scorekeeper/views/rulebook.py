from django.urls import path

from scorekeeper.views.home import home as todo

game_routes = [path("rules/", todo, name="rules")]
routes = [path("rules/", todo, name="rules")]
