"""The pages of a site, and the tree that their addresses make."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from math import inf
from typing import Literal, NamedTuple
from urllib.parse import quote

from harcrend.output import as_on_any_disk
from harcrend.parse.anchors import folded
from harcrend.parse.document import Document, Embed, SectionEnd
from harcrend.parse.titles import GLOSSARY_NAMES
from harcrend.problems import Problem, Severity
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Placed, Sources
from harcrend.sources.other_tools import MenuEntry

PageKind = Literal[
    "home", "section", "page", "glossary", "screen", "fight", "characters", "calculator", "book"
]

_DIGITS = re.compile(r"(\d+)")


@dataclass(eq=False)
class Page:
    home: str  # "" or "en/".
    route: str  # The same in every language: "combat/aiming/".
    language: str
    title: str
    document: Document
    file: str = ""  # Empty for a generated page.
    kind: PageKind = "page"
    game: str = ""  # That of its top folder, or of its calculator.
    parent: "Page | None" = None
    children: list["Page"] = field(default_factory=list)
    anchors: dict[str, str] = field(default_factory=dict)  # With those of its embeds.
    listed_title: str = ""  # From `nav` of MkDocs, or a SUMMARY.md.

    @property
    def path(self) -> str:
        return self.home + self.route

    @cached_property
    def url(self) -> str:
        return quote(self.path)

    @property
    def name(self) -> str:
        return self.route.removesuffix("/").rpartition("/")[2]

    @property
    def nav_title(self) -> str:
        front_matter = self.document.front_matter
        return front_matter.nav or self.listed_title or front_matter.title or self.title

    def list_as(self, title: str) -> None:
        """As in MkDocs, this is also the title of a page that has none of its own."""
        self.listed_title = self.listed_title or title
        if self.route and not (self.document.title or self.document.front_matter.title):
            self.title = self.listed_title or self.title

    @cached_property
    def section_titles(self) -> dict[str, str]:
        return {heading.anchor: heading.title for heading in self.document.headings}

    def ancestors(self) -> list["Page"]:
        """From the home page down."""
        return [*self.parent.ancestors(), self.parent] if self.parent else []

    def walk(self) -> Iterator["Page"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Summary(NamedTuple):
    file: str
    route: str  # Of its folder.
    entries: tuple[MenuEntry, ...]


def generated_document(embed: Embed) -> Document:
    return Document(parts=[embed, SectionEnd("", "")], embeds=[embed])


class PageTree:
    """The pages of one language, by route. A folder with no index page gets one."""

    def __init__(self, sources: Sources, language: str) -> None:
        self.problems: list[Problem] = []
        self.pages: dict[str, Page] = {}
        self.summaries: list[Summary] = []
        self.language = language
        self.home = sources.home(language)
        self._sources = sources
        self._on_disk: dict[str, Page] = {}
        self._games = sources.config.game_names

    def add_written(self, documents: Mapping[SourceFile, Document]) -> None:
        written = [each for each in self._sources.pages if each.language == self.language]
        displaced = []
        for placed in sorted(written, key=_claim_to_folder):
            folder, _, stem = placed.path.rpartition(".")[0].rpartition("/")
            folder_route = f"{folder}/" if folder else ""
            is_index = stem.lower() == "index" or (
                _stand_in_rank(placed) > 0 and not self.at(folder_route)
            )
            route = folder_route if is_index else f"{folder_route}{stem}/"
            if menu := documents[placed.file].menu:
                self.summaries.append(Summary(placed.file.name, folder_route, menu))
            elif holder := self.at(route):
                displaced.append((placed.file, folder_route, stem, holder))
            else:
                self._add_file(route, placed.file, documents[placed.file])
        # Last, so that none takes the address that another page has by its name.
        for file, folder_route, stem, holder in displaced:
            routes = (f"{folder_route}{stem}-{number}/" for number in count(2))
            route = next(route for route in routes if not self.at(route))
            self._add_file(route, file, documents[file], _title_from(stem))
            message = (
                f"{holder.file} has the address '/{holder.path}', so this page is at "
                f"'/{self.home}{route}'. Rename it to choose another."
            )
            self.problems.append(Problem(file.name, None, message, Severity.WARNING))

    def at(self, route: str) -> Page | None:
        """Capitals make no difference, as they make none to the disks of Windows and macOS."""
        return self._on_disk.get(as_on_any_disk(route))

    def folder_of(self, summary: Summary) -> Page:
        return self.at(summary.route) or self.pages[""]

    def _add_file(self, route: str, file: SourceFile, document: Document, name: str = "") -> None:
        title = document.title.title if document.title else document.front_matter.title
        self.add(route, title or name, document, file.name)

    def add(
        self, route: str, title: str, document: Document, file: str = "", kind: PageKind = "page"
    ) -> None:
        if other := self.at(route):
            message = (
                f"The address '/{route}' is also that of {file or 'a calculator'}. Rename one."
            )
            self.problems.append(Problem(other.file, None, message))
            return
        page = Page(self.home, route, self.language, title, document, file, kind)
        top = document.embeds[0].name.split(".") if kind == "calculator" else route.split("/")
        page.game = top[0] if top[0] in self._games else ""
        page.anchors = dict(document.anchors)
        page.title = title or _title_from(page.name) or self._untitled_home()
        self.pages[route] = self._on_disk[as_on_any_disk(route)] = page

    def arrange(self) -> Page:
        """Joins the pages into a tree, in navigation order, and gives its root."""
        self._folder("")
        for page in list(self.pages.values()):
            self._attach(page)
        for page in self.pages.values():
            page.children.sort(key=_navigation_order)
            page.kind = _kind(page)
        return self.pages[""]

    def _attach(self, page: Page) -> None:
        if page.route and not page.parent:
            page.parent = self._folder(page.route.removesuffix(f"{page.name}/"))
            page.parent.children.append(page)
            self._attach(page.parent)

    def _folder(self, route: str) -> Page:
        if not self.at(route):
            self.add(route, "", generated_document(Embed("pages", "")))
        return self._on_disk[as_on_any_disk(route)]

    def _untitled_home(self) -> str:
        return self._sources.config.title_in(self.language) or _title_from(self._sources.name)


def _claim_to_folder(placed: Placed) -> tuple[int, int]:
    return _stand_in_rank(placed), -placed.file.name.count("/")


def _stand_in_rank(placed: Placed) -> int:
    """For want of an index.md, a README is its folder's page, or else a wiki's Home."""
    stem = placed.path.rpartition(".")[0].lower()
    return 1 if stem.rpartition("/")[2] == "readme" else 2 if stem == "home" else 0


def _title_from(name: str) -> str:
    """`02-combat_rules` is "Combat rules". A name with spaces was written to be read as it is."""
    if " " not in name:
        name = re.sub(
            r"(?<!\d)-|-(?!\d)|_", " ", re.sub(r"^(?:\d{1,3}[-_])+(?=\D)", "", name)
        ).strip()
    return name[:1].upper() + name[1:]


def _navigation_order(page: Page) -> tuple[float, list[int | str], str]:
    order = page.document.front_matter.order
    pieces = enumerate(_DIGITS.split(page.name))
    natural = [int(piece) if index % 2 else folded(piece) for index, piece in pieces]
    return inf if order is None else order, natural, page.name


def _kind(page: Page) -> PageKind:
    if not page.route:
        return "home"
    if page.kind != "page":
        return page.kind
    if page.children:
        return "section"
    if folded(page.name) in GLOSSARY_NAMES:
        return "glossary"
    if any(embed.kind == "fight" for embed in page.document.embeds):
        return "fight"
    if any(embed.kind == "characters" for embed in page.document.embeds):
        return "characters"
    return "screen" if page.document.front_matter.layout == "screen" else "page"
