"""Finds a table, row or column by its id or its label in any language, however it is typed."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from harcrend.problems import suggestion
from harcrend.sources.ids import slug
from rules.game.own import NAME
from rules.wording import Catalogue

ID, NOTE = "id", "note"  # With `NAME`, the headings that any table may have.
_MOST_OFFERED = 4
_GLOSS = re.compile(r"\s*\([^()]*\)\s*$")
_WITH_LANGUAGE = re.compile(r"(.+?)[\s._(-]+([A-Za-z]{2,3}(?:-[A-Za-z\d]{2,8})?)\)?")


class Names:
    """Ids, each with its labels. A label also counts without a closing gloss: "Lőtáv (láb)"."""

    def __init__(self, labels: Mapping[str, Iterable[str]]) -> None:
        self.ids = list(labels)
        labelled = [(label, name) for name, texts in labels.items() for label in texts]
        short = [(_GLOSS.sub("", label), name) for label, name in labelled]
        owners = Counter(text for text, _ in set(short))
        unmistakable = [(text, name) for text, name in short if owners[text] == 1]
        self._spellings: dict[str, tuple[str, str]] = {}
        for text, name in (*zip(labels, labels, strict=True), *labelled, *unmistakable):
            self._spellings.setdefault(slug(text), (text, name))

    def find(self, typed: str) -> str | None:
        return self._spellings.get(slug(typed), (None, None))[1]

    def find_heading(self, heading: str) -> tuple[str, str]:
        """The id, and the language if the heading gives one. Both are empty for an unknown one."""
        bare, language = (heading, "") if self.find(heading) else with_language(heading)
        found = self.find(bare)
        return (found, language) if found else ("", "")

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


class Vocabulary:
    """The site's wording in all its languages at once."""

    def __init__(self, catalogues: Sequence[Catalogue]) -> None:
        self.catalogues = {each.language: each for each in catalogues}
        self.common_headings = self.names((ID, NAME, NOTE), "site.data")

    def labels(self, *keys: str) -> list[str]:
        """What these keys say in every language that has them, and any second name of each."""
        keys += tuple(f"site.data.also.{key}" for key in keys)
        return [each.say(key) for key in keys for each in self.catalogues.values() if key in each]

    def names(self, ids: Iterable[str], *scopes: str) -> Names:
        """Each id with its labels under these prefixes."""
        return Names({each: self.labels(*(f"{scope}.{each}" for scope in scopes)) for each in ids})


def with_language(heading: str) -> tuple[str, str]:
    """A heading without what looks like a language at its end, and that: "Név (en)", `name.hu`."""
    parts = _WITH_LANGUAGE.fullmatch(heading.strip())
    if not parts:
        return heading, ""
    return parts[1], parts[2].lower() if parts[2].isalpha() else parts[2]
