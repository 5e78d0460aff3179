"""Lists the files of a folder that may be published: none hidden, none from outside."""

import os
import stat
import sys
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from harcrend import bundled, limits
from harcrend.problems import BuildError, Problem, SourceError, warning
from harcrend.sources.decoding import read_text

MANIFEST = "harcrend-files.json"  # Lists the files of a built site.
SYSTEM_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})
GITBOOK = ".gitbook"  # The one folder with a dot that is read, as GitBook keeps pictures there.
_TOOL_FOLDERS = frozenset({"node_modules", "__pycache__", "__MACOSX"})
# A folder with one of these is a built site or a virtual environment.
_GENERATED_MARKERS = frozenset({MANIFEST, "pyvenv.cfg"})


class SourceFile(NamedTuple):
    """Equal only as long as the file is unchanged."""

    name: str  # From the source folder, with forward slashes and composed accents.
    path: str
    size: int
    stamp: tuple[int, int, int]

    @property
    def is_bundled(self) -> bool:
        return self.path.startswith(f"{bundled.SITE}{os.sep}")

    @property
    def is_page(self) -> bool:
        is_markdown = self.name.lower().endswith((".md", ".markdown", ".mdx"))
        return is_markdown and f"{GITBOOK}/" not in self.name

    def text_if_readable(self) -> str:
        """Otherwise empty. The stage that needs the file reports why."""
        with suppress(SourceError):
            return read_text(Path(self.path))
        return ""


class Scanner:
    def __init__(self, source: Path) -> None:
        self.problems: list[Problem] = []
        self.names: set[str] = set()  # Of all the files that it has met.
        self._source = source.resolve()

    def files(self, folder: str, skipped: Collection[str] = ()) -> list[SourceFile]:
        """The files below a folder of the source, in name order. `skipped` holds names."""
        path = self._source / folder
        if not path.is_dir() or not self._is_inside(path, folder):
            return []
        return sorted(self._walk(str(path), f"{folder}/" if folder else "", skipped, 0))

    def _walk(
        self, folder: str, prefix: str, skipped: Collection[str], depth: int
    ) -> Iterator[SourceFile]:
        if depth > limits.FOLDER_DEPTH:
            self._report(prefix, f"Folders may be nested at most {limits.FOLDER_DEPTH} deep.")
            return
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            self._report(prefix or ".", f"The folder cannot be read: {error.strerror}.")
            return
        if depth and any(entry.name in _GENERATED_MARKERS for entry in entries):
            return
        for entry in entries:
            name = prefix + unicodedata.normalize("NFC", entry.name)
            if name in skipped or _is_hidden(entry.name):
                continue
            if not name.replace("\xa0", "").isprintable():
                self._report(ascii(name), "The name has unreadable characters. Rename the file.")
            elif entry.is_dir(follow_symlinks=False) and not _is_link(entry):
                yield from self._walk(entry.path, f"{name}/", skipped, depth + 1)
            elif not _is_link(entry) or self._is_inside(Path(entry.path), name):
                yield from self._file(entry, name)

    def _file(self, entry: os.DirEntry[str], name: str) -> Iterator[SourceFile]:
        self.names.add(name)
        if len(self.names) > limits.SOURCE_FILES:
            message = f"There are over {limits.SOURCE_FILES:,} files. Is this the right folder?"
            raise BuildError(Problem(str(self._source), None, message))
        try:
            status = entry.stat()
        except OSError as error:
            self.problems.append(warning(name, f"Left out: {error.strerror}."))
            return
        if stat.S_ISREG(status.st_mode):
            stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
            yield SourceFile(name, entry.path, status.st_size, stamp)
        else:
            self.problems.append(warning(name, "Left out: not an ordinary file or folder."))

    def _is_inside(self, path: Path, name: str) -> bool:
        target = Path(os.path.realpath(path))
        if target.is_relative_to(self._source) and not any(
            map(_is_hidden, target.relative_to(self._source).parts)
        ):
            return True
        message = "Left out: it links to a hidden file, or out of the source folder."
        self.problems.append(warning(name, message))
        return False

    def _report(self, name: str, message: str) -> None:
        self.problems.append(Problem(name, None, message))


def folders_of(path: str) -> Iterator[str]:
    """Of "a/b/c.md", they are "a" and "a/b"."""
    return accumulate(path.split("/")[:-1], "{}/{}".format)


def _is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":  # A junction is a link to a folder, but passes for the folder.
        tag = entry.stat(follow_symlinks=False).st_reparse_tag
        return tag in (stat.IO_REPARSE_TAG_MOUNT_POINT, stat.IO_REPARSE_TAG_SYMLINK)
    return entry.is_symlink()


def _is_hidden(name: str) -> bool:
    return (
        (name.startswith((".", "~$")) and name != GITBOOK)
        or name.endswith(("~", ".swp"))
        or name in _TOOL_FOLDERS
        or name in SYSTEM_LITTER
    )
