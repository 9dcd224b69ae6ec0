"""Where the server was last reached, and what to do when that changes.

A browser knows its games by a cookie, and a cookie belongs to one host. So at a new address every home page is empty.
"""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from scorekeeper.hosting import addresses
from scorekeeper.wording import fill

USUAL_PORT = 8000


def _read() -> tuple[str, str]:
    """The address, and the --host that it was served on. Both are empty before the first start."""
    with suppress(OSError, ValueError):
        if found := re.fullmatch(r"(https?://\S+) (\S*)\n", (settings.DATA_FOLDER / "address").read_text("utf-8")):
            return found[1], found[2]
    return "", ""


def served_at(host: str, port: int) -> list[str]:
    """The addresses of a server that listens there, the likeliest first and without a final slash."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if host == addresses.EVERYWHERE:
        return [f"http://{name}:{port}" for name in addresses.lan_addresses() or ["127.0.0.1"]]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"]


def present() -> str:
    """Where the server is now, or would be if it were started as it was last time."""
    last, host = _read()
    if last and not host and not settings.PUBLIC_URL:  # it has a public address, which this shell was not told
        return last
    now = served_at(host or addresses.EVERYWHERE, urlsplit(last).port or USUAL_PORT)
    return last if last in now else now[0]


def notice_change(host: str, port: int) -> list[str]:
    """Note the address. If the one before it is gone, returns what to tell the owner."""
    (last, _last_host), now = _read(), served_at(host, port)
    # With the network down there is no new address yet, and the old one may well come back.
    if last in now or (host == addresses.EVERYWHERE and not settings.PUBLIC_URL and not addresses.lan_addresses()):
        return []
    with suppress(OSError):
        (settings.DATA_FOLDER / "address").write_text(f"{now[0]} {'' if settings.PUBLIC_URL else host}\n", "utf-8")
    if not last:
        return []
    changed = fill(_("The address has changed from {old} to {new}. No game is lost."), old=last, new=now[0])
    waiting = _("A phone that still shows waiting deals at the old one cannot send them. Enter those again.")
    if urlsplit(last).hostname == urlsplit(now[0]).hostname:
        return [changed, _("Phones only need to open the new one."), waiting]
    empty = _("Phones will show an empty home page there until you bring them back.")
    # The link opens everybody's games. This output goes to a log, or to the screen whose QR code the guests scan.
    return [changed, empty, _("To do that, run: scorekeeper links --phones"), waiting]
