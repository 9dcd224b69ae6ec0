from django.urls import path

from scorekeeper.views.home import home as todo

routes = game_routes = [path("play/", todo, name="legal-play")]
