"""A character in the fragment of a link: `#k=<version>.<body>.<checksum>`."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import fields, is_dataclass

from rules.errors import InputError
from rules.records.codec import DamagedError, Json, reading_saved_data
from rules.records.copying import replace
from rules.table.files import game_title
from rules.table.person import Fighter
from rules.table.stored import UID
from rules.table.table import Table
from rules.table.upgrade import upgraded_character
from rules.wording import Argument, Message

# Of the link's frame, and of the character in it.
VERSION = 1
CHARACTER_VERSION = 2
LONGEST_LINK = 50_000
LONGEST_UNPACKED = 200_000
# A longer link makes a code whose modules are too small on a phone's screen.
LONGEST_CODE = 1700

# A chat program's redirect writes the # and the = in percent form, once or more.
_START = re.compile(r"(?:#|%(?:25)*23)k(?:=|%(?:25)*3[Dd])(\d{1,6})\.")
# What mail and chat programs put into a long link: line breaks, quote marks, escapes.
_INSERTED = re.compile(r"%(?:25)*[0-9A-Fa-f]{2}|[^A-Za-z0-9_.-]")
_BODY = re.compile(r"([\w-]+)\.([0-9a-f]{8})")
_RAW_DEFLATE = -zlib.MAX_WBITS


def to_fragment(fighter: Fighter, table: Table) -> str:
    record = {
        "version": CHARACTER_VERSION,
        "game": table.name,
        "uid": fighter.character,
        "sheet": _without_defaults(fighter.sheet),
        "condition": _without_defaults(fighter.condition),
    }
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    packed = zlib.compress(text.encode(errors="replace"), zlib.Z_BEST_COMPRESSION, _RAW_DEFLATE)
    body = urlsafe_b64encode(packed).decode().rstrip("=")
    return f"#k={VERSION}.{body}.{_checksum(body)}"


def from_link(text: str, table: Table) -> Fighter:
    """The character of the first link in a text. Raises `InputError`."""
    with reading_saved_data(refusal("damaged")):
        record = json.loads(_unpacked(_body(text)))
        if record["game"] != table.name:
            raise refusal("other_game", game=game_title(record["game"] + "", table.wording))
        if record["version"] > CHARACTER_VERSION:
            raise refusal("newer")
        if record["version"] == 1:
            return upgraded_character(record, table)
        if record["version"] != CHARACTER_VERSION or not UID.fullmatch(record["uid"]):
            raise DamagedError
        fighter = table.instance(table.codec.sheet(record["sheet"]))
        condition = table.codec.condition(record["condition"])
    return replace(fighter, character=record["uid"], condition=condition)


def refusal(reason: str, **arguments: Argument) -> InputError:
    return InputError("link", Message(f"passing.link.{reason}", **arguments))


def _body(text: str) -> str:
    if len(text) > LONGEST_LINK:
        raise refusal("too_large")
    start = _START.search(re.sub(r"[\s\\>]", "", text))
    if start is None:
        raise refusal("foreign")
    if int(start[1]) > VERSION:
        raise refusal("newer")
    rest = _BODY.match(_INSERTED.sub("", start.string[start.end() :]))
    if rest is None or (int(start[1]), rest[2]) != (VERSION, _checksum(rest[1])):
        raise refusal("damaged")
    return rest[1]


def _unpacked(body: str) -> bytes:
    unpacker = zlib.decompressobj(_RAW_DEFLATE)
    try:
        unpacked = unpacker.decompress(urlsafe_b64decode(body + "=="), LONGEST_UNPACKED + 1)
    except zlib.error as error:
        raise DamagedError from error
    if len(unpacked) > LONGEST_UNPACKED:
        raise refusal("too_large")
    return unpacked


def _checksum(body: str) -> str:
    """It also ends the link on a letter or a digit, which no chat program takes for punctuation."""
    return f"{zlib.crc32(body.encode()):08x}"


def _without_defaults(value: Json) -> Json:
    if isinstance(value, tuple):
        return [*map(_without_defaults, value)]
    if not is_dataclass(value):
        return value
    return {
        field.name: _without_defaults(getattr(value, field.name))
        for field in fields(value)
        if getattr(value, field.name) not in (field.default, {})
    }
