"""What the result page offers to take away."""

from django import template

from scorekeeper.access import Link
from scorekeeper.exports.attachments import file_name
from scorekeeper.exports.picture import draw_picture
from scorekeeper.exports.spreadsheet import usual_separator
from scorekeeper.exports.text import result_lines

register = template.Library()
register.simple_tag(usual_separator)


@register.filter
def result_text(link: Link) -> str:
    return "\n".join(result_lines(link.game.title, link.scored.table, link.game.played_on))


@register.filter
def result_picture(link: Link) -> str:
    return draw_picture(link.scored.sheet, link.game.title, link.game.played_on)


@register.filter
def picture_name(link: Link) -> str:
    return file_name(link.scored.record, "png")
