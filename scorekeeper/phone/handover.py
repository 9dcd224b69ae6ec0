"""A game inside a link. It lies after the #, which a browser sends to no host."""

import base64
import re
import zlib
from dataclasses import replace
from pathlib import Path

import segno
from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from referee.record import replay
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.exports.records import compact
from scorekeeper.models import Game
from scorekeeper.storage import copies

# Links that were sent must keep opening: this mark means a record as JSON, in zlib, in base64url or in digits.
MARK = "#game="
# zlib's preset dictionary, which halves an evening. Links name it by its checksum, so never edit it; add another.
_WORDS = Path(__file__).with_name("handover-words.txt")
LONGEST_LINK = 4_000  # characters; Telegram cuts a message at 4,096
LONGEST_PASTED = 64_000  # earlier releases made links of up to 16,000
# A denser code, at under 3 px to a square on a phone's screen, is more than a camera can be trusted to read.
LONGEST_IN_A_CODE = 2_000  # characters; version 28
LARGEST_GAME = 1024 * 1024  # bytes, as for a file
_CARRIED = re.compile(rf"{MARK}([\w-]+)", re.ASCII)


def link(home: str, game: Game) -> str:
    """Empty if the game is too long for one."""
    packer = zlib.compressobj(9, zdict=_WORDS.read_bytes())
    record, history = compact(_short(game).data()).encode().rsplit(b',"history":', 1)
    # The marks are random letters, and would spoil the codes of the record's own if they shared a block with it.
    packed = packer.compress(record) + packer.flush(zlib.Z_BLOCK) + packer.compress(b',"history":' + history)
    address = home + MARK + base64.urlsafe_b64encode(packed + packer.flush()).decode().rstrip("=")
    return address if len(address) <= LONGEST_LINK else ""


def _short(game: Game) -> GameCopy:
    """Without its history of changes or the dealers that follow from the rotation, and with times to the minute."""
    copy = copies.copy_of(game, with_changes=False)
    sheet, entries = replay(copy.record), []
    for index, line in enumerate(sheet.lines):
        in_turn = line.entry.is_deal and line.dealer == sheet.before(index).dealer
        entries.append(line.entry.model_copy(update={"dealer": None}) if in_turn else line.entry)
    slots = [
        slot._replace(written_at=slot.written_at and slot.written_at.replace(second=30, microsecond=0))
        for slot in copy.slots
    ]
    return replace(copy, record=replace(copy.record, entries=entries), slots=slots)


def in_digits(address: str) -> str:
    """The same link for a QR code, which holds a third more as digits than as letters."""
    home, _mark, letters = address.partition(MARK)
    return f"{home}{MARK}{int.from_bytes(base64.urlsafe_b64decode(letters + '=='))}"


def qr_code(address: str) -> SafeString | None:
    if len(address) > LONGEST_IN_A_CODE:
        return None
    home, mark, digits = in_digits(address).partition(MARK)
    # Trying all eight masks would take a phone seconds, and compressed data is as good as random under any.
    code = segno.make_qr([home + mark, digits], error="l", mask=0)  # type: ignore[arg-type]
    return mark_safe(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass="qr dense"))


def carried_by(text: str) -> bytes:
    """The record in a pasted link, whatever is written round it. Raises a `ValidationError`."""
    found = _CARRIED.search(text[:LONGEST_PASTED])
    if not found:
        raise ValidationError(_("That is not a link with a game in it. Such a link has “#game=” in the middle."))
    unpacker = zlib.decompressobj(zdict=_WORDS.read_bytes())
    try:
        record = unpacker.decompress(_packed(found[1]), LARGEST_GAME)
    except (ValueError, zlib.error):
        record = b""
    if not unpacker.eof:
        raise ValidationError(_("The link is cut short or damaged. Ask for it again, or for the game as a file."))
    return record


def _packed(carried: str) -> bytes:
    """zlib begins with a byte that is not zero, and in base64 with a letter."""
    if not carried.isdigit():
        return base64.urlsafe_b64decode(carried + "==")
    number = int(carried)
    return number.to_bytes((number.bit_length() + 7) // 8)
