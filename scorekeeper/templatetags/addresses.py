"""A link for another phone with its QR code, and a choice among the server's addresses."""

from functools import lru_cache
from typing import Any

import segno
from django import template
from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from scorekeeper.hosting import addresses

register = template.Library()


@register.inclusion_tag("other_addresses.html", takes_context=True)
def other_addresses(context: template.Context) -> dict[str, Any]:
    return {"others": addresses.other_addresses(context["request"])}


@register.filter
@lru_cache(maxsize=16)  # a board is drawn again after every deal
def qr_code(address: str) -> SafeString:
    return mark_safe(segno.make(address, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


@register.simple_tag(takes_context=True)
def for_phones(context: template.Context, path: str) -> str:
    return addresses.address_for_phones(context["request"], path)


@register.inclusion_tag("address.html", takes_context=True)
def address(context: template.Context, path: str) -> dict[str, Any]:
    whole = addresses.address_for_phones(context["request"], path)
    unreachable = not settings.PUBLIC_URL and addresses.is_loopback(settings.LISTENS_ON)
    return {"address": whole, "code": qr_code(whole), "unreachable": unreachable}
