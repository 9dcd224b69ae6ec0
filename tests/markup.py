"""A page's HTML as the tests read it: the same wherever the formatter has broken the template's lines."""

import re

_BLOCK = r"(?:button|caption|d[dlt]|details|div|form|h\d|legend|li|nav|p|section|summary|t[dhr]|title|[ou]l)\b"
_TAG = re.compile(r"<[a-z][^<>]*>")
_AT_AN_EDGE = re.compile(rf"(</?{_BLOCK}[^<>]*>)\s+|\s+(?=</{_BLOCK}|<(?!button){_BLOCK})")


def _on_one_line(tag):
    """The values of its attributes stay as they are."""
    return re.sub(r'("[^"]*")|\s+', lambda found: found[1] or " ", tag[0]).removesuffix(">").rstrip() + ">"


def unwrapped(html):
    html = _TAG.sub(_on_one_line, html)
    return re.sub(r"\s*\n +", " ", _AT_AN_EDGE.sub(lambda found: found[1] or "", html))


def text_of(response):
    text = response.content.decode(response.charset)
    return unwrapped(text) if response.get("Content-Type", "").startswith("text/html") else text
