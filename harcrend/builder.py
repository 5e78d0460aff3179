"""Runs the stages of a build: find, parse, link, render, write."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from harcrend.link.files import Addresses
from harcrend.link.hidden import left_out, without_hidden, without_unused
from harcrend.link.pages import Target
from harcrend.link.site import Site
from harcrend.offline import FILE_LIST, Inventory, app_files
from harcrend.output import Content, OutputFolder, size_warnings
from harcrend.own_rules import HouseRules, lines_that_may_need_them
from harcrend.parse.document import Document
from harcrend.parse.library import Library
from harcrend.problems import BuildError, Problem, in_order
from harcrend.render.accents import accent_styles
from harcrend.render.context import redirect
from harcrend.render.renderer import Rendering
from harcrend.render.theme import Theme
from harcrend.search import SearchPage, indexing
from harcrend.sources.catalogues import Catalogues, core_setup, own_wording_keys
from harcrend.sources.files import MANIFEST, SourceFile
from harcrend.sources.find import Sources, find_sources
from rules.service import Service

# These depend only on their files, so they serve every build until one of those changes.
_theme = lru_cache(maxsize=2)(Theme)
_catalogues = lru_cache(maxsize=4)(Catalogues)


class Report(NamedTuple):
    pages: int
    warnings: list[Problem]
    left_out: list[str]
    hints: list[str]

    def summary(self, out: Path, seconds: float) -> str:
        pages = f"{self.pages} page{'s' if self.pages > 1 else ''}"
        warnings = [warning.describe(lenient=True) for warning in self.warnings]
        built = f"Built {pages} into {out} in {seconds:.1f} s."
        return "\n".join([*warnings, *self.left_out, *self.hints, built])


class Builder:
    """Builds one source folder into one output folder, again and again, reusing what it can."""

    def __init__(
        self, source: Path, out: Path, *, lenient: bool = False, base_url: str | None = None
    ) -> None:
        self.source = source
        self.out = out
        self.lenient = lenient
        self._base_url = base_url
        self._output = OutputFolder(out, source)
        self._library = Library()
        self._rendering: Rendering | None = None
        self._inventory = Inventory()
        self._house = lru_cache(maxsize=1)(HouseRules)
        self._search_pages: list[SearchPage] = []
        self._index: tuple[list[SearchPage], dict[str, bytes]] = ([], {})

    def check_folders(self) -> None:
        if not self.source.is_dir():
            raise BuildError(Problem(str(self.source), None, "There is no such folder."))
        self._output.check()

    def find(self) -> Sources:
        sources = find_sources(self.source)
        if self._base_url is None:
            return sources
        return replace(sources, config=replace(sources.config, base_url=self._base_url))

    def build(self, sources: Sources | None = None, *, keep_index: bool = False) -> Report:
        """Raises `BuildError`. With `keep_index`, the search index stays as it last was."""
        self.check_folders()
        sources = sources or self.find()
        with self._library.parsing([page.file for page in sources.pages]) as documents:
            catalogues = _catalogues(sources.wording, sources.languages, own_wording_keys(sources))
        sources, questions = without_hidden(sources, documents)
        problems = [*sources.problems, *catalogues.problems, *questions]
        try:
            catalogues.raise_errors()
            theme = _theme(sources.theme, accent_styles(sources.config.games))
            site, house = self._link(sources, documents, catalogues, theme)
            problems += (*house.warnings, *site.problems, *house.problems_in(site))
            # A build that will fail still renders, to find every mistake, but skips slow stages.
            files, client_config = ({}, {}) if self._stops(problems) else _runtime(site, house)
            self._rendering = rendering = Rendering(site, theme, client_config, self._rendering)
            problems += rendering.problems
            is_indexed = not keep_index and not self._stops(problems)
            with indexing(rendering.search_pages if is_indexed else []) as finish:
                files |= dict(rendering.files()) | app_files(site, theme)
                if is_indexed:
                    self._index = (rendering.search_pages, finish())
        except BuildError as error:
            raise BuildError(*problems, *error.problems, lenient=self.lenient) from error
        self._stop_at(problems)
        self._search_pages = rendering.search_pages
        files |= {".nojekyll": b"", **theme.files, **self._index[1]}
        return self._write(site, theme, files, problems)

    def update_index(self) -> bool:
        """Indexes the last build's pages for the next. Safe beside a build. False if up to date."""
        pages = self._search_pages
        if pages == self._index[0]:
            return False
        with indexing(pages) as finish:
            self._index = (pages, finish())
        return True

    def _link(
        self,
        sources: Sources,
        documents: Mapping[SourceFile, Document],
        catalogues: Catalogues,
        theme: Theme,
    ) -> tuple[Site, HouseRules]:
        setup = core_setup(sources, catalogues)
        try:
            house = self._house(sources.house, sources.wording, catalogues, sources.config.games)
        except BuildError as error:
            # The pages are checked without the house rules, so that one run lists every mistake.
            site = Site(sources, documents, Service(setup), theme.templates)
            unsure = lines_that_may_need_them(documents)
            sure = [each for each in site.problems if (each.file, each.line) not in unsure]
            raise BuildError(*error.problems, *sure) from error
        return Site(sources, documents, house.service(setup), theme.templates, house.cited), house

    def _write(
        self, site: Site, theme: Theme, files: dict[str, Content], problems: list[Problem]
    ) -> Report:
        sources = without_unused(site)
        addresses = Addresses(site, sources.attachments, {MANIFEST, FILE_LIST, *files})
        problems += addresses.problems
        self._stop_at(problems)
        files |= addresses.attachments
        for path, page in addresses.old.items():
            files[path] = redirect(theme, page, Target(page.url), path)
        self._output.write(files | {FILE_LIST: self._inventory.of(files)})
        warnings = in_order([*problems, *size_warnings(files)])
        unpublished = list(left_out(sources.excluded, site.pages))
        return Report(len(site.pages), warnings, unpublished, site.lists.hints)

    def _stops(self, problems: Iterable[Problem]) -> bool:
        return any(problem.stops_build(self.lenient) for problem in problems)

    def _stop_at(self, problems: list[Problem]) -> None:
        if self._stops(problems):
            raise BuildError(*problems, lenient=self.lenient)


def _runtime(site: Site, house: HouseRules) -> tuple[dict[str, Content], dict[str, object]]:
    """Python's files, and what tells the scripts where they are."""
    if not site.runs_python:
        return {}, {}
    from harcrend.runtime.packing import pack  # Slow to load, and many sites need none.

    try:
        files, config = pack(site.service.setup.to_json(), house.sources)
    except OSError as error:
        raise BuildError(Problem("runtime", None, str(error))) from error
    return dict(files), {"runtime": config}
