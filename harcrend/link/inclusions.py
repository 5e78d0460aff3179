"""Puts each `![[Note]]` and `![[Note#Part]]` in place.

It works on the documents of published pages, so it can reach neither a draft nor a comment.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape

from harcrend import limits
from harcrend.link.pages import Page, Target
from harcrend.parse import document as slots
from harcrend.parse.document import Document, Embed, Inclusion, Part, Reference, SectionEnd
from harcrend.problems import SourceError

_SLOT_CHARACTERS = 50  # About what a link or another slot comes to.


def include_notes(pages: Mapping[str, Page], targets: Mapping[Reference, Target]) -> None:
    includer = _Includer(pages, targets)
    hosts = [page for page in pages.values() if Inclusion in map(type, page.document.references)]
    filled = {page: list(includer.filled(page)) for page in hosts}
    for page, parts in filled.items():
        # A copy, as the parsed document is kept for the next build.
        page.document = replace(page.document, parts=parts)


class _Includer:
    def __init__(self, pages: Mapping[str, Page], targets: Mapping[Reference, Target]) -> None:
        self._pages = pages
        self._targets = targets
        self._left_for_site = limits.INCLUDED_IN_SITE
        self._left_for_page = 0

    def filled(self, host: Page) -> Iterator[Part]:
        self._left_for_page = limits.INCLUDED_IN_PAGE
        for part in host.document.parts:
            if not isinstance(part, Inclusion):
                yield part
                continue
            try:
                yield from list(self._included(part, ()))
            except SourceError as error:
                host.report(f"'![[{part.target}]]' cannot be included: {error}", part.line)
                yield from _link(part)

    def _included(self, inclusion: Inclusion, trail: tuple[Target, ...]) -> Iterator[Part]:
        """`trail` has the inclusions that led to this one."""
        target = self._targets.get(inclusion)
        note = self._pages.get(target.url) if target else None
        parts = _excerpt(note.document, target.anchor) if target and note and note.file else None
        if not target or not note or parts is None:
            yield from _link(inclusion)
            return
        if target in trail:
            raise SourceError(f"{note.file} would include itself. Make one of them a link.")
        if len(trail) >= limits.NESTING:
            raise SourceError(f"notes may include each other at most {limits.NESTING} deep.")
        self._spend(parts)
        yield '<div class="included">\n'
        for part in parts:
            if isinstance(part, Inclusion):
                yield from self._included(part, (*trail, target))
            elif isinstance(part, Embed) and part.kind != "table":
                # A calculator or a ruling has ids of its own, and so stays where it is.
                yield from _link(inclusion)
            elif not isinstance(part, slots.Anchor | SectionEnd):
                yield part
        yield "</div>\n"

    def _spend(self, parts: Sequence[Part]) -> None:
        size = _SLOT_CHARACTERS + sum(map(_size, parts))
        self._left_for_page -= size
        self._left_for_site -= size
        if min(self._left_for_page, self._left_for_site) < 0:
            raise SourceError(
                f"a page may include {limits.INCLUDED_IN_PAGE:,} characters, "
                f"and a site {limits.INCLUDED_IN_SITE:,}. Link to it instead."
            )


def _excerpt(document: Document, anchor: str) -> list[Part] | None:
    """The whole text, a section with its subsections, or a block. None for any other anchor."""
    if anchor in document.extents:
        return document.parts[document.extents[anchor]]
    starts = {
        part.opened: index
        for index, part in enumerate(document.parts)
        if isinstance(part, SectionEnd)
    }
    end = starts.get(slots.FOOTNOTES)
    if not anchor or (document.title and anchor == document.title.anchor):
        return document.parts[:end]
    for index, heading in enumerate(document.headings):
        if heading.anchor == anchor:
            peers = (each for each in document.headings[index + 1 :] if each.level <= heading.level)
            following = next(peers, None)
            return document.parts[starts[anchor] : starts[following.anchor] if following else end]
    return None


def _link(inclusion: Inclusion) -> list[Part]:
    return ["<p><a", inclusion, f">{escape(inclusion.text, quote=False)}</a></p>\n"]


def _size(part: Part) -> int:
    if isinstance(part, slots.Prose):
        return len(part.text)
    return len(part) if isinstance(part, str) else _SLOT_CHARACTERS
