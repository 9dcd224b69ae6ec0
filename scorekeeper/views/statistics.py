from django.urls import path

from scorekeeper.views.home import home as todo

game_routes = [path("statistics/", todo, name="statistics")]
routes = [path("company/", todo, name="company")]
