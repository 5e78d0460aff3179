"""Which terms hold on which page, and where they are linked."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from harcrend.link.pages import Page
from harcrend.link.terms import Term, TermFinder
from harcrend.parse.document import Part, Prose, SectionEnd
from harcrend.problems import Problem, Severity
from harcrend.reference.dice import with_dice

_NAME_SEPARATOR = re.compile(r"[(),;]| / ")


class Glossaries:
    """A glossary holds for its folder and those below it, so no game borrows another's terms."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.problems: list[Problem] = []
        self.terms: dict[str, tuple[Term, ...]] = {}
        for page in pages:
            if page.kind == "glossary" and page.parent:
                folder = page.parent.path
                self.terms[folder] = (*self.terms.get(folder, ()), *self._terms_of(page))

    def terms_for(self, page: Page) -> tuple[Term, ...]:
        """Those of the nearest glossary first."""
        folders = (page, *reversed(page.ancestors()))
        return sum((self.terms.get(folder.path, ()) for folder in folders), ())

    def _terms_of(self, page: Page) -> Iterator[Term]:
        headings = page.document.headings
        lines: dict[str, int] = {}
        for heading, following in zip_longest(headings, headings[1:]):
            if following and following.level > heading.level:
                continue  # It groups the terms under it.
            written = (*_NAME_SEPARATOR.split(heading.title), *heading.also)
            names = tuple(dict.fromkeys(filter(None, map(str.strip, written))))
            for name in names:
                if (first := lines.setdefault(name, heading.line)) != heading.line:
                    message = f"'{name}' is already a term on line {first}, and links there."
                    self.problems.append(
                        Problem(page.file, heading.line, message, Severity.WARNING)
                    )
            yield Term(page.url, heading.anchor, names)


def with_terms(page: Page, finder: TermFinder) -> Iterator[Part | tuple[Term, str]]:
    """The page's parts, with the first use of a term in each section, and other prose as HTML."""
    used: set[tuple[str, str]] = set()
    for part in page.document.parts:
        if not isinstance(part, Prose):
            if isinstance(part, SectionEnd):
                used = {(page.url, part.opened)}  # An entry does not link to itself.
            yield part
            continue
        position = 0
        for start, end, term in finder.uses(part.text):
            if (term.url, term.anchor) not in used:
                used.add((term.url, term.anchor))
                yield with_dice(part.text[position:start])
                yield term, part.text[start:end]
                position = end
        yield with_dice(part.text[position:])
