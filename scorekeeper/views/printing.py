from django.urls import path

from scorekeeper.views.home import home as todo

game_routes = [path("record.pdf", todo, name="record-pdf"), path("print/", todo, name="print")]
routes = [path("blank/", todo, name="blank")]
