"""`scorekeeper serve`"""

import _thread
import ctypes.util
import io
import signal
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from importlib import import_module

import segno
from django.conf import settings
from django.db import connection
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from scorekeeper.cli import last_address
from scorekeeper.cli.backing_up import backed_up
from scorekeeper.cli.database import prepare_database
from scorekeeper.exports.pdf import NoPango
from scorekeeper.hosting import addresses, pango, paths, static_files, tuning, webserver
from scorekeeper.jobs import pool
from scorekeeper.phone import release
from scorekeeper.wording import fill

LOOK_EVERY = 15  # seconds


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default=addresses.EVERYWHERE, help=_("the address to listen on; by default all of them")
    )
    parser.add_argument(
        "--port", type=int, default=last_address.USUAL_PORT, help=_("the port to listen on; by default 8000")
    )


def run(arguments: Namespace) -> int:
    with paths.serving(settings.DATA_FOLDER):
        return _serve(arguments)


def _serve(arguments: Namespace) -> int:
    prepare_database()
    connection.close()
    static_files.collect()
    if settings.APP_FOLDER and not release.offered():
        message = _("The app is not offered to phones: {folder} holds no build of this version. Run: {command}")
        command = f"scorekeeper build-app {settings.APP_FOLDER}"
        print(fill(message, folder=str(settings.APP_FOLDER), command=command), file=sys.stderr)
    reverse("home")  # loads every view now, and not while the first phones wait
    try:
        if not 0 <= arguments.port < 2**16:
            raise ValueError(_("a port is a number from 0 to 65535"))
        server = webserver.listen(arguments.host, arguments.port)
    except (OSError, ValueError) as error:
        message = _("Cannot listen on {host}, port {port}: {cause}. Choose another with --host or --port.")
        print(fill(message, host=arguments.host, port=str(arguments.port), cause=error), file=sys.stderr)
        return 1
    settings.LISTENS_ON = arguments.host
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(0))
    port = int(getattr(server, "effective_port", arguments.port))
    _announce(arguments.host, port, last_address.notice_change(arguments.host, port))
    if arguments.host == addresses.EVERYWHERE and not settings.PUBLIC_URL:
        threading.Thread(target=_follow_address, args=[port, arguments.language], daemon=True).start()
    threading.Thread(target=check_pango, args=[str(NoPango())], daemon=True).start()
    tuning.for_serving()
    with pool.running(settings.DATA_FOLDER / "jobs"), backed_up(stop=lambda: _thread.interrupt_main(signal.SIGTERM)):
        server.run()
    return 0


def _follow_address(port: int, language: str) -> None:
    """A router that restarts may hand out a new address while the server runs."""
    translation.activate(language)
    while True:
        time.sleep(LOOK_EVERY)
        if news := last_address.notice_change(addresses.EVERYWHERE, port):
            _announce(addresses.EVERYWHERE, port, news)


def _announce(host: str, port: int, news: list[str]) -> None:
    urls = [f"{address}/" for address in last_address.served_at(host, port)]
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(code, compact=True)
    for row in code.getvalue().splitlines():
        # The blocks are the light squares. On a light terminal they would come out dark, which some cameras refuse.
        print(f"\033[97;40m{row}\033[0m" if sys.stdout.isatty() and sys.platform != "win32" else row)
    print(fill(_("Scorekeeper is at {address}"), address=urls[0]))
    if urls[1:]:
        print(fill(_("If a phone cannot open that, try {addresses}"), addresses=urls[1:]))
    print(fill(_("Its data folder is {folder}. Ctrl+C stops it."), folder=settings.DATA_FOLDER))
    if news:
        print("", *news, sep="\n")
    sys.stdout.flush()


def check_pango(advice: str) -> None:
    """Only WeasyPrint knows every place to look, but its import takes a second, so it is asked only in doubt."""
    pango.add_macos_folders()
    if ctypes.util.find_library("pangoft2-1.0"):
        return
    try:
        import_module("weasyprint")
    except OSError:
        print(advice, file=sys.stderr, flush=True)
