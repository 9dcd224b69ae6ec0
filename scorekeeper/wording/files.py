"""Words for files that cannot be read."""

from django.utils.translation import gettext_lazy as _

from scorekeeper.files import Unreadable

REASONS = {
    Unreadable.EMPTY: _("The input is empty."),
    Unreadable.ENCODING: _("Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8."),
    Unreadable.NOT_JSON: _("This is not valid JSON: see line {line}, column {column}, at {near:quoted}."),
    Unreadable.CUT_OFF: _("The JSON breaks off in line {line}, at {near:quoted}. The file may be incomplete."),
    Unreadable.WRONG_QUOTES: _("JSON needs straight double quotes: see line {line}, column {column}."),
    Unreadable.TOO_DEEP: _("The brackets that open in line {line} are nested far deeper than in any record."),
    Unreadable.HUGE_NUMBER: _("A number in line {line} is far too long or too large."),
    Unreadable.NOT_A_RECORD: _("This is a {kind} file. Only JSON, saved as plain text, can be read."),
}
