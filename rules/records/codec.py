"""Frozen dataclasses to and from JSON values, checked against their annotations.

A field may be a bool, int, float, str, Literal, `tuple[X, ...]`, `Mapping[str, X]`, `X | None`
or another such class. `Annotated[X, is_sound]` adds a check of its own.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Never, TypeAlias, TypeVar, Union, get_args, get_origin

T = TypeVar("T")
# What came from storage, a file or a request, and is not checked yet.
Json: TypeAlias = Any
Record: TypeAlias = dict[str, Json]
_Annotation: TypeAlias = Any
_Reader: TypeAlias = Callable[[Json], Json]

LONGEST_TEXT = 4000
_LARGEST_NUMBER = 10**9
_PLAIN = frozenset({bool, int, float, str, NoneType})

# What code that trusts its data raises when that data was edited by hand or cut short.
_SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    StopIteration,
    TypeError,
    ValueError,
)


class DamagedError(ValueError):
    """Saved data is not as it was written."""


@contextmanager
def reading_saved_data(refusal: Exception | None = None) -> Iterator[None]:
    """Turns any sign of damage into the `refusal`, or else into `DamagedError`.

    Keep rules and drawing out of this: their errors are bugs, and must not pass for damage.
    """
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        raise refusal or DamagedError from error


def encode(value: object) -> Json:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    parts = value if isinstance(value, dict) else vars(value)
    return {name: part if type(part) in _PLAIN else encode(part) for name, part in parts.items()}


def decode(kind: type[T], raw: Json) -> T:
    """A field that `raw` lacks gets its default, so a later release may add fields."""
    record: T = _reader(kind)(raw)  # type: ignore[arg-type]
    return record


@cache
def _reader(kind: _Annotation) -> _Reader:
    if isinstance(kind, TypeVar):
        return _reader(kind.__bound__)
    origin: _Annotation = get_origin(kind)
    arguments = get_args(kind)
    if origin is tuple:
        read_item = _reader(arguments[0])
        return lambda raw: tuple(map(read_item, raw)) if type(raw) is list else _refuse()
    if origin is Mapping:
        read_entry = _reader(arguments[1])
        return lambda raw: (
            {key: read_entry(raw[key]) for key in raw} if type(raw) is dict else _refuse()
        )
    if origin in (Union, UnionType):
        read_value = _reader(arguments[0])
        return lambda raw: None if raw is None else read_value(raw)
    if origin is Annotated:
        read_unchecked, is_sound = _reader(arguments[0]), arguments[1]
        return lambda raw: value if is_sound(value := read_unchecked(raw)) else _refuse()
    if origin is Literal:
        return lambda raw: raw if raw in arguments else _refuse()
    return _record_reader(kind) if is_dataclass(kind) else _PLAIN_READERS[kind]


def _record_reader(kind: _Annotation) -> _Reader:
    readers = {name: _reader(field.type) for name, field in kind.__dataclass_fields__.items()}

    def read(raw: Json) -> Json:
        try:
            return kind(**{name: readers[name](value) for name, value in raw.items()})
        except (AttributeError, KeyError, TypeError) as error:
            raise DamagedError from error

    return read


def _refuse() -> Never:
    raise DamagedError


_PLAIN_READERS: dict[type, _Reader] = {
    bool: lambda raw: raw if type(raw) is bool else _refuse(),
    int: lambda raw: raw if type(raw) is int and abs(raw) < _LARGEST_NUMBER else _refuse(),
    float: lambda raw: (
        raw if type(raw) in (int, float) and abs(raw) < _LARGEST_NUMBER else _refuse()
    ),
    str: lambda raw: raw if type(raw) is str and len(raw) <= LONGEST_TEXT else _refuse(),
}
