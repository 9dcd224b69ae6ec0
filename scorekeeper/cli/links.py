"""`scorekeeper links`: whoever runs the server can always find a game, a company or a tournament again."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from django.utils.translation import gettext as _

from scorekeeper.cli import last_address
from scorekeeper.cli.batch import Answer, show
from scorekeeper.cli.database import prepare_database
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies, moves
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game
from scorekeeper.storage import games
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import tournaments
from scorekeeper.wording import fill

Stored = Game | Company | Tournament


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one line of JSON for each game and group"))
    parser.add_argument(
        "--phones", action="store_true", help=_("print only a link that brings phones their games back")
    )


def run(arguments: Namespace) -> int:
    prepare_database()
    base = last_address.present()
    if arguments.phones:
        address = base + moves.offer(moves.OWNER).url
        words = _("Open this on your own screen within 24 hours. It has a QR code for each phone: {address}")
        show(arguments, Answer({"phones": address}, fill(words, address=address)))
        return 0
    for number, (stored, about) in enumerate(_everything()):
        data, text = links_of(stored, base)
        whole = {"keep_url": base + stored.keep_url, "watch_url": base + stored.watch_url}
        show(arguments, Answer(data | whole | about | {"deleted": bool(stored.deleted_at)}, text), first=not number)
    return 0


def _everything() -> Iterator[tuple[Stored, dict[str, object]]]:
    for game in games.oldest_first().iterator():
        yield game, {"game": game.kind, "title": game.title, "players": game.playing}
    for company in companies.oldest_first():
        yield company, {"company": company.name}
    for tournament in tournaments.oldest_first():
        yield tournament, {"tournament": str(tournament)}


def links_of(stored: Stored, base: str) -> Answer:
    if isinstance(stored, Game):
        heading, keep = [f"{stored.played_on:%Y-%m-%d}", str(KINDS[stored.kind].label)], _("Keep score: {address}")
    elif isinstance(stored, Tournament):
        heading = [f"{stored.played_on:%Y-%m-%d}", _("Match") if stored.is_match else _("Tournament")]
        keep = _("Keep: {address}")
    else:
        heading, keep = [_("Group")], _("Keep: {address}")
    lines = [
        " · ".join([*heading, str(stored), *([_("deleted")] if stored.deleted_at else [])]),
        fill(keep, address=base + stored.keep_url),
        fill(_("Watch: {address}"), address=base + stored.watch_url),
    ]
    return Answer({"keep": stored.keep_url, "watch": stored.watch_url}, "\n".join(lines))
