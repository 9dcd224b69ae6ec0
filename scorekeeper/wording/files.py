"""Words for files that cannot be read."""

from django.utils.translation import gettext_lazy as _

from scorekeeper.files import Unreadable

REASONS = {
    Unreadable.EMPTY: _("The input is empty."),
    Unreadable.ENCODING: _("Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8."),
    Unreadable.NOT_JSON: _("This is not valid JSON: see line {line}, column {column}, at {near:quoted}."),
    Unreadable.TOO_DEEP: _("The brackets are nested far deeper than in any record."),
    Unreadable.HUGE_NUMBER: _("The number {value:quoted} is far too long or too large."),
}
