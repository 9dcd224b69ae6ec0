"""Taking a copy from one browser to another, by each route."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.copies.importer import Importer
from scorekeeper.copies.reader import Reader
from scorekeeper.jobs.job import run_to_end
from scorekeeper.phone import handover
from scorekeeper.storage import games


def upload(client, content, **fields):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/data/", {"file": SimpleUploadedFile("game.json", raw), **fields}, follow=True)


def by_file(client, game):
    return upload(client, client.get(f"{game.watch_url}record.json").content)


def by_link(client, game):
    link = handover.link("https://example.org/", games.as_it_stands(game))
    return client.post("/data/", {"held": client.post("/receive/", {"link": link}).context["held"]}, follow=True)


def questions(page):
    """Those that a page asks; none for any other page."""
    doubts = page.context["doubts"] if "data/questions.html" in [one.name for one in page.templates] else []
    return [question for doubt in doubts for question in doubt.questions]


def answer(client, page, *choices):
    given = page.context["answers"] | {one.key: choice for one, choice in zip(questions(page), choices, strict=True)}
    fields = {f"answer-{key}": choice for key, choice in given.items()}
    return client.post("/data/", {"held": page.context["held"], **fields}, follow=True)


def as_two_games(client, page):
    [doubt] = page.context["doubts"]
    return client.post("/data/", {"held": page.context["held"], f"answer-{doubt.as_two_games}": "both"}, follow=True)


def store_company(data):
    """As the command does, so that no browser knows it yet."""
    return run_to_end(Importer().bring(Reader(always_new=True).read(data))).company
