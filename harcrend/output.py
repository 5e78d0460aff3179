"""The write stage. A site is written beside the output folder, and then takes its place."""

import ctypes
import json
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from harcrend import limits
from harcrend.problems import BuildError, Problem, warning
from harcrend.sources.files import MANIFEST, SYSTEM_LITTER, SourceFile

Content = bytes | SourceFile  # The latter is copied.
_Written = tuple[Content, tuple[int, int]]  # With the stamp of its file in the output.
# An edit under `serve` changes a few files, and a new tree of thousands is slow to make.
_MOST_PATCHED = 50
# On Windows a rename fails while a virus scanner, a sync client or a browser has a file open.
_RENAME_PAUSES = (0.05, 0.1, 0.25, 0.5, 1.0)
_DROPPED_BY_WINDOWS = re.compile(r"[. ]+(?=/|$)")  # From the end of a name: "Misc."


class WriteError(BuildError):
    """The sources are not at fault, so the same build may succeed later."""


class OutputFolder:
    def __init__(self, folder: Path, source: Path) -> None:
        self._name = str(folder)
        self._folder = folder.resolve()
        self._source = source.resolve()
        self._fresh = self._folder.parent / f".{self._folder.name}.harcrend-new"
        self._retired = self._folder.parent / f".{self._folder.name}.harcrend-old"
        self._written: dict[str, _Written] = {}

    def check(self) -> None:
        """Refuses a folder whose replacement would destroy anything but an earlier build."""
        if self._source.is_relative_to(self._folder):
            raise self._refusal("It holds the sources.")
        if Path.cwd().is_relative_to(self._folder):
            raise self._refusal("It is replaced as a whole, so the command cannot run inside it.")
        if self._folder.exists() and not self._folder.is_dir():
            raise self._refusal("It is a file.")
        if foreign := self._foreign_file():
            raise self._refusal(f"It holds '{foreign}', which Harcrend did not write.")

    def write(self, files: Mapping[str, Content]) -> None:
        manifest = json.dumps({"version": 1, "files": sorted(files)}, ensure_ascii=False, indent=0)
        files = {MANIFEST: manifest.encode(), **files}
        try:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self._folder.parent):
                self._tidy()
                try:
                    self._update(files)
                finally:
                    with suppress(OSError):  # The next build tries again.
                        self._tidy()
        except OSError as error:
            cause = f"{error.strerror} ({error.filename})" if error.filename else error.strerror
            message = f"The site cannot be written: {cause}. The last build is untouched."
            raise WriteError(Problem(self._name, None, message)) from error

    def _refusal(self, reason: str) -> BuildError:
        message = f"This cannot be the output folder. {reason} Name a new or empty one with --out."
        return WriteError(Problem(self._name, None, message))

    def _foreign_file(self) -> str | None:
        try:
            listed = json.loads((self._folder / MANIFEST).read_bytes())["files"]
            ours = set(map(as_on_any_disk, (MANIFEST, *listed)))
        except (OSError, ValueError, LookupError, TypeError):
            ours = set()
        start = len(str(self._folder)) + 1
        for folder, folders, names in os.walk(self._folder):
            links = [name for name in folders if os.path.islink(f"{folder}/{name}")]  # noqa: PTH114
            for name in sorted(names + links):
                path = f"{folder}/{name}"[start:].replace(os.sep, "/")
                if name not in SYSTEM_LITTER and as_on_any_disk(path) not in ours:
                    return path
        return None

    def _update(self, files: Mapping[str, Content]) -> None:
        """All is written before anything is moved in, so a full disk changes nothing."""
        changed = {path: each for path, each in files.items() if not self._is_intact(path, each)}
        # An intact manifest means that the folder is this writer's, and has the same files.
        if (
            MANIFEST not in changed
            and len(changed) <= _MOST_PATCHED
            and all((self._folder / path).is_file() for path in changed)
        ):
            written = self._fill(changed, changed)
            for path in changed:
                _rename(self._fresh / path, self._folder / path)
            self._written |= written
        else:
            written = self._fill(files, changed)
            self.check()
            self._swap()
            self._written = written

    def _is_intact(self, path: str, content: Content) -> bool:
        """Whether the last write put this very content there, and nobody has touched it since."""
        with suppress(OSError):
            return self._written.get(path) == (content, _stamp(f"{self._folder}/{path}"))
        return False

    def _fill(self, files: Mapping[str, Content], changed: Collection[str]) -> dict[str, _Written]:
        """Puts the files in the fresh folder. Unchanged ones are linked to the last build's."""
        # Where the disk ignores case the first spelling stays, so `assets` precedes `Assets`.
        for folder in sorted({path.rpartition("/")[0] for path in files}, reverse=True):
            (self._fresh / folder).mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            target = f"{self._fresh}/{path}"
            if path not in changed:
                with suppress(OSError):  # The file system has no hard links.
                    os.link(f"{self._folder}/{path}", target)
                    continue
            if isinstance(content, SourceFile):
                shutil.copyfile(content.path, target)
            else:
                Path(target).write_bytes(content)
        return {path: (each, _stamp(f"{self._fresh}/{path}")) for path, each in files.items()}

    def _swap(self) -> None:
        if self._folder.exists():
            if _exchange(self._fresh, self._folder):
                return
            _rename(self._folder, self._retired)
        _rename(self._fresh, self._folder)

    def _tidy(self) -> None:
        """Also mends what a build left that was killed, even between the two renames."""
        if self._retired.exists() and not self._folder.exists():
            _rename(self._retired, self._folder)
        for leftover in (self._fresh, self._retired):
            if leftover.exists():
                shutil.rmtree(leftover)


def size_of(content: Content) -> int:
    return content.size if isinstance(content, SourceFile) else len(content)


def size_warnings(files: Mapping[str, Content]) -> Iterator[Problem]:
    sizes = {path: size_of(content) for path, content in files.items()}
    if (total := sum(sizes.values())) > limits.SITE_WARNING_BYTES:
        message = (
            f"The site is {total // limits.MEGABYTE:,} MB, and GitHub Pages takes at most 1 GB. "
            "This is its largest file. Shrink the large ones, or host them elsewhere."
        )
        yield warning(max(sizes, key=sizes.__getitem__), message)


def as_on_any_disk(path: str) -> str:
    """Equal for paths that the disks of Windows and macOS take for the same."""
    return _DROPPED_BY_WINDOWS.sub("", unicodedata.normalize("NFC", path).lower())


def _rename(path: Path, target: Path) -> None:
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(pause)
    path.replace(target)


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)  # noqa: PTH116
    return status.st_size, status.st_mtime_ns


def _exchange(first: Path, second: Path) -> bool:
    """Swaps two folders in one step. False where the system cannot."""
    if sys.platform == "win32":
        return False
    system, one, other = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS.
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(here, one, here, other, exchange) == 0)
    return hasattr(system, "renamex_np") and bool(system.renamex_np(one, other, exchange) == 0)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Makes two builds into one folder take turns, where the system can."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
