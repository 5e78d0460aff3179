"""`dataclasses.replace`, ten times as fast, for the records that every event copies.

It skips `__init__`, which for a fight's records does nothing but set the fields.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # The type checker holds the changes against the fields only under this name.
    from dataclasses import replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(record, /, **changes):
        # Not `|`: that keeps a key-sharing dict, from which fields are read three times slower.
        fields = {**record.__dict__, **changes}
        if len(fields) != len(record.__dict__):
            raise TypeError(f"{type(record).__name__} lacks a field among {[*changes]}")
        copy = _new(type(record))
        _set(copy, "__dict__", fields)
        return copy
