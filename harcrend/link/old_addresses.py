"""The addresses that lead on to a page, as Jekyll's `redirect_from` lists them."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from harcrend.link.pages import Page, PageTree
from harcrend.problems import Problem, Severity

_PATH = re.compile(r"""(?:/[^./\\:*?"<>|#\x00-\x1f][^/\\:*?"<>|#\x00-\x1f]{0,100}){1,16}/?""")


class OldAddresses:
    def __init__(self, trees: Iterable[PageTree], pages: Sequence[Page]) -> None:
        self.problems: list[Problem] = []
        self.pages: dict[str, Page] = {}  # By the path of the file that is to lead there.
        for page in pages:
            for written in page.document.front_matter.redirect_from:
                self._add(written, page)
        for tree in trees:
            for summary in tree.summaries:
                stem = posixpath.splitext(posixpath.basename(summary.file))[0]
                self._add(f"{summary.route}{stem}", tree.folder_of(summary))

    def _add(self, written: str, page: Page) -> None:
        path = "/" + unquote(written).lstrip("/")
        if not _PATH.fullmatch(path):
            self._warn(page, f"has '{written}', which is no address here. Write it as /old/page/.")
            return
        path = page.home + path[1:].removeprefix(page.home)
        file = path if path.endswith((".html", ".htm")) else f"{path.rstrip('/')}/index.html"
        if file != f"{page.path}index.html":
            other = self.pages.setdefault(file, page)
            if other is not page:
                self._warn(page, f"has '{written}', which already leads to {other.file}.")

    def _warn(self, page: Page, fault: str) -> None:
        self.problems.append(Problem(page.file, None, f"'redirect_from' {fault}", Severity.WARNING))
