"""Gives each file beside the pages a path that is free on any system's disk."""

from collections.abc import Iterable, Set

from harcrend import limits
from harcrend.link.pages import Page
from harcrend.link.site import Site
from harcrend.output import as_on_any_disk
from harcrend.problems import Problem, Severity, warning
from harcrend.sources.files import SourceFile, folders_of
from harcrend.sources.find import Placed

NOT_FOUND_PAGE = "404.html"


class Addresses:
    """`generated` are the paths of all that the build makes, the pages among them."""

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
        self._spellings = {as_on_any_disk(each): each for path in own for each in folders_of(path)}

        claimed: dict[str, str] = {}
        for page in site.pages:
            other = claimed.setdefault(as_on_any_disk(page.path), page.file)
            if other != page.file:
                self._taken(page.file or other, page.path)
            if page.file:
                self._check_folders(page.file, page.path)
        for attachment in attachments:
            self._add(attachment.file, attachment.address)
        self._occupy(self.attachments)
        for path, page in site.old_addresses.items():
            self._add_old(path, page)

    def _occupy(self, paths: Iterable[str]) -> None:
        for path in map(as_on_any_disk, paths):
            self._files.add(path)
            self._folders.update(folders_of(path))

    def _add_old(self, path: str, page: Page) -> None:
        """An old address gives way to all else."""
        on_disk = as_on_any_disk(path)
        if on_disk in self._folders or self._files & {on_disk, *folders_of(on_disk)}:
            message = f"'redirect_from' has '/{path.removesuffix('index.html')}', which is in use."
            self.problems.append(warning(page.file, message))
        else:
            self.old[path] = page
            self._occupy([path])

    def _add(self, file: SourceFile, path: str) -> None:
        name, on_disk = file.name, as_on_any_disk(path)
        is_built = on_disk in self._files or on_disk in self._folders
        if path == NOT_FOUND_PAGE and file.text_if_readable().startswith("---"):
            message = "Left out: it is a template of Jekyll. The built-in 404 page is used."
            self.problems.append(warning(name, message))
        elif file.size > limits.ATTACHMENT_BYTES:
            megabytes = limits.ATTACHMENT_BYTES // limits.MEGABYTE
            message = f"The file is over the limit of {megabytes} MB. Host it elsewhere."
            self.problems.append(Problem(name, None, message))
        elif path in self.attachments:  # Even if lenient, as one of the two may be a secret.
            self._taken(name, path)
        elif is_built and path != NOT_FOUND_PAGE:
            self._taken(name, path, Severity.LOOSE_END)
        else:
            self._check_folders(name, path)
            self._check_spelling(name, path)
            self.attachments[path] = file

    def _check_folders(self, file: str, path: str) -> None:
        for folder in folders_of(path):
            if as_on_any_disk(folder) in self._files:
                self._taken(file, folder)
            self._check_spelling(file, folder)

    def _check_spelling(self, file: str, path: str) -> None:
        first = self._spellings.setdefault(as_on_any_disk(path), path)
        if first.rpartition("/")[2] != path.rpartition("/")[2] and path not in self._warned:
            self._warned.add(path)
            message = (
                f"The addresses '/{path}' and '/{first}' differ only in capitals. Windows and "
                "macOS store them as one, so rename this before you upload a site built there."
            )
            self.problems.append(warning(file, message))

    def _taken(self, file: str, path: str, severity: Severity = Severity.ERROR) -> None:
        message = f"The address '/{path}' is taken by a page or another file. Rename or move this."
        self.problems.append(Problem(file, None, message, severity))
