"""Source folders for a test to fill, and to build whole or only in part."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest

from harcrend.builder import Builder
from harcrend.link.glossary import TermFinder, with_terms
from harcrend.link.hidden import without_hidden, without_unused
from harcrend.link.site import Site
from harcrend.parse.page import parse_file
from harcrend.problems import BuildError, in_order
from harcrend.render.body import BodyWriter, Destination
from harcrend.sources.find import find_sources


class Folder:
    """A source folder to fill and build. The search index is left out unless asked for."""

    def __init__(self, root):
        self.source = root / "notes"
        self.out = root / "site"
        self.source.mkdir(parents=True)
        self.builder = Builder(self.source, self.out)

    def write(self, files):
        for name, content in files.items():
            path = self.source / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def build(self, files=None, *, lenient=False, search=False):
        """Gives the warnings."""
        self.write(files or {})
        self.builder.lenient = lenient
        report = self.builder.build(keep_index=not search)
        return [warning.describe(lenient=True) for warning in report.warnings]

    def errors(self, files=None, **options):
        with pytest.raises(BuildError) as failure:
            self.build(files, **options)
        return str(failure.value).split("\n")

    def html(self, route=""):
        return (self.out / route / "index.html").read_text(encoding="utf-8")

    def body(self, route=""):
        """What follows the title, with no line breaks between tags."""
        article = re.search(r"</h1>(.*)</article>", self.html(route), re.DOTALL)[1]
        return re.sub(r">\n+<", "><", article).strip()

    def links(self, route=""):
        """The address of each link and image that the author wrote."""
        written = re.sub(r'<div class="backlinks">.*?</div>', "", self.body(route), flags=re.DOTALL)
        found = re.findall(r'<(?:a|img)(?! class="term")[^>]* (?:href|src)="([^"]*)"', written)
        return [unquote(unescape(address)) for address in found]

    def published(self):
        files = (path for path in self.out.rglob("*") if path.is_file())
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in files}


class Linked(Folder):
    """Goes no further than the link stage and the pages' bodies, and writes nothing."""

    def __init__(self, root, service, theme):
        super().__init__(root)
        self._service, self._theme = service, theme

    def build(self, files=None, *, lenient=False):
        self.write(files or {})
        sources = find_sources(self.source)
        files = [page.file for page in sources.pages]
        documents = {file: parse_file(file) for file in files}
        sources, questions = without_hidden(sources, documents)
        self.site = Site(sources, documents, self._service, self._theme.templates)
        self._writer = BodyWriter(self.site, self._theme)
        problems = in_order([*sources.problems, *questions, *self.site.problems])
        if any(problem.stops_build(lenient) for problem in problems):
            raise BuildError(*problems, lenient=lenient)
        return [problem.describe(lenient=True) for problem in problems]

    def page(self, route=""):
        return next(page for page in self.site.pages if page.path.rstrip("/") == route)

    def html(self, route=""):
        page = self.page(route)
        parts = with_terms(page, TermFinder(page.terms, page.language))
        body = self._writer.write(page, parts, Destination(page.url))
        return f"<h1>{page.title}</h1>{body}</article>"

    def published(self):
        """The text of each page, and the files that go with them."""
        files = {}
        for page in self.site.pages:
            text = self.html(page.path.rstrip("/")) + repr(page.document.front_matter)
            files[f"{page.path}index.html"] = text.encode()
        for each in without_unused(self.site).attachments:
            files[each.address] = Path(each.file.path).read_bytes()
        return files
