"""How pages and headings are named: in anchors, in wiki links, and in looser spellings."""

import re
import unicodedata
from typing import NamedTuple, Self

GLOSSARY_NAMES = ("glossary", "szoszedet", "fogalomtar")
HEADINGS = {f"h{level}": level for level in range(1, 7)}
IMAGE_TYPES = "(?i:png|jpe?g|gif|svg|webp|avif|bmp)"
IMAGE_ENDING = re.compile(rf"\.{IMAGE_TYPES}$")

_DROPPED = re.compile(r"[^\w\- ]")


def slug(title: str) -> str:
    """An anchor as on GitHub. Accents stay, so Kör, Kór and Kor never compete for one."""
    return _DROPPED.sub("", title.lower()).replace(" ", "-")


def folded(text: str) -> str:
    """Without case, accents or punctuation: what all spellings of a name have in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


class WikiLink(NamedTuple):
    target: str
    label: str

    @classmethod
    def read(cls, text: str) -> Self:
        target, _, label = text.replace("\\|", "|").partition("|")
        return cls(target.strip(), label.strip())

    @property
    def text(self) -> str:
        return self.label or self.target.lstrip("#").replace("#", " › ")
