"""The files beside the pages: which of them are published, and whether their paths are free."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from itertools import accumulate
from urllib.parse import unquote

from harcrend import limits
from harcrend.link.pages import Page, Target
from harcrend.link.site import Site
from harcrend.output import as_on_any_disk
from harcrend.problems import Problem, Severity
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Placed

NOT_FOUND_PAGE = "404.html"

_READ_BY_HOSTS = re.compile(
    r"(robots|humans|ads)\.txt|sitemap\.xml|favicon\.\w+|apple-touch-icon[\w-]*\.png|404\.html"
    r"|CNAME|_headers|_redirects|google[\da-f]{16}\.html|BingSiteAuth\.xml"
)
_MAY_LOAD_FILES = (".html", ".htm", ".css", ".js", ".mjs", ".svg", ".webmanifest")
_COMMENT = re.compile(r"<!--.*?-->|(?<!\S)/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
# A path in quotes, in url(), in an attribute or a `srcset`, or after a template's {{ root }}.
_PATH = re.compile(r"""(?:["'`(=}]|\d[wx],) *([^"'`()<>={},?#\n]{1,300}\.\w+)(?=[\s"'`)>,?#])""")


def used_attachments(site: Site) -> list[Placed]:
    """Those that `publish` names, or that a page, the site's theme or another used file loads."""
    sources = site.sources
    unused = {sources.address(each): each for each in sources.attachments}
    targets = {*site.targets.values(), *(page.redirect for page in site.pages)}
    waiting = [unquote(url) for url in {each.url for each in targets if isinstance(each, Target)}]
    for address, each in unused.items():
        if (each.is_wanted and not each.marks) or _READ_BY_HOSTS.fullmatch(address):
            waiting.append(address)
    for page in site.pages:
        markup = "\n".join(page.document.markup)
        if base := sources.config.base_url.rstrip("/"):
            markup = markup.replace(f'"{base}/', '"/')
        waiting += _named_in(markup, page.path)
    for file in sources.theme:
        if not file.is_bundled:
            waiting += _loaded_by(file, "")
    used = []
    while waiting:
        address = waiting.pop()
        if attachment := unused.pop(address, None):
            used.append(attachment)
            waiting += _loaded_by(attachment.file, posixpath.dirname(address))
    return sorted(used, key=lambda each: each.file.name)


def _loaded_by(file: SourceFile, folder: str) -> Iterator[str]:
    may_load = file.name.lower().endswith(_MAY_LOAD_FILES)
    return _named_in(file.text_if_readable() if may_load else "", folder)


def _named_in(code: str, folder: str) -> Iterator[str]:
    """The addresses that a browser would make of its paths, in this folder of the site."""
    for path in _PATH.findall(_COMMENT.sub("", code)):
        path = unicodedata.normalize("NFC", unquote(path))
        yield posixpath.normpath(posixpath.join("/", folder, path)).lstrip("/")


class Addresses:
    """Gives each attachment a path that is free on any system's disk, beside the `generated`."""

    def __init__(self, site: Site, attachments: Iterable[Placed], generated: Set[str]) -> None:
        self.problems: list[Problem] = []
        self.attachments: dict[str, SourceFile] = {}
        self.old: dict[str, Page] = {}  # The old addresses that are free, and where each leads.
        self._files: set[str] = set()
        self._folders: set[str] = set()
        self._warned: set[str] = set()
        self._occupy(generated)
        # The build's own spelling of a folder comes first, so that the author's is the one named.
        own = sorted((path for path in generated if not path.endswith("index.html")), reverse=True)
        self._spellings = {as_on_any_disk(each): each for path in own for each in _folders(path)}

        claimed: dict[str, str] = {}
        for page in site.pages:
            other = claimed.setdefault(as_on_any_disk(page.path), page.file)
            if other != page.file:
                self._taken(page.file or other, page.path, Severity.ERROR)
            if page.file:
                self._check_folders(page.file, f"{page.path}index.html")
        for attachment in attachments:
            self._add(attachment.file, site.sources.address(attachment))
        self._occupy(self.attachments)
        for path, page in site.old_addresses.items():
            self._add_old(path, page)

    def _occupy(self, paths: Iterable[str]) -> None:
        for path in map(as_on_any_disk, paths):
            self._files.add(path)
            self._folders.update(_folders(path))

    def _add_old(self, path: str, page: Page) -> None:
        """An old address gives way to all else."""
        on_disk = as_on_any_disk(path)
        if on_disk in self._folders or self._files & {on_disk, *_folders(on_disk)}:
            message = f"'redirect_from' has '/{path.removesuffix('index.html')}', which is in use."
            self.problems.append(Problem(page.file, None, message, Severity.WARNING))
        else:
            self.old[path] = page
            self._occupy([path])

    def _add(self, file: SourceFile, path: str) -> None:
        name, on_disk = file.name, as_on_any_disk(path)
        is_built = on_disk in self._files or on_disk in self._folders
        if path == NOT_FOUND_PAGE and file.text_if_readable().startswith("---"):
            message = "Left out: it is a template of Jekyll. The built-in 404 page is used."
            self.problems.append(Problem(name, None, message, Severity.WARNING))
        elif file.size > limits.ATTACHMENT_BYTES:
            megabytes = limits.ATTACHMENT_BYTES // limits.MEGABYTE
            message = f"The file is over the limit of {megabytes} MB. Host it elsewhere."
            self.problems.append(Problem(name, None, message))
        elif path in self.attachments or (is_built and path != NOT_FOUND_PAGE):
            self._taken(name, path, Severity.LOOSE_END)
        else:
            self._check_folders(name, path)
            self._check_spelling(name, path)
            self.attachments[path] = file

    def _check_folders(self, file: str, path: str) -> None:
        for folder in _folders(path):
            if as_on_any_disk(folder) in self._files:
                self._taken(file, folder, Severity.ERROR)
            self._check_spelling(file, folder)

    def _check_spelling(self, file: str, path: str) -> None:
        first = self._spellings.setdefault(as_on_any_disk(path), path)
        if first.rpartition("/")[2] != path.rpartition("/")[2] and path not in self._warned:
            self._warned.add(path)
            message = (
                f"The addresses '/{path}' and '/{first}' differ only in capitals. Windows and "
                "macOS store them as one, so rename this before you upload a site built there."
            )
            self.problems.append(Problem(file, None, message, Severity.WARNING))

    def _taken(self, file: str, path: str, severity: Severity) -> None:
        message = f"The address '/{path}' is taken by a page or another file. Rename or move this."
        self.problems.append(Problem(file, None, message, severity))


def _folders(path: str) -> Iterator[str]:
    return accumulate(path.split("/")[:-1], "{}/{}".format)
