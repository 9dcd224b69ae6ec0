"""`{% load bleaktrick %}`"""

from django import template

from scorekeeper.games.bleaktrick.wording import deck_words

register = template.Library()
register.filter(deck_words)
