"""A parsed page: finished HTML, with slots for all that depends on the rest of the site."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from harcrend.problems import Problem
from harcrend.sources.other_tools import MenuEntry
from harcrend.sources.secrecy import Entry, Mark

FOOTNOTES = "fn:"  # The section that holds them.


class _Record:
    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Workers send these by the hundred thousand, and a dataclass's own way is far slower."""
        return type(self), tuple([getattr(self, name) for name in self.__slots__])


@dataclass(frozen=True, slots=True)
class Prose(_Record):
    """Unescaped text in which glossary terms may be linked."""

    text: str


@dataclass(frozen=True, slots=True)
class Anchor(_Record):
    """An attribute that gives its element a name to link to."""

    name: str
    attribute: str = "id"


@dataclass(frozen=True, slots=True)
class Reference(_Record):
    """An attribute that points at a page or a file of the site."""

    attribute: str
    target: str
    line: int
    syntax: Literal["markdown", "wiki", "html", "footnote"]
    section: str


@dataclass(frozen=True, slots=True)
class Embed(_Record):
    kind: str
    name: str
    line: int = 0
    section: str = ""

    def __str__(self) -> str:
        return f"::{self.kind} {self.name}".strip()


@dataclass(frozen=True, slots=True)
class Value(_Record):
    """A number of the rules, from `:value[path]`."""

    path: str
    line: int


@dataclass(frozen=True, slots=True)
class Wording(_Record):
    """An entry of the catalogue, in the page's language."""

    key: str


@dataclass(frozen=True, slots=True)
class SectionEnd(_Record):
    """Closes a section, and names the next. The text before the first heading is section ""."""

    closed: str
    opened: str


@dataclass(frozen=True, slots=True)
class Inclusion(_Record):
    """Another page, or a part of one, from `![[Note#Part]]`. The link stage puts it in."""

    reference: Reference
    text: str  # For a link, where it cannot be included.


@dataclass(frozen=True, slots=True)
class TableTools(_Record):
    """What stands above a table: a filter if it is long, and a button if it has a die."""

    die: str
    is_long: bool


Part = (
    str | Prose | Anchor | Reference | Embed | Value | Wording | SectionEnd | Inclusion | TableTools
)


@dataclass(frozen=True, slots=True)
class Heading(_Record):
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


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    nav: str = ""
    description: str = ""
    layout: str = ""
    order: float | None = None
    aliases: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()  # As written. Only those that a list names may be shown.
    redirect_to: str = ""  # An address, as written.
    redirect_from: tuple[str, ...] = ()
    day: str = ""  # When Hugo would publish it.
    cascade: Mark | None = None  # For it and the pages below it.
    published: bool = False  # It says so itself.
    opts_in: bool = False  # As Obsidian Publish asks, where the pages that do not are private.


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
