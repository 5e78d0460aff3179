"""Renders a linked site, redoing only the pages that an edit can have changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from harcrend.embeds import Embedder
from harcrend.link.files import NOT_FOUND_PAGE
from harcrend.link.glossary import LinkedPart, TermFinder, with_terms
from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page
from harcrend.link.site import Site
from harcrend.problems import Problem
from harcrend.render.body import BodyWriter, Destination
from harcrend.render.book import MOST_CHAPTERS
from harcrend.render.context import Frames
from harcrend.render.theme import Theme
from harcrend.search import SearchPage, search_pages
from rules.service import Service


class Rendered(NamedTuple):
    search_pages: list[SearchPage]
    problems: list[Problem]
    # Pages are linked and framed only as this is read, so that indexing need not wait for them.
    files: Iterator[tuple[str, bytes]]


@dataclass(eq=False)
class _Result:
    inputs: object  # All that it was made from, apart from what the whole site shares.
    body: str | None = None  # As it is searched: without glossary terms, backlinks or addresses.
    problems: tuple[Problem, ...] = ()
    html: bytes = b""  # Until it is framed.


class Renderer:
    def __init__(self) -> None:
        self._shared: object = None
        self._results: dict[str, _Result] = {}
        self._finder = cache(TermFinder)

    def render(
        self,
        site: Site,
        theme: Theme,
        service: Service,
        embedder: Embedder,
        client_config: Mapping[str, object],
    ) -> Rendered:
        outline = [(page.url, page.title, page.nav_title, page.kind) for page in site.pages]
        terms = [page.terms for page in site.pages if page.children]
        menus = (site.sources.menu, [tree.summaries for tree in site.trees.values()])
        shared = (outline, terms, menus, theme, service.setup, site.sources.config, client_config)
        if shared != self._shared:
            self._shared, self._results, self._finder = shared, {}, cache(TermFinder)
        bodies = BodyWriter(site, theme, service, embedder)
        frames = Frames(site, theme, service, client_config)

        results = {page: self._result(page, _inputs(page, site, frames)) for page in site.pages}
        for page, result in results.items():
            if result.body is None:
                bodies.problems.clear()
                result.body, result.problems = bodies.plain(page), tuple(bodies.problems)
        return Rendered(
            search_pages(site, {page: result.body or "" for page, result in results.items()}),
            [problem for result in results.values() for problem in result.problems],
            self._files(results, bodies, frames),
        )

    def _result(self, page: Page, inputs: object) -> _Result:
        if page.url not in self._results or self._results[page.url].inputs != inputs:
            self._results[page.url] = _Result(inputs)
        return self._results[page.url]

    def _files(
        self, results: Mapping[Page, _Result], bodies: BodyWriter, frames: Frames
    ) -> Iterator[tuple[str, bytes]]:
        # A book follows its last chapter, so that only one book's parts are in memory at a time.
        books = {book.chapters[-1]: book for book in frames.books.values()}
        parts_of = lru_cache(MOST_CHAPTERS)(self._linked_parts)
        for page, result in results.items():
            result.html = result.html or _whole_page(page, parts_of(page), bodies, frames)
            yield f"{page.path}index.html", result.html
            if book := books.get(page):
                whole = self._result(book.page, [results[each].inputs for each in book.chapters])
                whole.html = whole.html or frames.page(book.page, book.body(bodies, parts_of))
                parts_of.cache_clear()
                yield f"{book.page.path}index.html", whole.html
        yield NOT_FOUND_PAGE, frames.not_found()

    def _linked_parts(self, page: Page) -> list[LinkedPart]:
        return list(with_terms(page, self._finder(page.terms, page.language)))


def _inputs(page: Page, site: Site, frames: Frames) -> object:
    navigation = frames.navigation[page.language]
    lists = page.embeds(PAGE_CARDS, PAGE_LIST) or navigation.needs_cards(page)
    folders = (page.children or page.ancestors()[-1:]) if lists else []
    listed = [each for folder in folders for each in (folder, *folder.children)]
    return (
        page.document if page.file else page.document.embeds,
        [site.targets.get(reference) for reference in page.document.references],
        page.backlinks,
        page.redirect,
        site.lists.on.get(page),
        site.lists.facts(page),
        [each.document for each in listed if each.file],
    )


def _whole_page(page: Page, parts: list[LinkedPart], bodies: BodyWriter, frames: Frames) -> bytes:
    into = Destination(page.url)
    body = bodies.write(page, parts, into) + bodies.rule_link(page, into)
    if frames.navigation[page.language].needs_cards(page):
        body += bodies.cards(page, into)
    return frames.page(page, body, bodies.description(page))
