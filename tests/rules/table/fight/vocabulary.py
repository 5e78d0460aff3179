"""The names that saved fights hold, which every later release must therefore still know."""

from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Literal, get_args, get_origin

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"


def _lines(name):
    return (FORMATS / name).read_text(encoding="utf-8").splitlines()


# Each message's key, and the arguments that are saved with it.
MESSAGES = {key: names for key, *names in map(str.split, _lines("log-messages.txt"))}
FIELDS = set(_lines("table-fields-2.txt"))


def keys_in(stored):
    """The keys of all messages in a stored label or log."""
    if isinstance(stored, dict):
        return ({stored["$"]} if "$" in stored else set()) | keys_in(list(stored.values()))
    return set().union(*map(keys_in, stored)) if isinstance(stored, list) else set()


def fields_of(kind, path):
    """A line for each field, for each that has no default, and for each fixed value."""
    if is_dataclass(kind):
        for field in fields(kind):
            yield f"{path}.{field.name}" + " required" * (
                field.default is field.default_factory is MISSING
            )
            yield from fields_of(field.type, f"{path}.{field.name}")
    elif get_origin(kind) is Literal:
        yield from (f"{path} = {value}" for value in get_args(kind))
    else:
        for argument in get_args(kind):
            yield from fields_of(argument, path)
