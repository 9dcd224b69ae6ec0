"""`scorekeeper export`"""

import json
from argparse import ArgumentParser, Namespace

from django.utils.translation import gettext as _

from scorekeeper import sheets
from scorekeeper.cli.database import prepare_database
from scorekeeper.models import Game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("accepted like elsewhere; the output is always JSON"))


def run(arguments: Namespace) -> int:
    prepare_database()
    for game in Game.objects.filter(deleted_at=None).order_by("pk"):
        print(json.dumps(sheets.load(game).record.data(), ensure_ascii=False))
    return 0
