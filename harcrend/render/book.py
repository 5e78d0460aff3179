"""A whole top folder on one page, for printing."""

from collections.abc import Iterator, Mapping
from html import escape

from harcrend.link.pages import Page
from harcrend.link.targets import Target
from harcrend.parse.document import Document, Embed, Heading, SectionEnd
from harcrend.render.addresses import fragment
from harcrend.render.body import BodyWriter, Destination, LinkedPart

_NAME = "book/"
# Past this, the page would be too heavy to open on a phone.
MOST_CHAPTERS = 200
_ON_PAPER = ("table", "ruling")


class Book(Destination):
    """Ids get their chapter's name in front, and links between chapters stay inside the page."""

    def __init__(self, folder: Page, chapters: list[Page], title: str) -> None:
        self.folder = folder
        self.chapters = chapters
        self._by_url = {chapter.url: chapter for chapter in chapters}
        self._shown: set[tuple[str, str]] = set()
        headings = [Heading(2, each.title, self.id(each, ""), 0, False) for each in chapters]
        self.page = Page(
            folder.home,
            folder.route + _NAME,
            folder.language,
            title,
            Document(headings=headings),
            kind="book",
            parent=folder,
            game=folder.game,
        )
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
        if isinstance(part, SectionEnd) or part.kind not in _ON_PAPER:
            return False
        repeated = part.kind == "ruling" and (part.kind, part.name) in self._shown
        self._shown.add((part.kind, part.name))
        return not repeated

    def body(self, writer: BodyWriter, parts: Mapping[Page, list[LinkedPart]]) -> str:
        return "".join(
            f'<section class="book-page">\n'
            f'<h1 id="{escape(self.id(chapter, ""))}">{escape(chapter.title)}</h1>\n'
            f"{writer.write(chapter, parts[chapter], self)}</section>\n"
            for chapter in self.chapters
        )


def book_chapters(home: Page) -> Iterator[tuple[Page, list[Page]]]:
    """Each top folder that makes a book, with its chapters."""
    for folder in home.children:
        pages = list(folder.walk())
        chapters = [page for page in pages if _is_chapter(page)]
        is_free = all(page.route.lower() != folder.route.lower() + _NAME for page in pages)
        if is_free and 2 <= len(chapters) <= MOST_CHAPTERS:
            yield folder, chapters


def _is_chapter(page: Page) -> bool:
    is_for_paper = page.kind not in ("fight", "characters")
    return bool(page.file) and is_for_paper and not page.document.front_matter.redirect_to
