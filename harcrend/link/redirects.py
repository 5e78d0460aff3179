"""A page's `redirect_to`, and the old addresses that its `redirect_from` lists, as in Jekyll."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from harcrend.link.pages import Page, PageTree, Target
from harcrend.link.targets import Resolver
from harcrend.problems import Severity, SourceError

_OUTSIDE = re.compile(r"(https?:)?//", re.IGNORECASE)
_PATH = re.compile(r"""(?:/[^./\\:*?"<>|#\x00-\x1f][^/\\:*?"<>|#\x00-\x1f]{0,100}){1,16}/?""")


def old_addresses(pages: Sequence[Page], trees: Iterable[PageTree]) -> dict[str, Page]:
    """Each page by the path of a file that is to lead there. A SUMMARY.md leads to its folder."""
    old = [(path, page) for page in pages for path in page.document.front_matter.redirect_from]
    for tree in trees:
        for file, route, _ in tree.summaries:
            stem = posixpath.splitext(posixpath.basename(file))[0]
            old.append((route + stem, tree.at(route) or tree.pages[""]))
    moved: dict[str, Page] = {}
    for written, page in old:
        path = unquote(written).lstrip("/")
        file = page.home + path.removeprefix(page.home)
        file = file if file.endswith((".html", ".htm")) else f"{file.rstrip('/')}/index.html"
        if not _PATH.fullmatch(f"/{path}"):
            fault = "is no address here. Write it as /old/page/."
        elif file == f"{page.path}index.html" or moved.setdefault(file, page) is page:
            continue
        else:
            fault = f"already leads to {moved[file].file}."
        page.report(f"'redirect_from' has '{written}', which {fault}", severity=Severity.WARNING)
    return moved


def add_redirects(pages: Sequence[Page], resolver: Resolver) -> None:
    """A page whose redirect leads nowhere is shown as any other."""
    for page in pages:
        written = page.document.front_matter.redirect_to
        try:
            if written:
                is_outside = _OUTSIDE.match(written)
                page.redirect = written if is_outside else resolver.resolve(page, written)
        except SourceError as error:
            page.report(f"'redirect_to' leads nowhere. {error}")
    steps = {page.url: page.redirect.url for page in pages if isinstance(page.redirect, Target)}
    for page in pages:
        if page.url in steps and _comes_back(page.url, steps):
            page.report("'redirect_to' leads back to this page.")
            page.redirect = None


def _comes_back(start: str, steps: dict[str, str]) -> bool:
    url, passed = start, set()
    while url in steps and url not in passed:
        passed.add(url)
        url = steps[url]
    return url == start
