"""Finds what each link points at."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from urllib.parse import quote, unquote

from harcrend.link.pages import Page, Target
from harcrend.parse.names import IMAGE_ENDING, folded, slug
from harcrend.problems import SourceError, suggestion
from harcrend.sources.find import Sources

# Comparing with every name is slow, and an old book can have thousands of broken links.
_MOST_SEARCHES = 200
_LIKENESS = 0.8  # Of a name to one that it may be a slip for: "wapons" is, but "potions" is not.
_ENDING = re.compile(r"\.[a-z]\w{1,4}$")
_PAGE_ENDING = re.compile(r"\.(mdx?|markdown)$")
_ON_A_COMPUTER = re.compile(r"file:|[a-z]:[/\\]", re.IGNORECASE)
_NUMBER = re.compile(r"[1-9]\d*")


class Resolver:
    def __init__(self, sources: Sources, by_url: dict[str, Page], moved: dict[str, Page]) -> None:
        pages = by_url.values()
        self._moved = moved
        self._sources = sources
        self._searches = 0
        self._spellings = cache(_anchors_by_spelling)
        self._by_url = by_url
        # The URL of each source file, and of each file name, title and alias.
        self._files = {page.file: page.url for page in pages if page.file}
        for each in sources.attachments:
            self._files[each.file.name] = quote(each.address)
        self._published = set(self._files.values()) | self._by_url.keys()
        self._named: dict[str, list[str]] = defaultdict(list)
        self._titled: dict[str, list[str]] = defaultdict(list)
        for file in self._files:
            self._named[_note_name(posixpath.basename(file))].append(file)
        for page in pages:
            for title in (page.title, *page.document.front_matter.aliases) if page.file else ():
                self._titled[title.casefold()].append(page.file)

    def resolve(self, page: Page, link: str, is_wiki: bool = False) -> Target:
        """Raises `SourceError`, which says what is missing, and what may have been meant."""
        written, _, fragment = link.strip().partition("#")
        query = ""
        if not is_wiki:
            written, mark, query = written.partition("?")
            written, fragment = _decoded(written).replace("\\", "/"), _decoded(fragment)
            query = mark + query
        if not written:
            url: str | None = page.url
        elif is_wiki:
            url = self._by_name(page, written.strip()) or self._by_path(page, written.strip())
        else:
            url = self._by_path(page, written)
            if url is None and self._sources.is_vault:
                url = self._by_name(page, written)
        if url is None:
            raise SourceError(self._missing(page, written, is_wiki) + self._why_missing(written))
        if fragment and url in self._by_url:
            fragment = self._anchor(self._by_url[url], fragment, written)
        return Target(url, fragment, query)

    def _anchor(self, page: Page, fragment: str, written: str) -> str:
        """Also takes a heading's text (Obsidian) and its spelling without accents (MkDocs)."""
        if fragment in page.anchors or not page.document.readable:
            return fragment
        name = fragment.rpartition("#")[2].removeprefix("^").strip()
        if anchors := self._spellings(page, slug).get(slug(name)):
            return anchors[0]
        # Without its accents, "kor" may be Kör as well as Kór.
        if len(set(anchors := self._spellings(page, folded).get(folded(name), []))) == 1:
            return anchors[0]
        if name == "top":  # Browsers know this one.
            return ""
        message = f"There is no '#{fragment}' in {written or 'this page'}."
        if self._may_search():
            choices = (f"#{anchor}" for anchor in page.anchors if ":" not in anchor)
            message += " " + suggestion(f"#{fragment}", choices, "It has no headings.")
        raise SourceError(message)

    def _is_in(self, language: str, file: str) -> bool:
        page = self._by_url.get(self._files[file])
        return page is None or page.language == language

    def _may_search(self) -> bool:
        self._searches += 1
        return self._searches <= _MOST_SEARCHES

    def _by_path(self, page: Page, written: str) -> str | None:
        folder = posixpath.dirname(page.file)
        if written.startswith("/"):
            pages = self._sources.config.pages
            folders = ["", pages, posixpath.join(pages, page.language), "static"]
            addresses = [page.home, ""]
        else:
            folders = [folder]
            # An address, as seen from the file's folder (GitHub) or from the page (MkDocs).
            is_index = _note_name(posixpath.basename(page.file)) in ("index", "readme")
            addresses = [page.parent.path if page.parent and not is_index else page.path, page.path]
        for file in _joined(folders, written):
            for ending in ("", ".md", ".mdx", "/index.md", "/README.md"):
                if (name := (file + ending).lstrip("/")) in self._files:
                    return self._files[name]
        for address in _joined(addresses, written.removesuffix("index.html").removesuffix(".html")):
            for url in (quote(address), quote(f"{address}/")):
                if url in self._published:
                    return url
            for old in (f"{address}.html", f"{address.removesuffix('.md')}/index.html"):
                if old in self._moved:
                    return self._moved[old].url
        return None

    def _by_name(self, page: Page, written: str) -> str | None:
        """As Obsidian finds a note: by the end of its path, the nearest first."""
        ending = "/" + _note_name(written).lstrip("/")
        files = [
            file
            for file in self._named.get(posixpath.basename(ending), ())
            if f"/{_note_name(file)}".endswith(ending)
        ]
        nearest = _nearest(files or self._titled.get(written.casefold(), ()), page)
        return self._files[nearest] if nearest else None

    def _missing(self, page: Page, written: str, is_wiki: bool) -> str:
        folder = posixpath.dirname(page.file)
        name = _note_name(posixpath.basename(written.rstrip("/")))
        if name not in self._named and self._may_search():
            name = _closest_name(name, self._named) or name
        # A link to another language's page is never what was meant.
        files = [file for file in self._named.get(name, ()) if self._is_in(page.language, file)]
        if meant := _nearest(files, page):
            path = posixpath.relpath(meant, folder or ".")
            path = posixpath.basename(path).removesuffix(".md") if is_wiki else path
            return f"There is no page or file '{written}'. Did you mean '{path}'?"
        file = next(_joined([folder], written))
        if file.startswith("..") or _ON_A_COMPUTER.match(written):
            return f"'{written}' is outside the source folder. Copy it in, and link to the copy."
        if "/." in f"/{file}":
            return f"'{written}' is hidden, and so not published. Remove the dot from its name."
        return f"There is no published page or file '{written}'. Add it, or remove the link."

    def _why_missing(self, written: str) -> str:
        """If the file exists, but is left out."""
        name = posixpath.basename(written.strip()).lower()
        for each, reason in self._sources.excluded.items():
            if f"/{each.file.name.lower()}".endswith((f"/{name}", f"/{name}.md")):
                return f" {each.file.name} is left out, because of {reason}."
        return ""


def _closest_name(wrong: str, names: Iterable[str]) -> str | None:
    """Of the same kind of file. The ending is left out, as it would make all short names alike."""
    stem, kind = _stem_and_kind(wrong)
    named = ((*_stem_and_kind(name), name) for name in sorted(names))
    by_stem = {other: name for other, its_kind, name in named if its_kind == kind}
    # "Level 3" is no slip for "Level 2".
    alike = [other for other in by_stem if _NUMBER.findall(other) == _NUMBER.findall(stem)]
    return next((by_stem[each] for each in get_close_matches(stem, alike, 1, _LIKENESS)), None)


def _stem_and_kind(name: str) -> tuple[str, str]:
    ending = _ENDING.search(name)
    if not ending or ending[0] in (".html", ".htm"):
        return folded(name[: ending.start()] if ending else name), "page"
    return folded(name[: ending.start()]), "image" if IMAGE_ENDING.search(name) else ending[0]


def _anchors_by_spelling(page: Page, spell: Callable[[str], str]) -> dict[str, list[str]]:
    anchors = defaultdict(list)
    for anchor in page.anchors:
        anchors[spell(anchor)].append(anchor)
    for heading in filter(None, (page.document.title, *page.document.headings)):
        anchors[spell(heading.title)].append(heading.anchor)
    return anchors


def _decoded(text: str) -> str:
    return unicodedata.normalize("NFC", unquote(text))


def _note_name(path: str) -> str:
    return _PAGE_ENDING.sub("", path.casefold())


def _joined(folders: Iterable[str], written: str) -> Iterator[str]:
    for folder in folders:
        path = posixpath.normpath(posixpath.join(folder, written.lstrip("/")))
        yield "" if path == "." else path


def _nearest(files: Iterable[str], page: Page) -> str | None:
    def distance(file: str) -> tuple[int, int]:
        shared = posixpath.commonpath([posixpath.dirname(file), posixpath.dirname(page.file)])
        return -len(shared), file.count("/")

    return min(files, key=distance, default=None)
