"""Puts each page's body into the theme's frame."""

from collections.abc import Mapping
from functools import cache

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from harcrend.link.pages import Page
from harcrend.link.site import Site
from harcrend.render.addresses import href, root_from
from harcrend.render.book import Book, book_chapters
from harcrend.render.context import NotFoundHome, PageContext, PageView, SiteView, Translation
from harcrend.render.navigation import Navigation, contents, trail
from harcrend.render.stamps import stamped
from harcrend.render.theme import Theme
from rules.service import Service

# What css/extra/ styles, other than the things that open on a tap.
_EXTRA_KINDS = ("home", "screen", "book", "fight", "calculator")
_EXTRA_PARTS = ("statblock", "entry-keys", "list-entry", "shortcuts", "data-resume")


class PageWriter:
    def __init__(
        self, site: Site, theme: Theme, service: Service, client_config: Mapping[str, object]
    ) -> None:
        self._site = site
        self._theme = theme
        self._modules = cache(theme.modules)
        self._service = service
        self._config = htmlsafe_json_dumps(client_config, separators=(",", ":"))
        homes = {language: tree.pages[""] for language, tree in site.trees.items()}
        self.navigation = {language: Navigation(menu) for language, menu in site.menus.items()}
        self.books = {
            folder: Book(folder, chapters, self._book_title(folder))
            for home in homes.values()
            for folder, chapters in book_chapters(home)
        }
        self._book_paths = {book.page.path for book in self.books.values()}
        policy = site.sources.config.content_security_policy
        self._views = {
            language: SiteView(site.title(language), home.url, site.runs_python, policy)
            for language, home in homes.items()
        }

    def write(self, page: Page, body: str, description: str) -> bytes:
        if target := self._site.redirects.of.get(page):
            address = target if isinstance(target, str) else href(target, page.url)
            return redirect(self._theme, page, address)
        root = root_from(page.url)
        context = PageContext(
            site=self._views[page.language],
            page=self._view(page, body, description),
            nav=self.navigation[page.language].menu(page),
            root=root,
            t=self._service.wording(page.language).say,
            asset=lambda name: root + self._theme.urls[name],
            modules=lambda *scripts: [root + url for url in self._modules(*scripts)],
            config=self._config,
        )
        template = "book.html" if page.kind == "book" else "page.html"
        return stamped(self._theme.render(template, context).encode())

    def homes(self) -> list[NotFoundHome]:
        return [
            NotFoundHome(language=language, site=view, t=self._service.wording(language).say)
            for language, view in self._views.items()
        ]

    def _book_title(self, folder: Page) -> str:
        return self._service.wording(folder.language).say("site.book", title=folder.nav_title)

    def _view(self, page: Page, body: str, description: str) -> PageView:
        navigation = self.navigation[page.language]
        book = next(filter(None, map(self.books.get, (*page.ancestors(), page))), None)
        shown = next((each.chapters for each in self.books.values() if each.page is page), [page])
        return PageView(
            kind=page.kind,
            url=page.url,
            language=page.language,
            game=page.game,
            title=page.title,
            title_anchor=page.document.title.anchor if page.document.title else "",
            description=description,
            body=Markup(body),
            contents=contents(page.document.headings),
            trail=trail(page),
            previous=navigation.previous.get(page),
            next=navigation.next.get(page),
            translations=self._translations(page),
            book=book.url if book else None,
            has_list=page in self._site.lists.on or any(map(self._site.embeds.has_bestiary, shown)),
            has_extra_styles=page.kind in _EXTRA_KINDS
            or any(each in body for each in _EXTRA_PARTS),
        )

    def _translations(self, page: Page) -> tuple[Translation, ...]:
        """Where a page is not translated, the switch leads to the home page."""
        if len(self._site.trees) == 1:
            return ()
        translations = []
        for language, tree in self._site.trees.items():
            exists = page.route in tree.pages or tree.home + page.route in self._book_paths
            url = tree.home + (page.url.removeprefix(page.home) if exists else "")
            name = self._service.wording(language).say("site.language_name")
            translations.append(Translation(language, name, url, language == page.language))
        return tuple(translations)


def redirect(theme: Theme, page: Page, address: str) -> bytes:
    context = {"language": page.language, "title": page.title, "address": address}
    return theme.render("redirect.html", context).encode()
