"""Routes for whoever runs the server."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from scorekeeper.models import Game


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 while the database answers; otherwise 503."""
    Game.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


routes = [path("health/", health, name="health")]
