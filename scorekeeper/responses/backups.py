"""A backup as a download, or the list of its parts."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scorekeeper.exports.attachments import attachment

JSON = "application/json; charset=utf-8"


def backup_response(stem: str, request: HttpRequest, parts: Sequence[bytes]) -> HttpResponse:
    """`?part=` counts from 1."""
    if not parts:
        return redirect("data")
    for number, content in enumerate(parts, 1):
        if request.GET.get("part") == str(number):
            return attachment(content, JSON, f"{stem}-part-{number}.json")
    if len(parts) == 1:
        return attachment(parts[0], JSON, f"{stem}.json")
    return render(request, "data/parts.html", {"numbers": range(1, len(parts) + 1)})
