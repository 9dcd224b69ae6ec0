"""Handing a file to the browser."""

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from referee.record import Record


def attachment(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def file_stem(title: str, untitled: str, *details: object) -> str:
    """With nothing that a file system could misread."""
    name = slugify(title, allow_unicode=True)[:50] or untitled
    others = (slugify(str(detail).replace("/", "-"), allow_unicode=True) for detail in details)
    return "-".join(filter(None, [name, *others]))


def file_name(record: Record, extension: str) -> str:
    start = record.started_at
    day = timezone.localdate(start) if start is None or timezone.is_aware(start) else start.date()
    return f"{file_stem(record.title, record.game, record.day or day)}.{extension}"
