"""Using the pages without a browser."""

import html
import re

from django.utils.html import strip_tags

from scorekeeper.storage import sheets
from scorekeeper.tickets import new_token


def stored(game):
    """The game as the database has it now."""
    game.refresh_from_db()
    return sheets.load(game)


def ticket(game, **fields):
    """The hidden fields of a form that was opened on the sheet as it stands."""
    return {"uid": new_token(), "stamp": new_token(), "after": stored(game).last_uid} | fields


def write(client, game, form="deal", **fields):
    return client.post(f"{game.keep_url}write/{form}/", ticket(game, **fields))


def edit(client, game, index, form="deal", **fields):
    row = stored(game).rows[index]
    return write(client, game, form, **{"uid": row.uid, "base": row.stamp, "after": ""} | fields)


def choose(client, question, label):
    """Press the button of a question that begins with `label`."""
    buttons = re.findall(r'<form method="post"[^>]*>(.*?)<button>(.*?)</button>', question.text, flags=re.DOTALL)
    [form] = [form for form, words in buttons if words.startswith(label)]
    fields = [(name, html.unescape(value)) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form)]
    answers = {name: [value for other, value in fields if other == name] for name, _value in fields}
    return client.post(question.request["PATH_INFO"], answers)


def words(response):
    """The text of a page, with single spaces."""
    shown = re.sub(r"<template.*?</template>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(re.sub(r"(<(?!/?(span|b)\b))", r" \1", shown))).split())
