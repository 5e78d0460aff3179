"""Runs an author's code so that it cannot hang the build, and finds where in it a failure is."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING

from harcrend import limits
from harcrend.sources.own_files import CALCULATORS

if TYPE_CHECKING:
    from _typeshed import TraceFunction


class Overdue(BaseException):
    """Not an `Exception`, so that the author's own `except` lets it through."""


@contextmanager
def time_limit(*, per_call: bool = False) -> Iterator[None]:
    """Stops the author's code between two lines. Unlike a signal, this works in any thread.

    With `per_call`, each call into their code has the whole time, as a forecast makes thousands.
    """
    deadline = time.thread_time() + limits.CALCULATOR_SECONDS
    depth = 0

    def watch(frame: FrameType, event: str, argument: object) -> "TraceFunction | None":
        nonlocal deadline, depth
        if not _is_own(frame.f_code.co_filename):
            return None
        if per_call and not depth:
            deadline = time.thread_time() + limits.CALCULATOR_SECONDS
        depth += (event == "call") - (event == "return")
        if time.thread_time() > deadline:
            raise Overdue
        return watch

    earlier = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier)


def own_place(error: BaseException) -> tuple[str, int | None] | None:
    """The file and line of the author's that ran last, if the error came through any."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if _is_own(each.filename)]
    return (frames[-1].filename, frames[-1].lineno) if frames else None


def _is_own(file: str) -> bool:
    return file.startswith(f"{CALCULATORS}/")
