"""Routes for monitors, crawlers and the phone's home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from scorekeeper.links import prefixes
from scorekeeper.responses.installing import web_manifest
from scorekeeper.storage.health import check as check_database

# A search engine lists the bare address of a page that it may not fetch, and a game's address is its key. So these
# may fetch, and find "noindex"; every other robot stays out.
ROBOTS = """\
User-agent: Googlebot
User-agent: Bingbot
User-agent: Yandex
User-agent: Applebot
Allow: /

User-agent: *
""" + "".join(f"Disallow: /{prefix}/\n" for prefix in prefixes.SECRET)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 while the database can be read and written; otherwise 503."""
    check_database()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(web_manifest(reverse("home"), static), content_type="application/manifest+json")
