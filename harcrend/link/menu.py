"""The menu of a language: its tree of folders, or else what `mkdocs.yml` or `SUMMARY.md` lists."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from math import inf

from harcrend.link.pages import Page, PageTree
from harcrend.problems import Problem, warning
from harcrend.sources.find import Sources
from harcrend.sources.other_tools import MenuEntry

LONGEST_LIST = 30  # That a reader can look through.

_OUTSIDE = ("https://", "http://", "mailto:")
_HOLDS_WHOLE_BOOK = ("", "src/", "docs/")
_SEPARATOR = re.compile(r"[-_. ]+")


@dataclass(eq=False)
class Entry:
    """A page, an outside address, or with neither a heading over its children."""

    title: str
    page: Page | None = None
    children: list["Entry"] = field(default_factory=list)
    outside: str = ""

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children:
            yield from child.walk()


def menu_of(tree: PageTree, sources: Sources) -> Entry:
    """Also gives the pages the titles and the order that the book lists them with."""
    home, pages = tree.pages[""], _by_file(tree, sources)
    lists = {each.route: each.entries for each in tree.summaries}
    if sources.book.menu:
        lists[""] = sources.book.menu
    listed = {route: list(_listed(entries, pages)) for route, entries in lists.items()}
    places: dict[Page, int] = {}
    for top in (entry for entries in listed.values() for entry in entries):
        for page in filter(None, (entry.page for entry in top.walk())):
            for step in (*page.ancestors(), page):
                places.setdefault(step, len(places))
    for page in tree.pages.values():
        page.children.sort(key=lambda child: places.get(child, inf))
    whole = next(filter(None, map(listed.get, _HOLDS_WHOLE_BOOK)), None)
    if not whole or not places:
        return from_folders(home, listed)
    # No list can name the pages of the calculators, as they have no files.
    calculators = [
        from_folders(folder, {})
        for folder in home.children
        if folder not in places and any(page.calculator for page in folder.children)
    ]
    return Entry(home.nav_title, home, _without(home, whole) + calculators)


def unknown_files(tree: PageTree, sources: Sources) -> Iterator[Problem]:
    menus = {each.file: each.entries for each in tree.summaries} | {
        sources.book.file: sources.book.menu
    }
    pages = (*sources.pages, *sources.excluded) if any(menus.values()) else ()
    known = {name for page in pages for name in (page.file.name, sources.config.prefix + page.path)}
    for file, entries in menus.items():
        for target in (target for entry in entries for target in entry.targets()):
            if target.endswith(".md") and ":" not in target and target not in known:
                message = f"The menu lists '{target}', but there is no such page."
                yield warning(file, message)


def from_folders(page: Page, listed: Mapping[str, list[Entry]]) -> Entry:
    """`listed` has the menus of the folders that have their own, by route."""
    children = _without(page, listed.get(page.route, [])) or _in_chapters(
        [from_folders(child, listed) for child in page.children]
    )
    return Entry(page.nav_title, page, children)


def _without(page: Page, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.page is not page or entry.children]


def _in_chapters(entries: list[Entry], place: int = 0) -> list[Entry]:
    """Folds a long row of numbered files: 010_01 goes under 010, and 021 under 020 if need be.

    `place` says which of the numbers in a name counts.
    """
    leading = {entry: _leading_numbers(entry) for entry in entries}
    numbers = {entry: found[place] for entry, found in leading.items() if place < len(found)}
    if len(numbers) <= LONGEST_LIST:
        return entries
    distinct = set(numbers.values())
    step = 1 if len(distinct) <= LONGEST_LIST else 10
    # Where the files are just counted, the tenth is no chapter over the next nine.
    is_counted = step > 1 and len(distinct) > 0.9 * (max(distinct) - min(distinct))
    chapters = []
    for number, run in groupby(entries, lambda each: numbers.get(each, -1) // step):
        first, *rest = group = list(run)
        if number < 0 or not rest:
            chapters += group
        elif is_counted:
            chapters.append(Entry(f"{first.title} – {rest[-1].title}", None, group))
        else:
            rest = _in_chapters(rest, place + 1 if step == 1 else place)
            chapters.append(Entry(first.title, first.page, first.children + rest))
    return chapters if len(chapters) <= 2 * LONGEST_LIST else entries


def _leading_numbers(entry: Entry) -> list[int]:
    parts = _SEPARATOR.split(entry.page.name) if entry.page else []
    return [int(part) for part in takewhile(str.isdecimal, parts)]


def _by_file(tree: PageTree, sources: Sources) -> dict[str, Page]:
    """One `nav` serves every language, with or without the language's folder in its paths."""
    pages = {page.file: page for page in tree.pages.values() if page.file}
    written = (each for each in sources.pages if each.file.name in pages)
    return {sources.config.prefix + each.path: pages[each.file.name] for each in written} | pages


def _listed(nav: Iterable[MenuEntry], pages: Mapping[str, Page]) -> Iterator[Entry]:
    """An entry whose page is left out goes too, as its title may be a secret."""
    for title, target, below in nav:
        page = pages.get(target)
        if page:
            page.list_as(title)
        children = list(_listed(below, pages))
        if page:  # Below it may be links to its own sections.
            yield Entry(title or page.nav_title, page, _without(page, children))
        elif target.startswith(_OUTSIDE):
            yield Entry(title or target, outside=target)
        elif target or not children:
            yield from children
        elif _is_index(children[0].page) and not children[0].children:
            yield Entry(title, children[0].page, children[1:])
        else:
            yield Entry(title, None, children)


def _is_index(page: Page | None) -> bool:
    return page is not None and posixpath.basename(page.file).lower() in ("index.md", "readme.md")
