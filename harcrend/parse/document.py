"""A parsed page: finished HTML, with slots for all that depends on the rest of the site."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from harcrend.parse.front_matter import FrontMatter
from harcrend.problems import Problem
from harcrend.sources.other_tools import MenuEntry
from harcrend.sources.secrecy import Mark

FOOTNOTES = "fn:"  # The section that holds them.

Syntax = Literal["markdown", "wiki", "html", "footnote"]


class Prose(NamedTuple):
    """Unescaped text in which glossary terms and dice may be marked up."""

    text: str


class Anchor(NamedTuple):
    """An attribute that gives its element a name to link to."""

    name: str
    attribute: str = "id"


@dataclass(eq=False, slots=True)
class Reference:
    """An attribute that points into the site. The same words may lead elsewhere on another page."""

    attribute: str
    target: str
    line: int
    syntax: Syntax
    section: str


@dataclass(eq=False, slots=True)
class Inclusion(Reference):
    """`![[Note#Part]]`. The link stage puts that part in its place, or else a link with `text`."""

    text: str


class Embed(NamedTuple):
    kind: str
    name: str
    line: int = 0
    section: str = ""

    def __str__(self) -> str:
        return f"::{self.kind} {self.name}".strip()


class Value(NamedTuple):
    """A number of the rules, from `:value[path]`."""

    path: str
    line: int


class Wording(NamedTuple):
    """An entry of the catalogue, in the page's language."""

    key: str


class SectionEnd(NamedTuple):
    """Closes a section, and names the next. The text before the first heading is section ""."""

    closed: str
    opened: str


class TableTools(NamedTuple):
    """What stands above a table: a filter if it is long, and a button if it has a die."""

    die: str
    is_long: bool


Part = str | Prose | Anchor | Reference | Embed | Value | Wording | SectionEnd | TableTools


class Heading(NamedTuple):
    level: int
    title: str
    anchor: str
    line: int
    explicit: bool  # The author chose the anchor.
    also: tuple[str, ...] = ()  # Further forms of a glossary term.


class Unrendered(NamedTuple):
    kind: str  # Of another tool's syntax, such as "{% include %}".
    outcome: str
    line: int


@dataclass(eq=False)
class Document:
    """Compared by identity: an unchanged file keeps its document from build to build."""

    front_matter: FrontMatter = field(default_factory=FrontMatter)
    title: Heading | None = None
    lead: list[str | Value] = field(default_factory=list)  # The first paragraph, as plain text.
    parts: list[Part] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    anchors: dict[str, str] = field(default_factory=dict)  # Each id, and the section it is in.
    references: list[Reference] = field(default_factory=list)
    extents: dict[str, slice] = field(default_factory=dict)  # The parts of each named block.
    marks: list[Mark] = field(default_factory=list)  # Why it may be meant to stay off the site.
    comments: int = 0  # And secret passages, that were left out.
    markup: list[str] = field(default_factory=list)  # Scripts and attributes that may name files.
    embeds: list[Embed] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    tables: int = 0
    unrendered: list[Unrendered] = field(default_factory=list)
    menu: tuple[MenuEntry, ...] = ()  # Of a SUMMARY.md, which is then no page.
    problems: list[Problem] = field(default_factory=list)
    readable: bool = True  # If not, links into it are not checked: they would only add noise.
