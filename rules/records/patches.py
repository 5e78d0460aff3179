"""What changed between two JSON values, in a form that applies in both directions.

A change is `[path, before, after]`, or `[path, before, after, index]` for a run of a list's items.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias, TypeVar

from rules.records.codec import DamagedError, Json, reading_saved_data

T = TypeVar("T")
Change: TypeAlias = list[Json]


def changes_between(
    before: Json, after: Json, path: tuple[str | int, ...] = ()
) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key, value in before.items():
            if value != after[key]:
                yield from changes_between(value, after[key], (*path, key))
    elif not (isinstance(before, list) and isinstance(after, list)):
        yield [list(path), before, after]
    elif len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from changes_between(*pair, (*path, index))
    else:
        start = _common_length(before, after)
        end = _common_length(before[start:][::-1], after[start:][::-1])
        old, new = before[start : len(before) - end], after[start : len(after) - end]
        yield [list(path), old, new, start]


def patched(value: T, changes: Sequence[Change], *, backwards: bool = False) -> T:
    """A changed copy that shares the untouched parts. Refuses changes made to something else."""
    with reading_saved_data():
        for path, before, after, *index in reversed(changes) if backwards else changes:
            old, new = (after, before) if backwards else (before, after)
            value = _replaced(value, path, old, new, *index)
    return value


def _replaced(
    value: Json, path: Sequence[Json], old: Json, new: Json, index: int | None = None
) -> Json:
    if path:
        inner = _replaced(value[path[0]], path[1:], old, new, index)
        copy = dict(value) if isinstance(value, dict) else list(value)
        copy[path[0]] = inner
        return copy
    if index is None and value == old:
        return new
    if index is not None and index <= len(value) and value[index : index + len(old)] == old:
        return value[:index] + new + value[index + len(old) :]
    raise DamagedError


def _common_length(one: Sequence[Json], other: Sequence[Json]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
