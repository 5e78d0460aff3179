"""Stops a loop of the site's that never ends, on values that the build did not try.

Python reports each jump in the site's own files, and costs the core's nothing. That takes 3.12,
which the browser has.
"""

import sys
from time import perf_counter
from types import CodeType

from rules.errors import BadValueError
from rules.wording import Message

LONGEST_SECONDS = 5

_TOOL = 4  # Python keeps 0, 1, 2 and 5 for debuggers and the like.
_deadline: float | None = None


def watch() -> None:
    """Call it before each request, whose time begins with the site's first jump."""
    global _deadline
    _deadline = None
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(_TOOL) is None:
        sys.monitoring.use_tool_id(_TOOL, __name__)
        sys.monitoring.register_callback(_TOOL, sys.monitoring.events.JUMP, _on_jump)
        sys.monitoring.set_events(_TOOL, sys.monitoring.events.JUMP)


def _on_jump(code: CodeType, source: int, destination: int) -> object:
    global _deadline
    if sys.version_info >= (3, 12) and not code.co_filename.startswith("calculators/"):
        return sys.monitoring.DISABLE
    _deadline = _deadline or perf_counter() + LONGEST_SECONDS
    if perf_counter() > _deadline:
        raise BadValueError(Message("core.house.endless", seconds=LONGEST_SECONDS))
    return None
