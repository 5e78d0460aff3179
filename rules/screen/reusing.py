"""A tap changes little of a screen, so the rest is not worked out or drawn again."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

T = TypeVar("T")

_MOST_KEPT = 1000

_last: dict[Hashable, tuple[object, object]] = {}


def reused(name: Hashable, sources: object, make: Callable[[], T]) -> T:
    """What was last made under this name, if from equal `sources`: all that `make` depends on."""
    if name not in _last or _last[name][0] != sources:
        if len(_last) > _MOST_KEPT:
            _last.clear()
        _last[name] = sources, make()
    return cast(T, _last[name][1])
