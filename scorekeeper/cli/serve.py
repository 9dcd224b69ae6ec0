"""`scorekeeper serve`"""

import signal
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

import segno
import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.translation import gettext as _

from scorekeeper import network
from scorekeeper.cli.database import prepare_database
from scorekeeper.wording import fill

EVERYWHERE = "0.0.0.0"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=EVERYWHERE, help=_("the address to listen on; by default all of them"))
    parser.add_argument("--port", type=int, default=8000, help=_("the port to listen on; by default 8000"))


def run(arguments: Namespace) -> int:
    prepare_database()
    connection.close()
    call_command("collectstatic", interactive=False, verbosity=0)
    try:
        server = waitress.create_server(get_wsgi_application(), host=arguments.host, port=arguments.port, **_options())
    except (OSError, ValueError, OverflowError) as error:
        message = _("Cannot listen on {host}, port {port}: {cause}. Choose another with --host or --port.")
        print(fill(message, host=arguments.host, port=arguments.port, cause=error), file=sys.stderr)
        return 1
    _announce(arguments.host, getattr(server, "effective_port", arguments.port))
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(0))
    server.run()
    return 0


def _options() -> dict[str, Any]:
    return {"threads": 8, "connection_limit": 1000, "asyncore_use_poll": True, "ident": "Scorekeeper"}


def _announce(host: str, port: int) -> None:
    hosts = network.lan_addresses() or ["127.0.0.1"] if host == EVERYWHERE else [f"[{host}]" if ":" in host else host]
    addresses = [f"{settings.PUBLIC_URL}/"] if settings.PUBLIC_URL else [f"http://{name}:{port}/" for name in hosts]
    segno.make(addresses[0]).terminal(compact=True, border=2)
    print(fill(_("Scorekeeper is at {address}"), address=addresses[0]))
    if addresses[1:]:
        print(fill(_("If a phone cannot open that, try {addresses}"), addresses=addresses[1:]))
    print(fill(_("Its data folder is {folder}. Ctrl+C stops it."), folder=settings.DATA_FOLDER), flush=True)
