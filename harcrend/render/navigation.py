"""The ways from a page to others: the menu, its contents list, and the previous and next page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeGuard

from harcrend.link.menu import LONGEST_LIST, Entry
from harcrend.link.pages import Page
from harcrend.parse.document import Heading
from harcrend.render.context import ContentsItem, Link, NavItem

# Every page carries the menu, so a full one would make a site's size grow quadratically.
_WHOLE_MENU_PAGES = 80


class Navigation:
    """For the pages of one language."""

    def __init__(self, menu: Entry) -> None:
        self._menu = menu
        entries = list(menu.walk())
        self._whole = len(entries) <= _WHOLE_MENU_PAGES
        self._places = {
            child: (entry, position)
            for entry in entries
            for position, child in enumerate(entry.children)
        }
        # A page that is listed twice is at home in its first place.
        self._entries = {entry.page: entry for entry in reversed(entries) if entry.page}
        self._indexes = {entry: index for entry in entries if (index := _index_of(entry))}
        self._closed: dict[Entry, NavItem] = {}
        in_order = [page for page in dict.fromkeys(each.page for each in entries) if _is_read(page)]
        self.next = {page: _link(after) for page, after in pairwise(in_order)}
        self.previous = {page: _link(before) for before, page in pairwise(in_order)}

    def menu(self, page: Page) -> NavItem:
        """A page outside the menu, such as a whole book, opens the folder that it belongs to."""
        listed = next(each for each in (page, *reversed(page.ancestors())) if each in self._entries)
        way = [self._entries[listed]]
        while way[-1] in self._places:
            way.append(self._places[way[-1]][0])
        return self._item(self._menu, way, way[0] if listed is page else None)

    def _item(self, entry: Entry, way: list[Entry], current: Entry | None) -> NavItem:
        is_open = entry in way
        if not is_open and entry in self._closed:
            return self._closed[entry]
        shown = entry.children if self._whole else self._nearby(entry, way) if is_open else []
        below = (each.page for each in entry.walk() if each.page)
        page = entry.page or self._indexes.get(entry) or next(below, None)
        item = NavItem(
            title=entry.title,
            url=page.url if page else "",
            game=entry.page.game if entry.page else "",
            current=entry is current,
            open=is_open,
            children=tuple(self._item(child, way, current) for child in shown),
            shortened=len(shown) < len(entry.children),
            is_heading=not entry.page,
            outside=entry.outside,
        )
        if not is_open:
            self._closed[entry] = item
        return item

    def _nearby(self, folder: Entry, way: list[Entry]) -> list[Entry]:
        """All of them, if no page lists the rest."""
        if folder not in self._indexes:
            return folder.children
        step = way.index(folder)
        middle = self._places[way[step - 1]][1] if step else 0
        start = max(0, min(middle - LONGEST_LIST // 2, len(folder.children) - LONGEST_LIST))
        return folder.children[start : start + LONGEST_LIST]

    def hides_children_of(self, page: Page) -> bool:
        return not self._whole and len(page.children) > LONGEST_LIST


def _index_of(folder: Entry) -> Page | None:
    """The page that can list all of its entries: that of the one folder that holds them."""
    holders = {each.page.parent if each.page else None for each in folder.children}
    holder = holders.pop() if len(holders) == 1 else None
    if folder.page:
        return holder if holder is folder.page else None
    return holder if len(folder.children) > LONGEST_LIST else None


def _is_read(page: Page | None) -> TypeGuard[Page]:
    """Whether it has a place among the previous and next pages."""
    return bool(page and page.kind != "calculator" and not page.document.front_matter.redirect_to)


def trail(page: Page) -> tuple[Link, ...]:
    return tuple(map(_link, page.ancestors()[1:]))


def contents(headings: Sequence[Heading]) -> tuple[ContentsItem, ...]:
    """The two highest levels."""
    groups: list[tuple[Heading, list[Heading]]] = []
    for heading in headings:
        if not groups or heading.level <= groups[-1][0].level:
            groups.append((heading, []))
        elif not groups[-1][1] or heading.level <= groups[-1][1][-1].level:
            groups[-1][1].append(heading)
    return tuple(
        ContentsItem(
            heading.title,
            heading.anchor,
            tuple(ContentsItem(each.title, each.anchor, ()) for each in below),
        )
        for heading, below in groups
    )


def _link(page: Page) -> Link:
    return Link(page.nav_title, page.url)
