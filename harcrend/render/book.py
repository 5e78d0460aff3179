"""A whole top folder on one page, for printing."""

from collections.abc import Callable, Iterator
from html import escape

from harcrend.link.glossary import LinkedPart
from harcrend.link.pages import Page, Target, fragment
from harcrend.parse.document import Document, Embed, Heading, SectionEnd
from harcrend.render.body import BodyWriter, Destination

_NAME = "book/"
_NOT_FOR_PAPER = ("fight", "characters")
# Past this, the page would be too heavy to open on a phone.
MOST_CHAPTERS = 200


class Book(Destination):
    """Ids get their chapter's name in front, and links between chapters stay inside the page."""

    def __init__(self, folder: Page, chapters: list[Page], title: str) -> None:
        self.chapters = chapters
        self._by_url = {chapter.url: chapter for chapter in chapters}
        self._rulings: set[str] = set()  # Those shown so far.
        headings = [Heading(2, each.title, self.id(each, ""), 0, False) for each in chapters]
        route, document = folder.route + _NAME, Document(headings=headings)
        self.page = Page(folder.home, route, folder.language, title, document, kind="book")
        self.page.parent, self.page.game = folder, folder.game
        super().__init__(self.page.url)

    def id(self, page: Page, anchor: str) -> str:
        if anchor and anchor not in page.document.anchors and not anchor.startswith("table:"):
            return anchor  # It is a ruling's, and each is shown once.
        is_title = page.document.title is not None and anchor == page.document.title.anchor
        return page.route + ("" if is_title else anchor)

    def href(self, target: Target) -> str:
        chapter = self._by_url.get(target.url)
        if chapter and not target.query and not target.anchor.startswith("calculator-"):
            return fragment(self.id(chapter, target.anchor))
        return super().href(target)

    def shows(self, part: Embed | SectionEnd) -> bool:
        if isinstance(part, Embed) and part.kind == "ruling" and part.name not in self._rulings:
            self._rulings.add(part.name)
            return True
        return isinstance(part, Embed) and part.kind == "table"

    def body(self, writer: BodyWriter, parts_of: Callable[[Page], list[LinkedPart]]) -> str:
        return "".join(
            f'<section class="book-page">\n'
            f'<h1 id="{escape(self.id(chapter, ""))}">{escape(chapter.title)}</h1>\n'
            f"{writer.write(chapter, parts_of(chapter), self)}</section>\n"
            for chapter in self.chapters
        )


def book_chapters(home: Page) -> Iterator[tuple[Page, list[Page]]]:
    """Each top folder that makes a book, with its chapters."""
    for folder in home.children:
        pages = list(folder.walk())
        written = (page for page in pages if page.file and page.kind not in _NOT_FOR_PAPER)
        chapters = [page for page in written if not page.document.front_matter.redirect_to]
        is_free = all(page.route.lower() != folder.route.lower() + _NAME for page in pages)
        if is_free and 2 <= len(chapters) <= MOST_CHAPTERS:
            yield folder, chapters
