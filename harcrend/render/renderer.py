"""Renders a linked site, redoing only the pages that an edit can have changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, groupby

from harcrend.embeds import Embedder
from harcrend.link.embeds import PAGE_CARDS, PAGE_LIST
from harcrend.link.glossary import with_terms
from harcrend.link.pages import Page
from harcrend.link.site import Site
from harcrend.link.terms import Term, TermFinder
from harcrend.problems import Problem
from harcrend.render import not_found
from harcrend.render.body import BodyWriter, Destination, LinkedPart
from harcrend.render.book import MOST_CHAPTERS
from harcrend.render.pages import PageWriter
from harcrend.render.searched import search_pages
from harcrend.render.theme import Theme
from harcrend.search import SearchPage
from rules.service import Service


@dataclass(frozen=True)
class Rendered:
    search_pages: list[SearchPage]
    problems: list[Problem]
    # Pages are linked and framed only as this is read, so that indexing need not wait for them.
    files: Iterator[tuple[str, bytes]]


@dataclass(eq=False)
class _Result:
    inputs: object  # All that it was made from, apart from what the whole site shares.
    body: str = ""  # As it is searched: without glossary terms, backlinks or addresses.
    problems: tuple[Problem, ...] = ()
    html: bytes = b""  # Until it is framed.


class Renderer:
    def __init__(self) -> None:
        self._shared: object = None
        self._results: dict[str, _Result] = {}
        self._finders: dict[tuple[str, tuple[Term, ...]], TermFinder] = {}

    def render(
        self,
        site: Site,
        theme: Theme,
        service: Service,
        embedder: Embedder,
        client_config: Mapping[str, object],
    ) -> Rendered:
        outline = [(page.url, page.title, page.nav_title, page.kind) for page in site.pages]
        terms = site.glossaries.terms
        summaries = [tree.summaries for tree in site.trees.values()]
        ways = (site.sources.menu, summaries, list(site.redirects.of.values()))
        shared = (outline, ways, terms, theme, service.setup, site.sources.config, client_config)
        if shared != self._shared:
            self._shared, self._results, self._finders = shared, {}, {}
        bodies = BodyWriter(site, theme, service, embedder)
        frames = PageWriter(site, theme, service, client_config)

        results = {page: self._page(page, site, bodies, frames) for page in site.pages}
        missing = not_found.not_found_page(theme, site.sources.config, frames.homes())
        return Rendered(
            search_pages=search_pages(site, {page: each.body for page, each in results.items()}),
            problems=[problem for result in results.values() for problem in result.problems],
            files=chain(self._framed(results, site, bodies, frames), [(not_found.FILE, missing)]),
        )

    def _framed(
        self, results: Mapping[Page, _Result], site: Site, bodies: BodyWriter, frames: PageWriter
    ) -> Iterator[tuple[str, bytes]]:
        # A book follows its last chapter, so that only one book's parts are in memory at a time.
        books = {book.chapters[-1]: book for book in frames.books.values()}
        parts = lru_cache(MOST_CHAPTERS)(partial(self._linked_parts, site=site))
        for page, result in results.items():
            result.html = result.html or _whole_page(page, parts(page), bodies, frames)
            yield f"{page.path}index.html", result.html
            if book := books.get(page):
                inputs = [results[chapter].inputs for chapter in book.chapters]
                if book.url not in self._results or self._results[book.url].inputs != inputs:
                    body = book.body(bodies, {each: parts(each) for each in book.chapters})
                    html = frames.write(book.page, body, "")
                    self._results[book.url] = _Result(inputs, html=html)
                parts.cache_clear()
                yield f"{book.page.path}index.html", self._results[book.url].html

    def _page(self, page: Page, site: Site, bodies: BodyWriter, frames: PageWriter) -> _Result:
        lists = _lists_pages(page) or frames.navigation[page.language].hides_children_of(page)
        listed = (page.children or page.ancestors()[-1:]) if lists else []
        inputs = (
            page.document if page.file else page.document.embeds,
            site.targets[page],
            site.backlinks.of(page),
            site.lists.on.get(page),
            site.lists.facts(page),
            [
                each.document
                for folder in listed
                for each in (folder, *folder.children)
                if each.file
            ],
        )
        known = self._results.get(page.url)
        if known and known.inputs == inputs:
            return known

        bodies.problems.clear()
        body = bodies.plain(page)
        self._results[page.url] = _Result(inputs, body, tuple(bodies.problems))
        return self._results[page.url]

    def _linked_parts(self, page: Page, site: Site) -> list[LinkedPart]:
        key = (page.language, site.glossaries.terms_for(page))
        finder = self._finders.get(key)
        if finder is None:
            finder = self._finders[key] = TermFinder(key[1], page.language)
        parts: list[LinkedPart] = []
        for is_html, run in groupby(with_terms(page, finder), lambda part: isinstance(part, str)):
            pieces = list(run)
            parts += ["".join(map(str, pieces))] if is_html else pieces
        return parts


def _lists_pages(page: Page) -> bool:
    return any(embed.kind in (PAGE_CARDS, PAGE_LIST) for embed in page.document.embeds)


def _whole_page(
    page: Page, parts: list[LinkedPart], bodies: BodyWriter, frames: PageWriter
) -> bytes:
    into = Destination(page.url)
    body = bodies.write(page, parts, into) + bodies.rule_link(page, into)
    # Where the menu cannot list all of a folder, its index page must.
    if not _lists_pages(page) and frames.navigation[page.language].hides_children_of(page):
        body += bodies.cards(page, into)
    return frames.write(page, body, bodies.description(page))
