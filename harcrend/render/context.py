"""What templates receive.

Every `url` is given from the site's root, so a template writes `{{ root }}{{ link.url }}`.

    page.html             PageContext
    book.html             PageContext, whose `page.body` holds all the pages of a folder
    404.html              NotFoundContext
    redirect.html         `language`, `title`, `address` (whole, or from the page)
    parts/cards.html      `cards` (Card), `root`, `t`
    parts/backlinks.html  `rules` and `calculators` (Link), `root`, `t`
    parts/list.html       `listing` (Listing), and the rest of render/lists.py; `root`, `t`
    parts/facts.html      `facts` (each a heading and its text), `root`, `t`
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from markupsafe import Markup

from harcrend.link.pages import PageKind


@dataclass(frozen=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True)
class Card:
    title: str
    url: str
    description: str


@dataclass(frozen=True)
class NavItem:
    """A page, or a folder with its index page. Large sites list only the reader's surroundings."""

    title: str
    url: str
    game: str
    current: bool
    open: bool  # The current page is this one, or lies below it.
    children: tuple["NavItem", ...]
    shortened: bool  # Some children are left out; the page at `url` lists them all.
    is_heading: bool = False  # It has no page of its own, so `url` is of one that stands in.
    outside: str = ""  # The whole address of a link to another site.


@dataclass(frozen=True)
class ContentsItem:
    title: str
    anchor: str
    children: tuple["ContentsItem", ...]


@dataclass(frozen=True)
class Translation:
    language: str
    name: str  # In its own language: "Magyar", "English".
    url: str
    current: bool


@dataclass(frozen=True)
class SiteView:
    title: str
    home: str  # The home page of this language: "" or "en/".
    has_calculators: bool
    content_security_policy: str  # Empty if the site sets none.


@dataclass(frozen=True)
class PageView:
    kind: PageKind
    url: str
    language: str
    game: str  # Empty outside the folders of the games.
    title: str
    title_anchor: str  # The id of the <h1>.
    description: str
    body: Markup  # All that follows the title.
    contents: tuple[ContentsItem, ...]
    trail: tuple[Link, ...]  # The folders above the page, outermost first, without the home page.
    previous: Link | None
    next: Link | None
    translations: tuple[Translation, ...]  # Empty on a site in one language.
    book: str | None  # The URL of the page that holds this page's whole top folder.
    has_list: bool
    has_extra_styles: bool  # It shows something of "extra.css" from the start.


class PageContext(TypedDict):
    site: SiteView
    page: PageView
    nav: NavItem  # The home page, with all else below it.
    root: str  # "./", "../", "../../"
    t: Callable[..., str]  # t("site.next"), t("site.results", count=3)
    # The URL of a theme file, with `root` in front: "site.css", "fight.css", "js/main.js",
    # "images/icon.svg".
    asset: Callable[[str], str]
    modules: Callable[..., list[str]]  # The URLs of some scripts, and of all that they import.
    config: Markup  # JSON for <script type="application/json" id="site-config">.


class NotFoundHome(TypedDict):
    language: str
    site: SiteView
    t: Callable[..., str]


class NotFoundContext(TypedDict):
    """The 404 page is shown at any address, so it can load no file by a relative URL.

    Its style and script are inline. The script finds the site's root, and points every
    `<a data-from-root="en/">` there.
    """

    homes: list[NotFoundHome]  # One for each language.
    root: str  # The path of `base_url`, or "/".
    style: Markup
    script: Markup
    content_security_policy: str  # The site's, with the inline style and script allowed.
