"""Which terms hold on which page, and where its text uses them, in any of their forms."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import accumulate, compress, zip_longest
from typing import NamedTuple

from harcrend.link import hungarian
from harcrend.link.pages import Page, Target, Term
from harcrend.parse.document import Part, Prose, SectionEnd
from harcrend.problems import Severity
from harcrend.reference.dice import with_dice

_NAME_SEPARATOR = re.compile(r"[(),;]| / ")
_WORD = re.compile(r"\w+(?:[-‑]\w+)*")
_HYPHEN = re.compile("[-‑]")
_LAST_WORD = re.compile(rf"(.*?)({_WORD.pattern})(\W*)", re.DOTALL)
_LONGEST_NAME = 120

LinkedPart = Part | Target


def add_terms(page: Page) -> None:
    """A glossary holds for its folder and those below it, so no game borrows another's terms."""
    glossaries = (child for child in page.children if child.kind == "glossary")
    own = tuple(term for glossary in glossaries for term in _terms_of(glossary))
    page.terms = own + page.parent.terms if page.parent else own


def _terms_of(glossary: Page) -> Iterator[Term]:
    headings = glossary.document.headings
    lines: dict[str, int] = {}
    for heading, following in zip_longest(headings, headings[1:]):
        if following and following.level > heading.level:
            continue  # It groups the terms under it.
        written = (*_NAME_SEPARATOR.split(heading.title), *heading.also)
        names = tuple(dict.fromkeys(filter(None, map(str.strip, written))))
        for name in names:
            if (first := lines.setdefault(name, heading.line)) != heading.line:
                message = f"'{name}' is already a term on line {first}, and links there."
                glossary.report(message, heading.line, Severity.WARNING)
        yield Term(Target(glossary.url, heading.anchor), names)


class Use(NamedTuple):
    start: int
    end: int
    entry: Target


class _Name(NamedTuple):
    """Only the last word of a name inflects, so that is looked up first."""

    rank: int
    entry: Target
    before: re.Pattern[str] | None
    word: str
    after: str
    may_be_capitalised: bool


class TermFinder:
    """Takes one look-up a word, however many terms there are. Earlier terms win ties."""

    def __init__(self, terms: Sequence[Term], language: str) -> None:
        self._language = language.partition("-")[0]
        self._forms: dict[str, tuple[_Name, ...]] = {}
        # Most of what stands between two spaces was seen before, and held no term.
        self._last_words = cache(self._find_last_words)
        names = [(term.entry, name) for term in terms for name in term.names]
        for rank, (entry, name) in enumerate(names):
            if len(name) <= _LONGEST_NAME and (parts := _LAST_WORD.fullmatch(name)):
                head, word, after = parts.groups()
                before = _opening(head, name.islower()) if head else None
                self._add(_Name(rank, entry, before, word, after, name.islower() and not head))

    def uses(self, text: str) -> Iterator[Use]:
        """In order. Of two names that overlap, the one that starts first, or the longer."""
        position = 0
        for use in sorted(self._candidates(text), key=lambda use: (use.start, -use.end)):
            if use.start >= position:
                position = use.end
                yield use

    def _add(self, name: _Name) -> None:
        forms = {name.word}
        if self._language == "en":
            forms.add(_english_plural(name.word))
        elif self._language == "hu" and not _is_abbreviation(name.word):
            forms = hungarian.forms(name.word)
        # A noun has hundreds of forms, so they are added all at once.
        shared = {form: (*self._forms[form], name) for form in self._forms.keys() & forms}
        self._forms |= dict.fromkeys(forms, (name,)) | shared

    def _candidates(self, text: str) -> Iterator[Use]:
        pieces = text.split(" ")
        lengths_before = enumerate(accumulate(map(len, pieces), initial=0))
        for spaces, length in compress(lengths_before, map(self._last_words, pieces)):
            for name, first, last in self._last_words(pieces[spaces]):
                start, end = spaces + length + first, spaces + length + last
                if name.before:
                    opening = name.before.search(text, max(0, start - _LONGEST_NAME), start)
                    if not opening:
                        continue
                    start = opening.start()
                if text.startswith(name.after, end):
                    yield Use(start, end + len(name.after), name.entry)

    def _find_last_words(self, piece: str) -> tuple[tuple[_Name, int, int], ...]:
        """Each name whose last word may be in this piece, and where that starts and ends."""
        if piece.isalnum() and not self._names(piece):
            return ()
        found = []
        for word in _WORD.finditer(piece):
            names, length = self._read(word[0])
            found += [(name, word.start(), word.start() + length) for name in sorted(names)]
        return tuple(found)

    def _read(self, word: str) -> tuple[Sequence[_Name], int]:
        """All of "KÉ-jéhez" is the term, but only the first part of "KÉ-módosító"."""
        first, *rest = _HYPHEN.split(word)
        if (names := self._names(word)) or not rest:
            return names, len(word)
        names = self._uninflected(word[: -len(rest[-1]) - 1])
        if names and self._language == "hu" and hungarian.is_suffix(rest[-1]):
            return names, len(word)
        return self._uninflected(first) if _is_abbreviation(first) else (), len(first)

    def _names(self, form: str) -> tuple[_Name, ...]:
        names = self._forms.get(form, ())
        if form[0].isupper() and (lower_case := self._forms.get(form[0].lower() + form[1:])):
            names += tuple(name for name in lower_case if name.may_be_capitalised)
        return names

    def _uninflected(self, word: str) -> tuple[_Name, ...]:
        return tuple(name for name in self._names(word) if name.word.lower() == word.lower())


def with_terms(page: Page, finder: TermFinder) -> Iterator[LinkedPart]:
    """The page's parts, with its prose as HTML. A term's first use in each section is a link."""
    used: set[Target] = set()
    for part in page.document.parts:
        if not isinstance(part, Prose):
            if isinstance(part, SectionEnd):
                used = {Target(page.url, part.opened)}  # An entry does not link to itself.
            yield part
            continue
        position = 0
        for start, end, entry in finder.uses(part.text):
            if entry not in used:
                used.add(entry)
                yield f'{with_dice(part.text[position:start])}<a class="term"'
                yield entry
                yield f">{escape(part.text[start:end], quote=False)}</a>"
                position = end
        yield with_dice(part.text[position:])


def _opening(head: str, is_lower_case: bool) -> re.Pattern[str]:
    """Finds the words of a name that come before its last one."""
    first = f"[{re.escape(head[0] + head[0].upper())}]" if is_lower_case else re.escape(head[0])
    rest = r"\s+".join(map(re.escape, head[1:].split(" ")))
    return re.compile(rf"(?<![\w-]){first}{rest}\Z")


def _is_abbreviation(word: str) -> bool:
    """These take their suffixes after a hyphen: "Épül" is no form of "Ép"."""
    return not (word[1:].islower() and word[-1].isalpha()) or (len(word) <= 2 and word[0].isupper())


def _english_plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
