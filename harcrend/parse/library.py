"""Parses all pages: in worker processes if there are many, and only those that changed."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from harcrend.parse.document import Document
from harcrend.parse.page import parse_file
from harcrend.sources.files import SourceFile

# A worker takes about as long to start as this much Markdown takes to parse.
_BYTES_PER_WORKER = {"fork": 50_000, "spawn": 400_000}
_MOST_WORKERS = 6


class Library:
    """Keeps the documents of the last build."""

    def __init__(self) -> None:
        self._documents: dict[SourceFile, Document] = {}

    @contextmanager
    def parsing(self, files: Sequence[SourceFile]) -> Iterator[dict[SourceFile, Document]]:
        """The workers parse while the block runs. The documents are there once it has ended."""
        new = [file for file in files if file not in self._documents]
        documents: dict[SourceFile, Document] = {}
        pool = _pool(sum(file.size for file in new))
        try:
            parsed = pool.map(parse_file, new, chunksize=4) if pool else map(parse_file, new)
            yield documents
            known = self._documents | dict(zip(new, parsed, strict=True))
        finally:
            if pool:
                pool.shutdown(cancel_futures=True)
        self._documents = {file: known[file] for file in files}
        documents |= self._documents


def _pool(size: int) -> ProcessPoolExecutor | None:
    """As many processes as that many bytes of Markdown are worth."""
    # Forking is unsafe on macOS, and beside other threads, such as those of `serve`.
    start = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, size // _BYTES_PER_WORKER[start])
    context = multiprocessing.get_context(start)
    return ProcessPoolExecutor(workers, context, _follow_build) if workers > 1 else None


def _follow_build() -> None:
    """A worker leaves Ctrl+C to the build, and ends with it, even if that is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def wait_and_end() -> None:
        if build := multiprocessing.parent_process():
            build.join()
            os._exit(1)

    threading.Thread(target=wait_and_end, daemon=True).start()
