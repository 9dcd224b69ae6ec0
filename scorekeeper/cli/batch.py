"""What the commands that read a file have in common: one answer for each input, and never a traceback."""

import json
import os
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from referee.games import GAMES
from referee.reasons import Refusal
from scorekeeper.imports.parser import read_inputs
from scorekeeper.spreadsheets.faults import Unusable
from scorekeeper.spreadsheets.grids import is_a_sheet
from scorekeeper.wording import fill, refusal_message


class Answer(NamedTuple):
    data: dict[str, Any]  # printed with --json
    text: str


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("JSON or JSON Lines; - for standard input"))
    parser.add_argument("--json", action="store_true", help=_("print one line of JSON for each input"))


def read_file(arguments: Namespace) -> list[object] | None:
    """The file's inputs, with a `Refusal` in place of each unreadable one; None once its own fault is reported."""
    raw = read_bytes(arguments)
    if raw and "game" in arguments and is_a_sheet(raw):
        return [Refusal(Unusable.NEEDS_A_GAME(games=list(GAMES)))]
    return None if raw is None else list(read_inputs(raw))


def read_bytes(arguments: Namespace, most: int = -1) -> bytes | None:
    """None once its fault is reported."""
    try:
        if arguments.file == "-":
            return sys.stdin.buffer.read(most) if sys.stdin else b""  # None once the shell has closed it
        with Path(arguments.file).open("rb") as file:
            return file.read(most)
    except OSError as error:
        report(arguments, fill(_("Cannot read {file}: {cause}"), file=arguments.file, cause=error.strerror))
        return None


def write_whole(path: Path, content: bytes) -> None:
    """A failure leaves whatever was there before."""
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _json(data: object) -> str:
    """PowerShell before 7.4 garbles anything but ASCII on its way into a file or a pipe."""
    return json.dumps(data, ensure_ascii=sys.platform == "win32")


def report(arguments: Namespace, message: str, number: int | None = None) -> None:
    if arguments.json:
        print(_json({"error": message}))
    else:
        print(
            fill(_("Input {number}: {message}"), number=number, message=message) if number else message, file=sys.stderr
        )


def show(arguments: Namespace, answer: Answer, first: bool = True) -> None:
    print(_json(answer.data) if arguments.json else answer.text if first else f"\n{answer.text}")


def answer_each(arguments: Namespace, answer: Callable[[object], Answer]) -> int:
    """Print `answer(input)` for every input, or its `Refusal`. Returns the exit status."""
    inputs = read_file(arguments)
    if inputs is None:
        return 1
    status = 0
    for number, data in enumerate(inputs, 1):
        try:
            if isinstance(data, Refusal):
                raise data
            show(arguments, answer(data), first=number == 1)
        except Refusal as refusal:
            report(arguments, refusal_message(refusal), number if len(inputs) > 1 else None)
            status = 1
    return status
