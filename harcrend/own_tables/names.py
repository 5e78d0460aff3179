"""Finds a table, row or column by its id or its label in any language, however it is typed."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from harcrend.problems import suggestion
from harcrend.sources.ids import slug

_MOST_OFFERED = 4
_GLOSS = re.compile(r"\s*\([^()]*\)\s*$")


class Names:
    """Ids, each with its labels. A label also counts without a closing gloss: "Lőtáv (láb)"."""

    def __init__(self, labels: Mapping[str, Iterable[str]]) -> None:
        self.ids = list(labels)
        labelled = [(label, name) for name, texts in labels.items() for label in texts]
        self._spellings: dict[str, tuple[str, str]] = {}
        for text, name in (*((name, name) for name in labels), *labelled):
            self._spellings.setdefault(slug(text), (text, name))
        short = [(_GLOSS.sub("", label), name) for label, name in labelled]
        for text, name in short:
            if all(other == name for alike, other in short if alike == text):
                self._spellings.setdefault(slug(text), (text, name))

    def find(self, typed: str) -> str | None:
        return self._spellings.get(slug(typed), (None, None))[1]

    def find_however_spaced(self, typed: str) -> str | None:
        """People write both "hosszú kard" and "hosszúkard"."""
        letters = slug(typed).replace("_", "")
        alike = (each for each in self._spellings if each.replace("_", "") == letters)
        return self.find(typed) or self.find(next(alike, ""))

    def near(self, typed: str, likeness: float = 0.6) -> str | None:
        """The spelling that this may be a slip for."""
        found = get_close_matches(slug(typed), self._spellings, n=1, cutoff=likeness)
        return self._spellings[found[0]][0] if found else None

    def advice(self, typed: str) -> str:
        """Offers the names that are spelt most like it, and then those that contain it."""
        wanted = slug(typed)
        alike = get_close_matches(wanted, self._spellings, n=_MOST_OFFERED)
        containing = [each for each in self._spellings if len(wanted) > 3 and wanted in each]
        offered: dict[str, str] = {}
        for spelling in (*alike[:1], *containing, *alike):
            text, name = self._spellings[spelling]
            offered.setdefault(name, f"'{text}'")
        if not offered:
            return suggestion("", self.ids)
        best, *others = list(offered.values())[:_MOST_OFFERED]
        return f"Did you mean {best}?" + (f" Also close: {', '.join(others)}." if others else "")
