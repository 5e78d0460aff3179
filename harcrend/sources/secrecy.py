"""The words for a secret, and the front matter that keeps a page from readers."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import NamedTuple


class Hiding(Enum):
    SURELY = auto()
    BY_DEFAULT = auto()  # Unless the page itself says that it is published.
    UNTIL_ITS_DATE = auto()
    PERHAPS = auto()  # Left out, and the author is asked.


class Mark(NamedTuple):
    hiding: Hiding
    reason: str  # Follows "because of".


class Secrecy(IntEnum):
    NONE = 0
    GAME_MASTER = 1  # "gm" may name a public chapter, but not an audience.
    DOUBTFUL = 2  # "hidden" may be a monster's state, and "GM notes" a book's advice.
    SECRET = 3


class Entry(NamedTuple):
    key: str  # In lower case. A nested one is "outer.inner".
    value: str
    line: int = 1


YES = ("true", "yes", "on", "y", "1", "igen")
NO = ("false", "no", "off", "n", "0", "nem")
DRAFT = Mark(Hiding.SURELY, "being marked as a draft")
DATE = re.compile(r"\d{4}-\d\d-\d\d")

_GAME_MASTER = r"[gdk]m|(?:game|dungeon)master|keeper|referee|(?:kaland|jatek)?mester|meselo"
# A name counts only if it has no other words, so "GM only" does and "secret doors" does not.
_NAME = re.compile(
    rf"""(?: (?P<secret> secrets? | private? | drafts? | unpublished | confidential
                | titok | titkos | titkok | titkai | bizalmas | (?:piszkozat|vazlat)(?:ok)?
                | (?:do)?(?:no[tn]?|nem) (?:public | publish | publikus | nyilvanos) )
          | (?P<doubtful> hidden | hide | unlisted | excluded? | spoilers? | rejtett | rejtve )
          | (?P<master> (?:{_GAME_MASTER})(?:s | i | nek)? )
          | (?P<only> only | csak )
          | (?P<notes> notes? | jegyzet(?:ek|ei)? )
          | for | the | is | my | eyes | info | content | stuff | section | below | a | resz )+""",
    re.VERBOSE,
)
_MENTION = re.compile(r"m(?:(?<=[gdk]m)|aster|es[té])|keeper|referee")  # A quick first look.
_BETWEEN_LABELS = re.compile(r"[()\[\]<>|:*\n]")
_LONGEST_NAME = 60

# Keys of front matter are compared by their letters alone.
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


@lru_cache(maxsize=4096)
def secrecy(name: str) -> Secrecy:
    """What a key, a folder, a callout or a marker says by its name."""
    words = _NAME.fullmatch(letters(name)) if len(name) <= _LONGEST_NAME else None
    if not words:
        return Secrecy.NONE
    if words["secret"] or (words["master"] and words["only"]):
        return Secrecy.SECRET
    if words["doubtful"] or (words["master"] and words["notes"]):
        return Secrecy.DOUBTFUL
    return Secrecy.GAME_MASTER if words["master"] else Secrecy.NONE


def labels_secret(name: str) -> bool:
    """As "Secret" and "GM notes" do. A trait or a column may well be called "Hide" or "Hidden"."""
    found = secrecy(name)
    return found is Secrecy.SECRET or (found is Secrecy.DOUBTFUL and bool(re.search("[ _-]", name)))


def says_game_master_only(text: str) -> str:
    """A label such as "GM only" in the text. One that says just "Secrets" may mean anything."""
    for label in _BETWEEN_LABELS.split(text) if _MENTION.search(text.lower()) else ():
        if secrecy(label) is Secrecy.SECRET and re.search(_GAME_MASTER, letters(label)):
            return label.strip()
    return ""


def letters(name: str) -> str:
    """Without capitals, accents, digits or punctuation."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold())))


def name_marks(path: str) -> Iterator[Mark]:
    *folders, file = path.split("/")
    stem = file.partition(".")[0]
    # The page "hidden.md" is about hiding.
    for name in folders if stem.lower() in ("hidden", "hide", "rejtett") else (*folders, stem):
        if name.lower() == "_drafts":
            yield Mark(Hiding.SURELY, "being in _drafts")
        elif secrecy(name) >= Secrecy.DOUBTFUL:
            yield Mark(Hiding.PERHAPS, f"the name '{name}'")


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
    under = [each for each in entries if each.key.startswith("cascade.")]
    given = [Entry(each.key.removeprefix("cascade."), each.value) for each in under]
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
