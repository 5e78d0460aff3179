"""Renders a linked site, redoing only the pages that an edit can have changed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

from harcrend.link.files import NOT_FOUND_PAGE
from harcrend.link.glossary import LinkedPart, TermFinder, with_terms
from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page
from harcrend.link.site import Site
from harcrend.problems import Problem
from harcrend.render.body import BodyWriter, Destination
from harcrend.render.book import MOST_CHAPTERS
from harcrend.render.context import Frames
from harcrend.render.theme import Theme
from harcrend.search import search_pages


@dataclass(eq=False)
class _Result:
    inputs: object  # All that it was made from, apart from what the whole site shares.
    body: str  # As it is searched: without glossary terms, backlinks or addresses.
    problems: tuple[Problem, ...]
    html: bytes = b""  # Until it is framed.


class Rendering:
    """The pages of one build. Those that are as in the `last` are taken over from it."""

    def __init__(
        self, site: Site, theme: Theme, client_config: Mapping[str, object], last: Self | None
    ) -> None:
        self._site = site
        self._bodies = BodyWriter(site, theme)
        self._frames = Frames(site, theme, client_config)
        self._shared: object = (_outline(site), theme, site.service.setup, client_config)
        last = last if last and last._shared == self._shared else None
        self._known: dict[str, _Result] = last._known if last else {}
        self._finder: Callable[..., TermFinder] = last._finder if last else cache(TermFinder)
        self._results = {page: self._result(page, self._inputs(page)) for page in site.pages}
        self.problems = [each for result in self._results.values() for each in result.problems]
        bodies = {page: result.body for page, result in self._results.items()}
        self.search_pages = search_pages(site, bodies)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Pages are linked and framed only now, so that indexing need not wait for that."""
        # A book follows its last chapter, so that only one book's parts are in memory at a time.
        books = {book.chapters[-1]: book for book in self._frames.books.values()}
        parts_of = lru_cache(MOST_CHAPTERS)(self._linked_parts)
        for page, result in self._results.items():
            result.html = result.html or self._whole_page(page, parts_of(page))
            yield f"{page.path}index.html", result.html
            if book := books.get(page):
                whole = self._result(book.page, [self._results[each] for each in book.chapters])
                if not whole.html:
                    whole.html = self._frames.page(book.page, book.body(self._bodies, parts_of))
                parts_of.cache_clear()
                yield f"{book.page.path}index.html", whole.html
        yield NOT_FOUND_PAGE, self._frames.not_found()

    def _result(self, page: Page, inputs: object) -> _Result:
        if page.url not in self._known or self._known[page.url].inputs != inputs:
            self._bodies.problems.clear()
            body = self._bodies.plain(page)
            self._known[page.url] = _Result(inputs, body, tuple(self._bodies.problems))
        return self._known[page.url]

    def _inputs(self, page: Page) -> object:
        navigation = self._frames.navigation[page.language]
        lists = page.embeds(PAGE_CARDS, PAGE_LIST) or navigation.needs_cards(page)
        folders = (page.children or page.ancestors()[-1:]) if lists else []
        listed = [each for folder in folders for each in (folder, *folder.children)]
        return (
            page.document if page.file else page.document.embeds,
            [self._site.targets.get(reference) for reference in page.document.references],
            page.backlinks,
            self._site.lists.on.get(page),
            self._site.lists.facts(page),
            [each.document for each in listed if each.file],
        )

    def _linked_parts(self, page: Page) -> list[LinkedPart]:
        return list(with_terms(page, self._finder(page.terms, page.language)))

    def _whole_page(self, page: Page, parts: list[LinkedPart]) -> bytes:
        into = Destination(page.url)
        body = self._bodies.write(page, parts, into) + self._bodies.rule_link(page, into)
        if self._frames.navigation[page.language].needs_cards(page):
            body += self._bodies.cards(page, into)
        return self._frames.page(page, body, self._bodies.description(page))


def _outline(site: Site) -> object:
    """What every page may show of the others."""
    titles = [(page.url, page.title, page.nav_title, page.kind) for page in site.pages]
    redirects = [(page.redirect, page.document.front_matter.redirect_to) for page in site.pages]
    terms = [page.terms for page in site.pages if page.children]
    summaries = [tree.summaries for tree in site.trees.values()]
    return titles, redirects, terms, summaries, site.sources.book, site.sources.config
