from django.urls import path

from scorekeeper.views.home import home as todo

routes = game_routes = [path("auction/", todo, name="auction"), path("questions/", todo, name="questions")]
