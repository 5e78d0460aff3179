"""The wording of each language: the bundled catalogues, with the site's own labels on top."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate, permutations
from pathlib import Path

from harcrend import bundled
from harcrend.problems import BuildError, Problem, Severity, SourceError, warning
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Sources
from harcrend.sources.languages import NAMES
from harcrend.sources.own_games import OwnGame
from harcrend.sources.settings import Words, flattened, in_language, line_of, read_toml
from rules.dice.notation import DICE_LETTERS
from rules.setup import Setup

FALLBACK = "en"
_DICE_LETTER = "core.dice_letter"
_SLIP_LIKENESS = 0.85
_KEYS_NAMED = 5
_PLACEHOLDER = re.compile(r"\{(\w+)(?::[^{}]*)?\}")
_QUOTED_KEY = re.compile(r"""["']([\w.-]*\w)\.?["'{]""")


class Catalogues:
    """`own_keys` are the keys, or their prefixes, that the site's own games and code use."""

    def __init__(
        self, files: Sequence[SourceFile], languages: Sequence[str], own_keys: Collection[str] = ()
    ) -> None:
        self.problems: list[Problem] = []
        # By language and key: the text that counts, and the last file that has the key.
        self._texts: dict[str, dict[str, str]] = defaultdict(dict)
        self.files: dict[str, dict[str, SourceFile]] = defaultdict(dict)
        self._bundled: dict[str, set[str]] = defaultdict(set)  # The placeholders of each stem.
        self._own_keys = own_keys
        for file in files:
            language = file.name.split("/")[1].removesuffix(".toml")
            if language in (*languages, FALLBACK):
                try:
                    self._add(file, language)
                except SourceError as error:
                    self.problems.append(error.in_file(file.name))
            elif language not in NAMES and file.name.count("/") == 1:
                message = f"Left out: it is of no language. Move it to wording/{languages[0]}/."
                self.problems.append(warning(file.name, message))
        self.entries = {language: self._complete(language) for language in languages}
        self._check_differences()
        self._check_dice()

    def raise_errors(self) -> None:
        """Those with which no page can be worded."""
        if errors := [each for each in self.problems if each.severity is Severity.ERROR]:
            raise BuildError(*errors)

    def _add(self, file: SourceFile, language: str) -> None:
        labels, is_bundled = _read(file)[0], file.is_bundled
        for key, text in labels.items():
            earlier = self.files[language].get(key)
            self.files[language][key] = file
            if not isinstance(text, str):
                self._report(language, key, "must be text in quotes.", Severity.ERROR)
                continue
            if earlier and Path(earlier.path).parent == Path(file.path).parent:
                message = f"is also in {earlier.name}. Keep one."
                self._report(language, key, message, Severity.LOOSE_END)
            if is_bundled:
                self._bundled[_stem(key)].update(placeholders(text))
            elif name := self._unknown_placeholder(key, text):
                message = f"has no {{{name}}} to fill in, so Harcrend's own label is used."
                self._report(language, key, message, Severity.WARNING)
                continue
            self._texts[language][key] = text
        if not is_bundled and (unused := [key for key in labels if not self._is_used(key)]):
            self._report_unused(language, *unused)

    def _unknown_placeholder(self, key: str, text: str) -> str | None:
        given = {"count", *self._bundled.get(_stem(key), placeholders(text))}
        return next((name for name in placeholders(text) if name not in given), None)

    def _is_used(self, key: str) -> bool:
        prefixes = accumulate(key.split("."), "{}.{}".format)
        return _stem(key) in self._bundled or any(each in self._own_keys for each in prefixes)

    def _report_unused(self, language: str, first: str, *others: str) -> None:
        """One warning a file, as an update can leave a translation with many such keys."""
        message = "is the key of no label, so it has no effect."
        if others:
            more = f" and {len(others) - _KEYS_NAMED} more" if others[_KEYS_NAMED:] else ""
            message += f" Nor do {', '.join(others[:_KEYS_NAMED])}{more}."
        elif meant := get_close_matches(first, self._bundled, n=1, cutoff=_SLIP_LIKENESS):
            message += f" Did you mean '{meant[0]}'?"
        self._report(language, first, message, Severity.WARNING)

    def _complete(self, language: str) -> dict[str, str]:
        """A language that Harcrend does not speak gets English for all that it leaves out."""
        if language in bundled.LANGUAGES:
            return self._texts[language]
        name = {"site.language_name": NAMES.get(language, language)}
        return self._texts[FALLBACK] | name | self._texts[language]

    def _check_differences(self) -> None:
        if len(self.entries) == 1:
            return
        shapes = {language: _shapes(entries) for language, entries in self.entries.items()}
        for language, other in permutations(self.entries, 2):
            for key in self._texts[language]:
                ours, theirs = shapes[language][_stem(key)], shapes[other].get(_stem(key))
                if theirs is None:
                    message = f"is missing in '{other}'. Add it in wording/{other}/."
                elif extra := sorted(ours - theirs):
                    message = f"has {{{extra[0]}}}, which it lacks in '{other}'. Use it in both."
                else:
                    continue
                if self._is_used(key):
                    self._report(language, key, message, Severity.LOOSE_END)

    def _check_dice(self) -> None:
        """The forms show dice with this letter, and must be able to read them back."""
        for language, texts in self._texts.items():
            if texts.get(_DICE_LETTER, "d").lower() not in set(DICE_LETTERS):
                message = f"must be one of the letters that mean a die: {', '.join(DICE_LETTERS)}."
                self._report(language, _DICE_LETTER, message, Severity.ERROR)

    def _report(self, language: str, key: str, message: str, severity: Severity) -> None:
        file = self.files[language][key]
        line = line_of(key, _read(file)[1])
        self.problems.append(Problem(file.name, line, f"'{key}' {message}", severity))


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


def own_wording_keys(sources: Sources) -> frozenset[str]:
    """The keys, or their prefixes, that a site's own games, templates and calculators may use."""
    scopes = ("", "form.game.", "fight.game.")
    own = [game.name for game in sources.config.games if not game.is_bundled]
    keys = {scope + game for game in own for scope in scopes}
    for file in (*sources.theme, *sources.house.calculators):
        if file.name.endswith((".html", ".py")) and not file.is_bundled:
            keys.update(_QUOTED_KEY.findall(file.text_if_readable()))
    return frozenset(keys)


def core_setup(sources: Sources, catalogues: Catalogues) -> Setup:
    """All but the house rules, and the links, which are known only when the pages are."""
    return games_setup(sources.config.games, catalogues)._replace(rulings=sources.config.rulings)


def games_setup(games: Sequence[OwnGame], catalogues: Catalogues) -> Setup:
    """The site's games and its wording, which may reword what their declarations say."""
    labels = {key: words for game in games for key, words in game.labels.items()}
    wording = with_labels(catalogues.entries, labels)
    declared = {game.name: game.declared for game in games}
    return Setup(wording, language=next(iter(wording)), games=declared)


def with_labels(
    wording: Mapping[str, Mapping[str, str]], labels: Mapping[str, Words]
) -> dict[str, dict[str, str]]:
    """The labels serve where a language's wording lacks their keys."""
    return {
        language: {key: in_language(words, language) for key, words in labels.items()} | dict(own)
        for language, own in wording.items()
    }
