"""What has to be shown without Python, in every language."""

import json
from collections.abc import Mapping

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from scorekeeper.phone.builder import parts
from scorekeeper.responses.installing import web_manifest

Addresses = Mapping[str, str]  # a static file's name, and its address below the app's


def _causes() -> dict[str, str]:
    """By the names that worker/trouble.js gives them."""
    return {
        "insecure": _("The app needs an https address, and this one is plain http."),
        "browser": _("This browser is too old for the app, or is in a private window. Update it or use another."),
        "wasm": _("This browser has WebAssembly turned off. On an iPhone, take this site out of Lockdown Mode."),
        "network": _("A part of the app is not on this phone yet. Connect to the network and try again."),
        "full": _("The phone’s storage is full, so nothing can be saved. Free some space and try again."),
        "memory": _("The phone is short of memory. Close other apps and try again."),
        "damaged": _("The games stored on this phone are damaged. Nothing has been written over."),
        "storage": _("The browser refuses to store anything just now. Close the app, open it and try again."),
        "other": _("Something inside the app failed. Your stored games have not been changed."),
    }


def worker_words(addresses: Addresses) -> dict[str, dict[str, object]]:
    """They go into the worker's own script, to be there even when its cache is not."""
    words: dict[str, dict[str, object]] = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            page = render_to_string("phone/trouble.html", {"downloads": addresses["phone/downloads.js"]})
            words[code] = {"causes": _causes(), "page": page, "starting": render_to_string("phone/starting.html")}
    return words


def start_page(addresses: Addresses, roles: Mapping[str, str]) -> str:
    causes = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            causes[code] = _causes()
    context = {
        "causes": causes,
        "script": roles["start"],
        "icon": addresses["scorekeeper/icon.svg"],
        "touch_icon": addresses["scorekeeper/icons/full.png"],
        "downloads": addresses["phone/downloads.js"],
        "browser": addresses["phone/browser.js"],
        "way_out": addresses["phone/messenger.js"],
    }
    return render_to_string("phone/start.html", context)


def not_found_page() -> str:
    """It does not know how far below the app it is shown, so it can name no file, and holds its own script."""
    script = (parts.HERE.parent / "installer" / "not-found.js").read_text("utf-8")
    with translation.override(settings.LANGUAGE_CODE):
        return render_to_string("phone/not_found.html", {"script": script, "languages": settings.LANGUAGES})


def manifest(addresses: Addresses) -> str:
    with translation.override(settings.LANGUAGE_CODE):
        return json.dumps(web_manifest("./", addresses.__getitem__))
