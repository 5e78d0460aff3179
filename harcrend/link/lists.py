"""Lists of a folder's pages. A key of their front matter is published only if a list names it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from math import inf
from typing import NamedTuple

from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page, PageTree
from harcrend.parse.document import Embed
from harcrend.parse.front_matter import USUAL_KEYS
from harcrend.parse.names import WikiLink, folded
from harcrend.problems import Problem, Severity, SourceError, suggestion, warning
from harcrend.reference.ranks import rank
from harcrend.sources.comments import plain_without_comments
from harcrend.sources.config import FILE, SiteConfig

YES = "✓"
_AS_SHOWN = {"true": YES, "false": "", "null": "", "~": ""}
_AS_TICKS = {YES: (YES,), "yes": (YES,), "igen": (YES,), "no": (), "nem": ()}
_KEY = re.compile(r'"([^"]+)"|([^\s,"]+)')
_WIKI_LINK = re.compile(r"\[\[([^\[\]]+)\]\]")
# Not those in brackets: "V, S, M (a feather, or fleece)".
_COMMA = re.compile(r", (?![^()]*\))")
_FEWEST_WORTH_A_LIST = 10
_MOST_SUGGESTED = 4
_LONGEST_SUGGESTED = 30
_MOST_CHIPS = 40
_LONGEST_CHIP = 40
_SHORT_TEXT = 6  # A column of no more characters is set narrow.

Fact = tuple[str, tuple[str, ...]]  # A heading, and the values of one page.


@dataclass
class Column:
    heading: str
    cells: list[tuple[str, ...]]  # The values of each entry.

    @cached_property
    def is_short(self) -> bool:
        return all(len(text) <= _SHORT_TEXT for text in (self.heading, *map(", ".join, self.cells)))

    @cached_property
    def chips(self) -> list[str]:
        """Its values, if they are few and short enough to choose among."""
        uses = defaultdict(list)
        for value in chain(*self.cells):
            uses[value.lower()].append(value)  # "Wizard" and "wizard" are one chip.
        values = [spellings[0] for spellings in uses.values()]
        tells_apart = any(len(spellings) < len(self.cells) for spellings in uses.values())
        if not tells_apart or len(values) > _MOST_CHIPS or max(map(len, values)) > _LONGEST_CHIP:
            return []
        return sorted(values, key=lambda value: (float(rank(value) or inf), folded(value)))


class Listing(NamedTuple):
    entries: list[tuple[str, str]]  # The title and the URL of each.
    columns: list[Column]


class Lists:
    def __init__(self, trees: Sequence[PageTree], config: SiteConfig) -> None:
        self.problems: list[Problem] = []
        self.on: dict[Page, dict[Embed, Listing]] = defaultdict(dict)
        self._facts: dict[Page, dict[str, Fact]] = defaultdict(dict)
        pages = [page for tree in trees for page in tree.pages.values()]
        for folder, keys in config.lists.items():
            hosts = [page for tree in trees if (page := _folder_page(tree, folder, config))]
            for page in hosts:
                _end_with_list(page, keys)
            if not hosts:
                advice = suggestion(folder, {page.route[:-1] for page in pages if page.children})
                message = f"[lists] names '{folder}', but no such folder has pages. {advice}"
                self.problems.append(Problem(FILE, None, message.strip(), Severity.LOOSE_END))
        for page in pages:
            for embed in page.embeds(PAGE_LIST):
                self.on[page][embed] = self._listing(page, embed)
        self.hints = [hint for page in pages if (hint := self._hint(page))]

    def facts(self, page: Page) -> list[Fact]:
        """What the lists that hold this page say of it."""
        return [(name, values) for name, values in self._facts.get(page, {}).values() if values]

    def _listing(self, host: Page, embed: Embed) -> Listing:
        folder = host if host.children else host.parent or host
        entries = [page for page in folder.walk() if page is not host and _is_entry(page)]
        names = [quoted or bare for quoted, bare in _KEY.findall(embed.name)]
        headings = {name.lower(): name[0].upper() + name[1:].replace("_", " ") for name in names}
        known = {entry.key for page in entries for entry in page.document.front_matter.entries}
        for key in headings.keys() - known:
            message = f"No page of this list has '{key}' in its front matter. "
            message += suggestion(key, known)
            file, line = (host.file, embed.line) if embed.line else (FILE, None)
            self.problems.append(warning(file, message.strip(), line))
        columns = {
            key: Column(heading, _ticked([self._values(page, key) for page in entries]))
            for key, heading in headings.items()
        }
        for row, page in enumerate(entries):
            facts = self._facts[page]
            for key, column in columns.items():
                facts[key] = (column.heading, column.cells[row])
        return Listing([(page.title, page.url) for page in entries], list(columns.values()))

    def _values(self, page: Page, key: str) -> tuple[str, ...]:
        values: list[str] = []
        for entry in page.document.front_matter.entries:
            if entry.key == key:
                try:
                    values += _shown(entry.value)
                except SourceError as error:
                    page.report(str(error), entry.line, Severity.ERROR)
        return tuple(dict.fromkeys(values))

    def _hint(self, folder: Page) -> str:
        """For a folder whose pages share keys with short, recurring values."""
        entries = [page for page in folder.children if _is_entry(page) and page not in self._facts]
        if len(entries) < _FEWEST_WORTH_A_LIST:
            return ""
        pages_with = Counter[str]()
        values = defaultdict(set)
        for page in entries:
            written = page.document.front_matter.entries
            pages_with.update(list(dict.fromkeys(entry.key for entry in written)))
            for entry in written:
                values[entry.key].add(entry.value)
        keys = [
            f'"{key}"'
            for key, count in pages_with.items()
            if key not in USUAL_KEYS
            and 2 * count > len(entries)
            and 1 < len(values[key]) < count
            and max(map(len, values[key])) <= _LONGEST_SUGGESTED
        ]
        if not keys:
            return ""
        name = folder.route.rstrip("/") or "."
        setting = f'"{name}" = [{", ".join(keys[:_MOST_SUGGESTED])}]'
        return (
            f"The {len(entries)} pages of '{name}' could have a list to sort and filter. "
            f"To publish these keys, add to {FILE} under [lists]: {setting}"
        )


def _folder_page(tree: PageTree, written: str, config: SiteConfig) -> Page | None:
    path = "".join(f"{part}/" for part in re.split(r"[\\/]", written) if part not in ("", "."))
    inner = path.removeprefix(f"{config.pages}/").removeprefix(f"{tree.language}/")
    page = tree.at(path) or tree.at(inner)
    return page if page and page.children else None


def _end_with_list(page: Page, keys: Sequence[str]) -> None:
    """For a folder that `[lists]` names."""
    if not page.embeds(PAGE_LIST):
        embed, document = Embed(PAGE_LIST, " ".join(f'"{key}"' for key in keys)), page.document
        # The cards of a folder with no page of its own would only repeat the list.
        parts, embeds = (document.parts[:-1], document.embeds) if page.file else ([], [])
        parts = [*parts, embed, *document.parts[-1:]]
        page.document = replace(document, parts=parts, embeds=[*embeds, embed])


def _is_entry(page: Page) -> bool:
    is_index = page.embeds(PAGE_LIST, PAGE_CARDS)
    return page.kind == "page" and not is_index and not page.document.front_matter.redirect_to


@lru_cache(maxsize=4096)
def _shown(written: str) -> tuple[str, ...]:
    """One value as plain text, or several if commas part them."""
    text = " ".join(plain_without_comments(written).split())
    text = _WIKI_LINK.sub(lambda link: WikiLink.read(link[1]).text, text)
    if text.startswith("[") and text.endswith("]"):  # A list, in front matter that is not YAML.
        text = text[1:-1]
    return tuple(filter(None, (_AS_SHOWN.get(each.lower(), each) for each in _COMMA.split(text))))


def _ticked(column: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """A column of nothing but yes and no is shown like one of true and false."""
    words = [" ".join(values).lower() for values in column]
    if all(word in _AS_TICKS for word in words if word):
        return [_AS_TICKS.get(word, ()) for word in words]
    return column
