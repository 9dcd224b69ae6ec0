"""Rates for the things that cost the server most."""

import ipaddress
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from scorekeeper.models import Usage


class TooOften(Exception):
    """Its text is for the user. Left uncaught, it becomes a 429 page."""

    def __init__(self, what: str, minutes: int, at_once: bool = False) -> None:
        messages = {
            "games": _("This address has started {most} games in an hour, which is the limit."),
            "uploads": _("This address has sent {most} files in an hour, which is the limit."),
            "pdfs": _("This address has made {most} PDFs in an hour, which is the limit."),
        }
        wait = _("Try again in {minutes} min.").format(minutes=minutes)
        cause = (
            _("This file has more games than this address may still add in this hour.") if at_once else messages[what]
        )
        super().__init__(f"{cause.format(most=_limit(what))} {wait}")
        self.what, self.minutes, self.at_once = what, minutes, at_once

    def __reduce__(self) -> tuple[object, ...]:
        """It may come back from a job's process."""
        return TooOften, (self.what, self.minutes, self.at_once)


def _limit(what: str) -> int:
    """Reading a file is work even if it is refused, so files are counted apart from games, to the same limit."""
    return settings.RATE_LIMITS["games" if what == "uploads" else what]


def spend(request: HttpRequest, what: str, uses: int = 1) -> None:
    spend_for(address_of(request), what, uses)


def spend_for(address: str, what: str, uses: int = 1) -> None:
    """Count all these uses of `what`, or none and raise `TooOften`. More than an hour allows take the whole hour."""
    uses = max(1, min(uses, _limit(what)))
    now = timezone.now()
    hour = now.replace(minute=0, second=0, microsecond=0)
    key = salted_hmac("usage", f"{what} {address} {hour}").hexdigest()
    allowed = True
    # A full disk must not keep anyone from printing his game.
    with suppress(DatabaseError), transaction.atomic():
        if Usage.objects.get_or_create(key=key, defaults={"hour": hour})[1]:
            Usage.objects.filter(hour__lt=hour).delete()
        allowed = bool(Usage.objects.filter(key=key, count__lte=_limit(what) - uses).update(count=F("count") + uses))
    if not allowed:
        raise TooOften(what, 60 - now.minute, at_once=uses > 1)


def address_of(request: HttpRequest) -> str:
    """An IPv6 household has a whole /64 to itself."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address
