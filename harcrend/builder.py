"""Runs the stages of a build: find, parse, link, render, write."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from harcrend.embeds import Embedder
from harcrend.link.files import Addresses, used_attachments
from harcrend.link.hidden import left_out, without_hidden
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
from harcrend.render.renderer import Rendered, Renderer
from harcrend.render.theme import Theme
from harcrend.search import SearchError, SearchPage, indexing
from harcrend.sources.catalogues import Catalogues, core_setup, own_wording_keys
from harcrend.sources.files import MANIFEST, SourceFile
from harcrend.sources.find import Sources, find_sources
from rules.service import Service

# These depend only on their files, so they serve every build until one of those changes.
_theme = lru_cache(maxsize=2)(Theme)
_catalogues = lru_cache(maxsize=4)(Catalogues)


@dataclass(frozen=True)
class Report:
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
        self._renderer = Renderer()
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
            own_keys = own_wording_keys(sources)
            catalogues = _catalogues(sources.wording, sources.languages, own_keys)
        sources, questions = without_hidden(sources, documents)
        documents = {page.file: documents[page.file] for page in sources.pages}
        problems = [*sources.problems, *catalogues.problems, *questions]
        try:
            catalogues.raise_errors()
            theme = _theme(sources.theme, accent_styles(sources.config.games))
            house = self._house_rules(sources, documents, catalogues, theme)
            problems += house.warnings
            service = house.service(core_setup(sources, catalogues))
            site = Site(sources, documents, service, Embedder(service, theme.templates))
            problems += (*site.problems, *house.unused(site.calculators))
            problems += house.link_citations(site.rule_refs)
            rendered, runtime_files = self._render(site, theme, service, house, problems)
            problems += rendered.problems
            skips_index = keep_index or self._stops(problems)
            with nullcontext() if skips_index else self._indexing(rendered.search_pages):
                framed = dict(rendered.files) | app_files(site, theme, service)
        except BuildError as error:
            problems += error.problems
            raise BuildError(*problems, lenient=self.lenient) from error
        self._stop_at(problems)

        self._search_pages = rendered.search_pages
        files = {".nojekyll": b"", **theme.files, **runtime_files, **framed, **self._index[1]}
        attachments = used_attachments(site)
        addresses = Addresses(site, attachments, {MANIFEST, FILE_LIST, *files})
        problems += addresses.problems
        self._stop_at(problems)
        files |= addresses.attachments
        for path, page in addresses.old.items():
            files[path] = redirect(theme, page, Target(page.url), path)
        self._output.write(files | {FILE_LIST: self._inventory.of(files)})
        warnings = in_order([*problems, *size_warnings(files)])
        unpublished = list(left_out(sources, documents, attachments))
        return Report(len(site.pages), warnings, unpublished, site.lists.hints)

    def update_index(self) -> bool:
        """Indexes the last build's pages for the next. Safe beside a build. False if up to date."""
        pages = self._search_pages
        if pages == self._index[0]:
            return False
        with self._indexing(pages):
            return True

    def _house_rules(
        self,
        sources: Sources,
        documents: Mapping[SourceFile, Document],
        catalogues: Catalogues,
        theme: Theme,
    ) -> HouseRules:
        """If they have mistakes, the pages are checked without them, so that one run lists all."""
        try:
            return self._house(sources.house, sources.wording, catalogues, sources.config.games)
        except BuildError as error:
            service = Service(core_setup(sources, catalogues))
            site = Site(sources, documents, service, Embedder(service, theme.templates))
            unsure = lines_that_may_need_them(documents)
            sure = [each for each in site.problems if (each.file, each.line) not in unsure]
            raise BuildError(*error.problems, *sure) from error

    @contextmanager
    def _indexing(self, pages: list[SearchPage]) -> Iterator[None]:
        """Pagefind works while the block runs."""
        try:
            with indexing(pages) as finish:
                yield
                self._index = (pages, finish())
        except (SearchError, OSError) as error:
            raise BuildError(Problem("search index", None, str(error))) from error

    def _render(
        self, site: Site, theme: Theme, service: Service, house: HouseRules, problems: list[Problem]
    ) -> tuple[Rendered, Mapping[str, Content]]:
        links = {
            language: {ref: target.from_root for ref, target in refs.targets.items()}
            for language, refs in site.rule_refs.items()
        }
        service = Service(service.setup._replace(links=links))
        client_config: dict[str, object] = {}
        files: Mapping[str, Content] = {}
        # A build that will fail still renders, to find every mistake, but need not wait for this.
        if site.runs_python and not self._stops(problems):
            from harcrend.runtime.packing import pack  # Slow to load, and many sites need none.

            try:
                files, client_config["runtime"] = pack(service.setup.to_json(), house.sources)
            except OSError as error:
                raise BuildError(Problem("runtime", None, str(error))) from error
        embedder = Embedder(service, theme.templates)
        return self._renderer.render(site, theme, service, embedder, client_config), files

    def _stops(self, problems: Iterable[Problem]) -> bool:
        return any(problem.stops_build(self.lenient) for problem in problems)

    def _stop_at(self, problems: list[Problem]) -> None:
        if self._stops(problems):
            raise BuildError(*problems, lenient=self.lenient)
