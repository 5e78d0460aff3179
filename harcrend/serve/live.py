"""A built site that follows its sources."""

import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple, NoReturn

import watchfiles

import rules
from harcrend import bundled
from harcrend.builder import Builder, Report
from harcrend.output import WriteError
from harcrend.problems import BuildError
from harcrend.sources.find import Sources

_CORE = Path(rules.__file__).resolve().parent
# An editor saves in several steps, so a build waits for this much quiet.
_QUIET_MILLISECONDS = 30
# A watcher misses what was saved before it started, and all on some network drives.
_IDLE_MILLISECONDS = 2000


class Status(NamedTuple):
    version: str  # Changes with every build and every new failure, and over a restart too.
    errors: tuple[str, ...] = ()


class LiveSite:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.status = Status(_new_version())
        self._lock = threading.Lock()
        self._built: Sources | None = None
        self._index_due = threading.Event()

    def refresh(self) -> Status:
        """Rebuilds if any source has changed.

        Every request for a page calls this, so none depends on a watcher having been quick.
        """
        with self._lock:
            try:
                self._build_if_changed()
            except BuildError as error:
                errors = tuple(str(error).split("\n"))
                if errors != self.status.errors:
                    self.status = Status(_new_version(), errors)
                    print(error.summary(), file=sys.stderr)
            return self.status

    def _build_if_changed(self) -> None:
        started = time.monotonic()
        built = self._built
        self._built = None  # If finding fails, the mended sources are built even if unchanged.
        self._built = self.builder.find()
        if self._built != built or not (self.status.errors or self.builder.out.is_dir()):
            report = self._build(self._built)
            self.status = Status(_new_version())
            print(report.summary(self.builder.out, time.monotonic() - started), file=sys.stderr)
            self._index_due.set()

    def _build(self, sources: Sources) -> Report:
        try:
            return self.builder.build(sources, keep_index=True)
        except WriteError:
            self._built = None  # No edit is needed to mend this, so the next refresh tries again.
            raise

    def watch(self) -> None:
        """Refreshes at each change. Returns when the core's code changes: that needs a restart."""
        for changes in watchfiles.watch(
            *{self.builder.source.resolve(), bundled.SITE, _CORE},
            step=_QUIET_MILLISECONDS,
            rust_timeout=_IDLE_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if any(path.endswith(".py") and _CORE in Path(path).parents for _, path in changes):
                return
            self.refresh()

    def keep_search_current(self) -> NoReturn:
        """For a thread of its own: indexing is the slowest stage, so no page waits for it."""
        while True:
            self._index_due.wait()
            self.catch_up_search()

    def catch_up_search(self) -> None:
        self._index_due.clear()
        try:
            if self.builder.update_index():
                with self._lock:
                    if self._built and not self.status.errors:
                        self._build(self._built)
        except BuildError as error:
            print(error.summary(), file=sys.stderr)


def _new_version() -> str:
    return str(time.time_ns())
