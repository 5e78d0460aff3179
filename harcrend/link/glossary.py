"""Which terms hold on which page, and where they are linked."""

import re
from collections.abc import Iterator
from html import escape
from itertools import zip_longest

from harcrend.link.pages import Page, Target
from harcrend.link.terms import Term, TermFinder
from harcrend.parse.document import Part, Prose, SectionEnd
from harcrend.problems import Severity
from harcrend.reference.dice import with_dice

_NAME_SEPARATOR = re.compile(r"[(),;]| / ")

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
        yield Term(glossary.url, heading.anchor, names)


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
        for start, end, term in finder.uses(part.text):
            if (entry := Target(term.url, term.anchor)) not in used:
                used.add(entry)
                yield f'{with_dice(part.text[position:start])}<a class="term"'
                yield entry
                yield f">{escape(part.text[start:end], quote=False)}</a>"
                position = end
        yield with_dice(part.text[position:])
