from django.urls import path

from scorekeeper.views.home import home as todo

routes = [path("paper/", todo, name="paper")]
