"""Turning a printout into a PDF with WeasyPrint, which is imported on first use: that is slow, and it needs Pango."""

import io
import mimetypes
import shutil
import sys
import threading
from contextlib import redirect_stdout
from datetime import date
from functools import cache, lru_cache
from types import ModuleType
from typing import Any
from urllib.parse import unquote, urlsplit

from django.utils.translation import gettext as _

from scorekeeper.exports.printouts import Printout
from scorekeeper.hosting import pango
from scorekeeper.hosting.paths import PACKAGE
from scorekeeper.wording import fill
from scorekeeper.wording.direction import has_right_to_left, without_marks

STATIC = PACKAGE / "static"
# Never requested: addresses under it are read from the package's own folder.
STATIC_BASE = "https://static.invalid/"
_SVG_TEXT = "{http://www.w3.org/2000/svg}text"

_INSTALL = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "zypper": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
    "apk": "sudo apk add pango harfbuzz-subset",
}
_INSTALL_ELSEWHERE = {"darwin": "brew install pango", "win32": "pacman -S mingw-w64-ucrt-x86_64-pango (MSYS2)"}

# Pango's font map is not for sharing between threads.
_press = threading.Lock()


class NoPango(Exception):
    """Its text is for whoever runs the app."""

    def __init__(self) -> None:
        message = _("Making a PDF needs the Pango library. Install it with: {command}")
        super().__init__(fill(message, command=install_command()))


class NoFont(Exception):
    """The PDF would have empty boxes for some letters. Its text is for whoever runs the app."""

    def __init__(self, letters: list[str]) -> None:
        message = _("No font on this machine has these letters: {letters}. Install one that does, such as Noto.")
        super().__init__(fill(message, letters=letters[:10]))


def install_command() -> str:
    manager = next(filter(shutil.which, _INSTALL), "apt-get")
    return _INSTALL_ELSEWHERE.get(sys.platform, _INSTALL[manager])


def make_pdf(printout: Printout) -> bytes:
    """Of any length. Raises `NoPango` or `NoFont`."""
    return from_html(printout.html())


def from_html(html: str) -> bytes:
    with _press:
        document = lay_out(html)
        content = bytes(document.write_pdf())
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    # A missing emoji in a note is not worth the PDF.
    if letters := sorted(filter(str.isalpha, missing)):
        raise NoFont(letters)
    return content


def lay_out(html: str) -> Any:
    """WeasyPrint's pages of boxes, for one thread at a time."""
    weasyprint = _weasyprint()
    if weasyprint is None:
        raise NoPango
    fetcher, fonts, style = _tools(weasyprint, date.today())
    page = weasyprint.HTML(string=html, base_url=STATIC_BASE, url_fetcher=fetcher)
    for drawn in page.etree_element.iter(_SVG_TEXT):
        drawn.text = in_drawing_order(drawn.text or "")
    return page.render(font_config=fonts, stylesheets=[style])


def in_drawing_order(text: str) -> str:
    """WeasyPrint draws an SVG's text letter by letter from the left, which would spell Hebrew and Arabic backwards."""
    if not has_right_to_left(text):
        return text
    # Neither is on a phone.
    import arabic_reshaper
    import bidi

    return without_marks(str(bidi.get_display(arabic_reshaper.reshape(text), base_dir="L")))


def static_file(address: str) -> bytes:
    """The only thing that a printout can load. WeasyPrint takes a `ValueError` as a refusal and goes on."""
    path = (STATIC / unquote(urlsplit(address).path).lstrip("/")).resolve()
    if not (address.startswith(STATIC_BASE) and path.is_relative_to(STATIC.resolve()) and path.is_file()):
        raise ValueError(f"Not one of the app's static files: {address}")
    return path.read_bytes()


@cache
def _weasyprint() -> ModuleType | None:
    pango.add_macos_folders()
    try:
        # Without Pango it prints advice of its own, which would spoil a command's JSON.
        with redirect_stdout(io.StringIO()):
            import weasyprint
    except (OSError, ImportError):  # no Pango; on a phone, no WeasyPrint
        return None
    module: ModuleType = weasyprint
    return module


@lru_cache(maxsize=1)
def _tools(weasyprint: Any, _day: date) -> tuple[Any, Any, Any]:
    """The fetcher, the fonts and the parsed style sheet.

    Kept for a day only: the fonts are unpacked into the temporary folder, which systems clear of old files.
    """

    def fetch(url: str, headers: object = None) -> Any:
        kind = "text/css" if url.endswith(".css") else mimetypes.guess_type(url)[0] or "application/octet-stream"
        return weasyprint.urls.URLFetcherResponse(url, static_file(url), {"Content-Type": kind})

    fetcher = weasyprint.URLFetcher(allowed_protocols=())
    fetcher.fetch = fetch
    fonts = weasyprint.text.fonts.FontConfiguration()
    style = weasyprint.CSS(url=f"{STATIC_BASE}scorekeeper/css/print.css", url_fetcher=fetcher, font_config=fonts)
    return fetcher, fonts, style
