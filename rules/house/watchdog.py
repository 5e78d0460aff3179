"""Stops the site's own code once it has run too long for one answer, or for one blow.

In the browser, Python reports each call and jump in the site's files. That takes 3.12, so the
generator puts a `check()` in each of their functions and loops instead.
"""

import sys
import time
from collections.abc import Callable
from types import CodeType

from rules.errors import BadValueError
from rules.wording import Message

LONGEST_SECONDS: float = 5

_TOOL = 4  # Python keeps 0, 1, 2 and 5 for debuggers and the like.
_clock: Callable[[], float] | None = None
_deadline: float | None = None  # The time begins with the first check.


class OverdueError(BadValueError):
    pass


def check() -> bool:
    """True, so that it can stand in a condition."""
    global _deadline
    if _clock:
        now = _clock()
        _deadline = _deadline or now + LONGEST_SECONDS
        if now > _deadline:
            raise OverdueError(Message("core.house.endless", seconds=LONGEST_SECONDS))
    return True


def renew() -> None:
    global _deadline
    _deadline = None


def use_clock(clock: Callable[[], float] | None) -> None:
    """Without one, there is no limit."""
    global _clock, _deadline
    _clock, _deadline = clock, None


def watch() -> None:
    """For the browser, before each request."""
    use_clock(time.perf_counter)
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(_TOOL) is None:
        sys.monitoring.use_tool_id(_TOOL, __name__)
        events = sys.monitoring.events
        sys.monitoring.register_callback(_TOOL, events.JUMP, _on_event)
        sys.monitoring.register_callback(_TOOL, events.PY_START, _on_event)
        sys.monitoring.set_events(_TOOL, events.JUMP | events.PY_START)


def _on_event(code: CodeType, *offsets: int) -> object:
    if sys.version_info >= (3, 12) and not code.co_filename.startswith("calculators/"):
        return sys.monitoring.DISABLE
    return check()
