"""`dataclasses.replace`, ten times as fast, for the records that every event copies.

It skips `__init__`, which for a fight's records does nothing but set the fields.
"""

from typing import TYPE_CHECKING

__all__ = ["Copyable", "replace"]

_new, _set = object.__new__, object.__setattr__


class Copyable:
    """For a dataclass that the forecast reads again and again.

    CPython reads fields three times as fast from a plain dict as from the key-sharing one of a new
    instance, which `|` would keep too. So originals and copies alike get one from `{**...}`.
    """

    def __post_init__(self) -> None:
        _set(self, "__dict__", {**self.__dict__})


if TYPE_CHECKING:
    # The type checker holds the changes against the fields only under this name.
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        fields = {**record.__dict__, **changes}
        if len(fields) != len(record.__dict__):
            raise TypeError(f"{type(record).__name__} lacks a field among {[*changes]}")
        copy = _new(type(record))
        _set(copy, "__dict__", fields)
        return copy
