"""A game as JSON or CSV, and a backup of this browser's games, companies, tournaments and saved rules."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.access import Link, game_view
from scorekeeper.browsers import browser_id
from scorekeeper.company.backups import BACKUPS
from scorekeeper.copies import backups
from scorekeeper.exports import records, spreadsheet
from scorekeeper.exports.attachments import attachment, file_name
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job
from scorekeeper.responses.backups import JSON, backup_response
from scorekeeper.storage import copies


@require_safe
@game_view()
def record_json(request: HttpRequest, link: Link) -> HttpResponse:
    copy = copies.copy_of(link.game)
    return attachment(records.game_file(copy), JSON, file_name(copy.record, "json"))


@require_safe
@game_view()
def record_csv(request: HttpRequest, link: Link) -> HttpResponse:
    """`?separator=comma` or `semicolon`; by default the one that goes with the language."""
    separator = spreadsheet.separator_for(request.GET.get("separator"))
    content = spreadsheet.csv_file(link.scored.sheet, separator)
    return attachment(content, "text/csv; charset=utf-8", file_name(link.scored.record, "csv"))


@require_safe
def backup(request: HttpRequest) -> HttpResponse:
    work = partial(backups.of_browser, browser_id(request))
    finish = partial(backup_response, f"scorekeeper-backup-{timezone.localdate()}")
    return pages.respond(request, Job(BACKUPS, _("Making the backup"), work, finish))
