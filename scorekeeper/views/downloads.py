from django.urls import path

from scorekeeper.views.home import home as todo

game_routes = [path("record.json", todo, name="record-json"), path("record.csv", todo, name="record-csv")]
routes = [path("data/", todo, name="data")]
