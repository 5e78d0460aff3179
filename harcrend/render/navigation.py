"""The ways from a page to others: the menu, its contents list, and the previous and next page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from harcrend.link.menu import LONGEST_LIST, Entry
from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page
from harcrend.parse.document import Heading

# Every page carries the menu, so a full one would make a site's size grow quadratically.
_WHOLE_MENU_PAGES = 80


class Link(NamedTuple):
    title: str
    url: str


class NavItem(NamedTuple):
    """A page, or a folder with its index page. Large sites list only the reader's surroundings."""

    title: str
    url: str
    game: str
    current: bool
    open: bool  # The current page is this one, or lies below it.
    children: tuple["NavItem", ...]
    shortened: bool  # Some children are left out; the page at `url` lists them all.
    is_heading: bool  # It has no page of its own, so `url` is of one that stands in.
    outside: str  # The whole address of a link to another site.


class ContentsItem(NamedTuple):
    title: str
    anchor: str
    children: list["ContentsItem"]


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

    def needs_cards(self, folder: Page) -> bool:
        """Where the menu cannot list all of a folder, its own page must."""
        is_shortened = not self._whole and len(folder.children) > LONGEST_LIST
        return is_shortened and not folder.embeds(PAGE_CARDS, PAGE_LIST)


def _index_of(folder: Entry) -> Page | None:
    """The page that can list all of its entries: that of the one folder that holds them."""
    holders = {each.page.parent if each.page else None for each in folder.children}
    holder = holders.pop() if len(holders) == 1 else None
    if folder.page:
        return holder if holder is folder.page else None
    return holder if len(folder.children) > LONGEST_LIST else None


def _is_read(page: Page | None) -> TypeGuard[Page]:
    """Whether it has a place among the previous and next pages."""
    return bool(page and not page.calculator and not page.document.front_matter.redirect_to)


def trail(page: Page) -> tuple[Link, ...]:
    return tuple(map(_link, page.ancestors()[1:]))


def contents(headings: Sequence[Heading]) -> list[ContentsItem]:
    """The two highest levels."""
    items: list[ContentsItem] = []
    outer = inner = 6  # The levels of the latest item, and of its latest child.
    for heading in headings:
        item = ContentsItem(heading.title, heading.anchor, [])
        if heading.level <= outer:
            items.append(item)
            outer, inner = heading.level, 6
        elif heading.level <= inner:
            items[-1].children.append(item)
            inner = heading.level
    return items


def _link(page: Page) -> Link:
    return Link(page.nav_title, page.url)
