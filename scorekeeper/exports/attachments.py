"""Handing a file to the browser."""

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from referee.record import Record


def attachment(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def file_name(record: Record, extension: str) -> str:
    """The title, with nothing that a file system could misread, and the day."""
    title, start = slugify(record.title, allow_unicode=True)[:50] or record.game, record.started_at
    day = timezone.localdate(start) if start is None or timezone.is_aware(start) else start.date()
    return f"{title}-{record.day or day}.{extension}"
