"""The words for a secret, and the marks that keep a file off the site."""

import re
import unicodedata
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
