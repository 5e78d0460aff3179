"""The wording of each language: the bundled catalogues, with the site's own entries on top."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate, permutations
from pathlib import Path

from harcrend import bundled
from harcrend.problems import Problem, Severity, SourceError
from harcrend.sources.decoding import read_toml
from harcrend.sources.files import SourceFile
from harcrend.sources.keys import flattened, line_of
from harcrend.sources.languages import NAMES
from rules.dice.notation import DICE_LETTERS

_FALLBACK = "en"
_DICE_LETTER = "core.dice_letter"
_SLIP_LIKENESS = 0.85
_KEYS_NAMED = 5
_PLACEHOLDER = re.compile(r"\{(\w+)(?::[^{}]*)?\}")


class Catalogues:
    """`own_keys` are the keys, or their prefixes, that the site's own games and code use."""

    def __init__(
        self, files: Sequence[SourceFile], languages: Sequence[str], own_keys: Collection[str] = ()
    ) -> None:
        self.problems: list[Problem] = []
        self._read: dict[str, dict[str, str]] = defaultdict(dict)
        self._origins: dict[tuple[str, str], SourceFile] = {}
        self._texts: dict[SourceFile, str] = {}
        self._bundled: dict[str, str] = {}  # By the key without ".one" or ".other".
        self._own_keys = own_keys
        for file in files:
            language = file.name.split("/")[1].removesuffix(".toml")
            if file.name.endswith(".toml") and language in (*languages, _FALLBACK):
                self._add(file, language)
            elif language not in NAMES and file.name.count("/") == 1:
                message = f"Left out: it is of no language. Move it to wording/{languages[0]}/."
                self.problems.append(Problem(file.name, None, message, Severity.WARNING))
        self.entries = {language: self._complete(language) for language in languages}
        self.problems += (*self._differences(), *self._unreadable_dice())

    def _add(self, file: SourceFile, language: str) -> None:
        try:
            entries, self._texts[file] = _read(file)
        except SourceError as error:
            self.problems.append(error.in_file(file.name))
            return
        is_bundled = Path(file.path).is_relative_to(bundled.SITE)
        for key, text in entries.items():
            earlier = self._origins.get((language, key))
            self._origins[language, key] = file
            if not isinstance(text, str):
                self.problems.append(self._problem(language, key, "must be text in quotes."))
                continue
            if earlier and Path(earlier.path).parent == Path(file.path).parent:
                message = f"is also in {earlier.name}. Keep one."
                self.problems.append(self._problem(language, key, message, Severity.LOOSE_END))
            if is_bundled:
                self._bundled[_stem(key)] = self._bundled.get(_stem(key), "") + text
            elif name := self._unknown_placeholder(key, text):
                message = f"has no {{{name}}} to fill in, so Harcrend's own label is used."
                self.problems.append(self._problem(language, key, message, Severity.WARNING))
                continue
            self._read[language][key] = text
        if unused := [key for key in entries if not self._is_used(key)]:
            self.problems.append(self._unused(language, unused))

    def _unknown_placeholder(self, key: str, text: str) -> str | None:
        given = {"count", *placeholders(self._bundled.get(_stem(key), text))}
        return next((name for name in placeholders(text) if name not in given), None)

    def _is_used(self, key: str) -> bool:
        prefixes = accumulate(key.split("."), "{}.{}".format)
        return _stem(key) in self._bundled or any(each in self._own_keys for each in prefixes)

    def _unused(self, language: str, keys: Sequence[str]) -> Problem:
        """One warning a file, as an update can leave a translation with many such keys."""
        first, *others = keys
        message = "is the key of no label, so it has no effect."
        if others:
            more = f" and {len(others) - _KEYS_NAMED} more" if others[_KEYS_NAMED:] else ""
            message += f" Nor do {', '.join(others[:_KEYS_NAMED])}{more}."
        elif meant := get_close_matches(first, self._bundled, n=1, cutoff=_SLIP_LIKENESS):
            message += f" Did you mean '{meant[0]}'?"
        return self._problem(language, first, message, Severity.WARNING)

    def _complete(self, language: str) -> dict[str, str]:
        """A language that Harcrend does not speak gets English for all that it leaves out."""
        if language in ("hu", _FALLBACK):
            return self._read[language]
        name = {"site.language_name": NAMES.get(language, language)}
        return self._read[_FALLBACK] | name | self._read[language]

    def _differences(self) -> Iterator[Problem]:
        shapes = {language: _shapes(entries) for language, entries in self.entries.items()}
        for language, other in permutations(self.entries, 2):
            for key in filter(self._is_used, self._read[language]):
                stem = _stem(key)
                ours, theirs = shapes[language][stem], shapes[other].get(stem)
                if theirs is None:
                    message = f"is missing in '{other}'. Add it in wording/{other}/."
                elif extra := sorted(ours - theirs):
                    message = f"has {{{extra[0]}}}, which it lacks in '{other}'. Use it in both."
                else:
                    continue
                yield self._problem(language, key, message, Severity.LOOSE_END)

    def _unreadable_dice(self) -> Iterator[Problem]:
        """The forms show dice with this letter, and must be able to read them back."""
        for language, entries in self._read.items():
            if entries.get(_DICE_LETTER, "d").lower() not in set(DICE_LETTERS):
                message = f"must be one of the letters that mean a die: {', '.join(DICE_LETTERS)}."
                yield self._problem(language, _DICE_LETTER, message)

    def _problem(
        self, language: str, key: str, message: str, severity: Severity = Severity.ERROR
    ) -> Problem:
        file = self._origins[language, key]
        return Problem(file.name, line_of(key, self._texts[file]), f"'{key}' {message}", severity)


@lru_cache(maxsize=256)  # A build needs the wording twice, and `serve` at every change.
def _read(file: SourceFile) -> tuple[Mapping[str, object], str]:
    table, text = read_toml(Path(file.path))
    return dict(flattened(table)), text


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def _stem(key: str) -> str:
    """The singular and the plural are one entry, as Hungarian needs only one."""
    return key.removesuffix(".one").removesuffix(".other")


def _shapes(entries: dict[str, str]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = defaultdict(set)
    for key, text in entries.items():
        names[_stem(key)].update(placeholders(text))
    return names
