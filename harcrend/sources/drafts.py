"""Whether front matter, or a folder's defaults for it, keeps a page from readers."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from harcrend.sources.secrecy import Hiding, Mark, Secrecy, letters, says_game_master_only, secrecy

YES = ("true", "yes", "on", "y", "1", "igen")
NO = ("false", "no", "off", "n", "0", "nem")
DRAFT = Mark(Hiding.SURELY, "being marked as a draft")
DATE = re.compile(r"\d{4}-\d\d-\d\d")

# Keys are compared by their letters alone.
_PUBLISHING = ("publish", "published", "public", "dgpublish", "publikus", "nyilvanos")
_SHOWING = ("share", "show", "visible", "players", "playervisible", "lathato")
_VISIBILITY = ("visibility", "access", "lathatosag", "hozzaferes")
_TAGS = ("tags", "tag", "cimkek", "cimke")
_AUDIENCE = (*_VISIBILITY, "audience", "for", "status", "level", "kozonseg", "allapot")
_NAMING = re.compile("title|nav|sidebarlabel|name|(grand)?parent|aliases|description|slug|id")
_HIDING_VALUES = {
    "headless": YES,
    "status": ("draft", "unpublished", "skip"),
    "permalink": ("false",),
    "render": ("false",),
    "buildrender": ("never", "link", "false"),
}


class Entry(NamedTuple):
    key: str  # In lower case. A nested one is "outer.inner".
    value: str
    line: int = 1


def own_mark(entries: Sequence[Entry]) -> Mark | None:
    own = [each for each in entries if not each.key.startswith("cascade.")]
    if any(map(marks_draft, own)):
        return DRAFT
    doubt = next(filter(_raises_doubt, own), None)
    return Mark(Hiding.PERHAPS, f"'{doubt.key}' in its front matter") if doubt else None


def default_mark(entries: Sequence[Entry], origin: str, is_plain: bool = True) -> Mark | None:
    """For keys that many pages are given. `is_plain` if it is clear which pages those are."""
    if mark := own_mark(entries):
        return Mark(Hiding.BY_DEFAULT if mark is DRAFT and is_plain else Hiding.PERHAPS, origin)
    return None


def cascade_mark(entries: Sequence[Entry], file: str) -> Mark | None:
    """Hugo gives the keys under `cascade` to a page and to those below it."""
    given = [Entry(key[8:], value) for key, value, _ in entries if key.startswith("cascade.")]
    has_target = any("target." in each.key for each in given)
    return default_mark(given, f"'cascade' in {file}", is_plain=not has_target)


def says_published(entries: Iterable[Entry], keys: Sequence[str] = _PUBLISHING) -> bool:
    """Templates put "draft: false" on every page, so that says nothing."""
    return any(letters(key) in keys and value.lower() in YES for key, value, _ in entries)


def marks_draft(entry: Entry) -> bool:
    key, value = letters(entry.key), entry.value.lower()
    if secrecy(key) is Secrecy.SECRET:
        return value in YES
    if key in _PUBLISHING:
        return value in NO or bool(secrecy(value))
    if key in _VISIBILITY:
        return secrecy(value) in (Secrecy.SECRET, Secrecy.GAME_MASTER)
    if key in ("publishdate", "expirydate") and (day := DATE.match(value)):
        return (day[0] > date.today().isoformat()) == (key == "publishdate")
    return value in _HIDING_VALUES.get(key, ())


def _raises_doubt(entry: Entry) -> bool:
    outer, _, inner = entry.key.rpartition(".")
    key, value = letters(inner), entry.value.lower()
    if value in ("", "null", "~") or _NAMING.fullmatch(key):
        return bool(says_game_master_only(value))
    if outer:  # As in "params.draft". But "door.secret" is about the door.
        return key != "secret" and marks_draft(Entry(key, value))
    if secrecy(key) is Secrecy.SECRET or key in ("password", "jelszo"):
        return value not in NO
    if secrecy(key):
        return value in YES
    if key in _PUBLISHING:
        is_date = key == "published" and any(map(str.isdigit, value))
        return value not in (*YES, "published") and not is_date
    if key in _SHOWING:
        return value in NO
    if key in _TAGS:  # They may be one text, as in "npc gm" or "#npc, #status/draft".
        return any(map(secrecy, [value, *re.split("[,#/ ]", value)]))
    return secrecy(value) >= (Secrecy.GAME_MASTER if key in _AUDIENCE else Secrecy.DOUBTFUL)
