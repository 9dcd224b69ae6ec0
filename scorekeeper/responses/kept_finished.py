"""Telling the keeper that his correction has not reopened the game."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from referee.entries import End
from scorekeeper.storage.sheets import ScoredGame


def tell_if_kept_finished(request: HttpRequest, before: ScoredGame, after: ScoredGame) -> None:
    if not before.table.finished or not after.rows or before.index(after.last_uid) is not None:
        return
    if isinstance(after.sheet.lines[-1].entry, End):
        messages.info(request, _("The game stays finished. To play on, tap Reopen under the sheet."))
