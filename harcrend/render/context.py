"""Puts each page's body into the theme's frame, and so decides what templates receive.

Every `url` is given from the site's root, so a template writes `{{ root }}{{ link.url }}`. Each
but redirect.html gets `root` ("./", "../../"), and `t` words a text: `t("site.results", count=3)`.

    page.html             See `Frames.page`
    book.html             The same, where `page.body` holds all the pages of a folder
    404.html              See `Frames.not_found`
    redirect.html         `language`, `title`, `address` (whole, or from the page)
    parts/cards.html      `cards`, each with a `title`, a `url` and a `description`
    parts/backlinks.html  `rules` and `calculators`, each with a `title` and a `url`
    parts/list.html       `listing` (`Listing` of link/lists.py), `rank`, `yes`
    parts/facts.html      `facts`, each a heading and its text
"""

import base64
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlsplit

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from harcrend.link.files import NOT_FOUND_PAGE
from harcrend.link.menu import LONGEST_LIST, Entry
from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page, Target, root_from
from harcrend.link.site import Site
from harcrend.parse.document import Heading
from harcrend.render.book import Book, book_chapters
from harcrend.render.theme import Theme

# What css/extra/ styles, other than the things that open on a tap.
_EXTRA_KINDS = ("home", "screen", "book", "fight", "calculator")
_EXTRA_PARTS = ("statblock", "entry-keys", "list-entry", "shortcuts", "data-resume")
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


class Frames:
    def __init__(self, site: Site, theme: Theme, client_config: Mapping[str, object]) -> None:
        self._site = site
        self._theme = theme
        self._modules = cache(theme.modules)
        self._say = {language: site.service.wording(language).say for language in site.trees}
        self._config = htmlsafe_json_dumps(client_config, separators=(",", ":"))
        self.navigation = {language: Navigation(menu) for language, menu in site.menus.items()}
        self.books = {
            folder: Book(folder, chapters, self._say[language]("site.book", title=folder.nav_title))
            for language, tree in site.trees.items()
            for folder, chapters in book_chapters(tree.pages[""])
        }
        self._book_paths = {book.page.path for book in self.books.values()}
        self._sites = {
            language: {
                "title": site.title(language),
                "home": tree.pages[""].url,  # "" or "en/".
                "has_calculators": site.runs_python,
                "content_security_policy": site.sources.config.content_security_policy,
            }
            for language, tree in site.trees.items()
        }

    def page(self, page: Page, body: str, description: str = "") -> bytes:
        if page.redirect:
            return redirect(self._theme, page, page.redirect, page.url)
        root = root_from(page.url)
        context = {
            "site": self._sites[page.language],
            "page": self._view(page, body, description),
            "nav": self.navigation[page.language].menu(page),  # The home page, with all below it.
            "root": root,
            "t": self._say[page.language],
            # The URL of a theme file, with `root` in front: "site.css", "images/icon.svg".
            "asset": lambda name: root + self._theme.urls[name],
            # The URLs of some scripts, and of all that they import.
            "modules": lambda *scripts: [root + url for url in self._modules(*scripts)],
            "config": self._config,  # For <script type="application/json" id="site-config">.
        }
        html = self._theme.render("book.html" if page.kind == "book" else "page.html", context)
        return _stamped(html.encode())

    def not_found(self) -> bytes:
        """It is shown at any address, so its style and script are inline.

        The script finds the site's root, and points every `<a data-from-root="en/">` there.
        """
        config, style = self._site.sources.config, self._theme.style
        script = self._theme.text("js/not-found.js")
        inline = {"style-src": style, "script-src": script}
        context = {
            "homes": [
                {"language": language, "site": site, "t": self._say[language]}
                for language, site in self._sites.items()
            ],
            "root": urlsplit(config.base_url).path.rstrip("/") + "/",
            "style": Markup(style),
            "script": Markup(script),
            "content_security_policy": _allowing(config.content_security_policy, inline),
        }
        return self._theme.render(NOT_FOUND_PAGE, context).encode()

    def _view(self, page: Page, body: str, description: str) -> dict[str, object]:
        navigation = self.navigation[page.language]
        book = next(filter(None, map(self.books.get, (*page.ancestors(), page))), None)
        shown = book.chapters if book and book.page is page else [page]
        has_bestiary = any(map(self._site.embeds.has_bestiary, shown))
        has_extra_parts = any(each in body for each in _EXTRA_PARTS)
        return {
            "kind": page.kind,
            "url": page.url,
            "language": page.language,
            "game": page.game,  # Empty outside the folders of the games.
            "title": page.title,
            "title_anchor": page.document.title.anchor if page.document.title else "",
            "description": description,
            "body": Markup(body),  # All that follows the title.
            "contents": _contents(page.document.headings),
            "trail": tuple(map(_link, page.ancestors()[1:])),  # Its folders, outermost first.
            "previous": navigation.previous.get(page),
            "next": navigation.next.get(page),
            "translations": list(self._translations(page)) if len(self._sites) > 1 else [],
            "book": book.url if book else None,  # The page that holds its whole top folder.
            "has_list": page in self._site.lists.on or has_bestiary,
            "has_extra_styles": page.kind in _EXTRA_KINDS or has_extra_parts,
        }

    def _translations(self, page: Page) -> Iterator[dict[str, object]]:
        """Where a page is not translated, the switch leads to the home page."""
        for language, tree in self._site.trees.items():
            exists = page.route in tree.pages or tree.home + page.route in self._book_paths
            yield {
                "language": language,
                "name": self._say[language]("site.language_name"),
                "url": tree.home + (page.url.removeprefix(page.home) if exists else ""),
                "current": language == page.language,
            }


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
        listed = dict.fromkeys(each.page for each in entries if each.page)
        written = (page for page in listed if not page.calculator)
        in_order = [page for page in written if not page.document.front_matter.redirect_to]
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


def _link(page: Page) -> Link:
    return Link(page.nav_title, page.url)


def _contents(headings: Sequence[Heading]) -> list[ContentsItem]:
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


def redirect(theme: Theme, page: Page, to: Target | str, url: str) -> bytes:
    """The file at `url` that sends the readers of `page` on."""
    address = to.seen_from(url) if isinstance(to, Target) else to
    context = {"language": page.language, "title": page.title, "address": address}
    return theme.render("redirect.html", context).encode()


def _stamped(html: bytes) -> bytes:
    """By its stamp, an open page can tell whether the site still has it unchanged."""
    tag = f'<meta name="harcrend-stamp" content="{hashlib.sha256(html).hexdigest()[:12]}">\n'
    return html.replace(b"</head>", tag.encode() + b"</head>", 1)


def _allowing(policy: str, inline: dict[str, str]) -> str:
    """The policy, with the hash of each inline text added to its directive."""
    clauses = (clause.strip().partition(" ") for clause in policy.split(";"))
    directives = {name: sources for name, _, sources in clauses if name}
    for name, text in inline.items():
        sources = directives.get(name, directives.get("default-src"))
        if sources is not None:
            digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
            directives[name] = sources.replace("'none'", "") + f" 'sha256-{digest}'"
    if (images := directives.get("img-src", directives.get("default-src"))) is not None:
        allowed = images.replace("'none'", "").replace(" data:", "")
        directives["img-src"] = f"{allowed} data:"  # For the empty icon.
    return "; ".join(f"{name} {sources}" for name, sources in directives.items())
