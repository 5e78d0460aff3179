"""The pages of a site, their addresses, and the tree that those make."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count
from math import inf
from typing import Literal, NamedTuple
from urllib.parse import quote

from harcrend.output import as_on_any_disk
from harcrend.parse.document import Document, Embed, SectionEnd
from harcrend.parse.names import GLOSSARY_NAMES, folded
from harcrend.problems import Problem, Severity
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Placed, Sources
from harcrend.sources.other_tools import MenuEntry

PageKind = Literal[
    "home", "section", "page", "glossary", "screen", "fight", "characters", "calculator", "book"
]

PAGE_CARDS, PAGE_LIST = "pages", "list"  # The embeds that show other pages.

_DIGITS = re.compile(r"(\d+)")


class Target(NamedTuple):
    """Where a link leads. Links are relative, which keeps a site working under any sub-path."""

    url: str  # From the site's root.
    anchor: str = ""
    query: str = ""

    @property
    def from_root(self) -> str:
        return self.url + self.query + fragment(self.anchor)

    def seen_from(self, url: str) -> str:
        if self.url == url and self.anchor and not self.query:
            return fragment(self.anchor)
        return root_from(url) + self.from_root


def root_from(url: str) -> str:
    return "../" * url.count("/") or "./"


@lru_cache(maxsize=4096)  # Most links are to the same few glossary entries and sections.
def fragment(anchor: str) -> str:
    return f"#{quote(anchor, safe=':=&/')}" if anchor else ""


class Term(NamedTuple):
    entry: Target  # In its glossary.
    names: tuple[str, ...]


class Backlink(NamedTuple):
    title: str
    url: str
    is_calculator: bool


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
    calculator: str = ""  # The name of the one whose own page this is.
    parent: "Page | None" = None
    children: list["Page"] = field(default_factory=list)
    anchors: dict[str, str] = field(default_factory=dict)  # With those of its embeds.
    listed_title: str = ""  # From `nav` of MkDocs, or a SUMMARY.md.
    terms: tuple[Term, ...] = ()  # That hold here, those of the nearest glossary first.
    backlinks: dict[str, list[Backlink]] = field(default_factory=dict)  # By section.
    redirect: Target | str | None = None  # Text is an outside address.
    problems: list[Problem] = field(default_factory=list)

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

    def embeds(self, *kinds: str) -> list[Embed]:
        return [embed for embed in self.document.embeds if embed.kind in kinds]

    def report(
        self, message: str, line: int | None = None, severity: Severity = Severity.LOOSE_END
    ) -> None:
        self.problems.append(Problem(self.file, line, message, severity))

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


def generated_document(kind: str, name: str = "") -> Document:
    embed = Embed(kind, name)
    return Document(parts=[embed, SectionEnd("", "")], embeds=[embed])


class PageTree:
    """The pages of one language, by route. A folder with no index page gets one."""

    def __init__(
        self, sources: Sources, language: str, documents: Mapping[SourceFile, Document]
    ) -> None:
        self.pages: dict[str, Page] = {}
        self.summaries: list[Summary] = []
        self.language = language
        self.home = sources.homes[language]
        self._games = sources.config.game_names
        self._site_title = sources.config.title_in(language) or _title_from(sources.name)
        self._on_disk: dict[str, Page] = {}

        written = [each for each in sources.pages if each.language == language]
        displaced = []
        # The first to ask for an address gets it.
        written.sort(key=lambda each: (_stand_in_rank(each), -each.file.name.count("/")))
        for placed in written:
            file, document = placed.file.name, documents[placed.file]
            folder, slash, stem = placed.path.rpartition(".")[0].rpartition("/")
            folder += slash
            stands_in = _stand_in_rank(placed) > 0 and not self.at(folder)
            route = folder if stands_in or stem.lower() == "index" else f"{folder}{stem}/"
            if document.menu:
                self.summaries.append(Summary(file, folder, document.menu))
            elif holder := self.at(route):
                displaced.append((file, document, folder, stem, holder))
            else:
                self.add(route, document, file)
        # Last, so that none takes the address that another page has by its name.
        for file, document, folder, stem, holder in displaced:
            routes = (f"{folder}{stem}-{number}/" for number in count(2))
            free = next(route for route in routes if not self.at(route))
            page = self.add(free, document, file, _title_from(stem))
            message = (
                f"{holder.file} has the address '/{holder.path}', so this page is at "
                f"'/{page.path}'. Rename it to choose another."
            )
            page.report(message, severity=Severity.WARNING)

    def at(self, route: str) -> Page | None:
        """Capitals make no difference, as they make none to the disks of Windows and macOS."""
        return self._on_disk.get(as_on_any_disk(route))

    def add(self, route: str, document: Document, file: str = "", title: str = "") -> Page:
        """`title` serves if the document has none, and else the route's last name does."""
        own = document.title.title if document.title else document.front_matter.title
        page = Page(self.home, route, self.language, own or title, document, file)
        page.title = page.title or _title_from(page.name) or self._site_title
        page.anchors = dict(document.anchors)
        self.pages[route] = self._on_disk[as_on_any_disk(route)] = page
        return page

    def arrange(self) -> None:
        """Joins the pages into a tree, in navigation order."""
        self._folder("")
        for page in list(self.pages.values()):
            self._attach(page)
        for page in self.pages.values():
            page.children.sort(key=_navigation_order)
            page.kind = _kind(page)
            top = page.calculator.partition(".")[0] or page.route.partition("/")[0]
            page.game = top if top in self._games else ""

    def _attach(self, page: Page) -> None:
        if page.route and not page.parent:
            page.parent = self._folder(page.route.removesuffix(f"{page.name}/"))
            page.parent.children.append(page)
            self._attach(page.parent)

    def _folder(self, route: str) -> Page:
        return self.at(route) or self.add(route, generated_document(PAGE_CARDS))


def _stand_in_rank(placed: Placed) -> int:
    """A folder with no index.md takes its README (1) as its page, or else a wiki's Home (2)."""
    stem = placed.path.rpartition(".")[0].lower()
    return 1 if stem.rpartition("/")[2] == "readme" else 2 if stem == "home" else 0


def _title_from(name: str) -> str:
    """`02-combat_rules` is "Combat rules". A name with spaces was written to be read as it is."""
    if " " not in name:
        unnumbered = re.sub(r"^(?:\d{1,3}[-_])+(?=\D)", "", name)
        name = re.sub(r"(?<!\d)-|-(?!\d)|_", " ", unnumbered).strip()
    return name[:1].upper() + name[1:]


def _navigation_order(page: Page) -> tuple[float, list[int | str], str]:
    order = page.document.front_matter.order
    pieces = enumerate(_DIGITS.split(page.name))
    natural = [int(piece) if index % 2 else folded(piece) for index, piece in pieces]
    return inf if order is None else order, natural, page.name


def _kind(page: Page) -> PageKind:
    if not page.route:
        return "home"
    if page.calculator:
        return "calculator"
    if page.children:
        return "section"
    if folded(page.name) in GLOSSARY_NAMES:
        return "glossary"
    if page.embeds("fight"):
        return "fight"
    if page.embeds("characters"):
        return "characters"
    return "screen" if page.document.front_matter.layout == "screen" else "page"
