"""The one service worker's first script. It is no static file: a worker serves only the addresses below its own."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from scorekeeper.phone import offer, release


@require_safe
def script(request: HttpRequest) -> HttpResponseBase:
    """With Python it is part of the built app; without, every server has it."""
    if "no-python" not in request.GET:
        return offer.app_file(request, release.WORKER)
    service, policy = static("scorekeeper/js/worker/service.js"), settings.CONTENT_SECURITY_POLICY
    source = f"import {{ serve }} from {json.dumps(service)};\n\nserve({json.dumps(policy)});\n"
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")
