"""Pages and attachments that would be written where something else is, on any system's disk."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from harcrend import limits
from harcrend.link.pages import Page
from harcrend.link.site import Site
from harcrend.output import as_on_any_disk
from harcrend.problems import Problem, Severity, SourceError
from harcrend.sources.decoding import read_text
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Placed

NOT_FOUND_PAGE = "404.html"


class Addresses:
    """Gives each attachment its path. `generated` has the path of each file that a build makes."""

    def __init__(self, site: Site, attachments: Iterable[Placed], generated: Set[str]) -> None:
        self.problems: list[Problem] = []
        self.attachments: dict[str, SourceFile] = {}
        self.old: dict[str, Page] = {}  # The old addresses that are free, and where each leads.
        self._files = set(map(as_on_any_disk, generated))
        written = {f"{page.path}index.html": page.file for page in site.pages if page.file}
        # The build's own spelling of a folder comes first, so that the author's is the one named.
        self._spellings: dict[str, str] = {}
        for path in sorted(generated - written.keys(), reverse=True):
            if not path.endswith("index.html"):
                self._spellings |= {as_on_any_disk(each): each for each in _folders(path)}
        self._warned: set[str] = set()

        claimed: dict[str, str] = {}
        for page in site.pages:
            other = claimed.setdefault(as_on_any_disk(page.path), page.file)
            if other != page.file:
                self._taken(page.file or other, page.path, Severity.ERROR)
            if page.file:
                self._check_folders(page.file, f"{page.path}index.html")
        folders = {as_on_any_disk(each) for path in generated for each in _folders(path)}
        for attachment in attachments:
            self._add(attachment, site.sources.address(attachment), folders)
        self._files |= set(map(as_on_any_disk, self.attachments))
        folders |= {as_on_any_disk(each) for path in self.attachments for each in _folders(path)}
        for path, page in site.old_addresses.pages.items():
            self._add_old(path, page, folders)

    def _add_old(self, path: str, page: Page, folders: set[str]) -> None:
        """An old address gives way to all else."""
        on_disk = as_on_any_disk(path)
        if on_disk in folders or self._files & {on_disk, *_folders(on_disk)}:
            message = f"'redirect_from' has '/{path.removesuffix('index.html')}', which is in use."
            self.problems.append(Problem(page.file, None, message, Severity.WARNING))
        else:
            self.old[path] = page
            self._files.add(on_disk)
            folders.update(_folders(on_disk))

    def _add(self, attachment: Placed, path: str, folders: Set[str]) -> None:
        name, on_disk = attachment.file.name, as_on_any_disk(path)
        if path == NOT_FOUND_PAGE and _is_template(attachment):
            message = "Left out: it is a template of Jekyll. The built-in 404 page is used."
            self.problems.append(Problem(name, None, message, Severity.WARNING))
        elif attachment.file.size > limits.ATTACHMENT_BYTES:
            megabytes = limits.ATTACHMENT_BYTES // limits.MEGABYTE
            message = f"The file is over the limit of {megabytes} MB. Host it elsewhere."
            self.problems.append(Problem(name, None, message))
        elif path in self.attachments or (
            path != NOT_FOUND_PAGE and (on_disk in self._files or on_disk in folders)
        ):
            self._taken(name, path, Severity.LOOSE_END)
        else:
            self._check_folders(name, path)
            self._check_spelling(name, path)
            self.attachments[path] = attachment.file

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


def _is_template(attachment: Placed) -> bool:
    with suppress(SourceError):
        return read_text(Path(attachment.file.path)).startswith("---")
    return False
