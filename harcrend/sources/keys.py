"""Dotted keys of nested TOML, and the lines they stand on."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_TABLE = re.compile(r"\s*\[+([^\[\]]+)\]+\s*(?:#.*)?$")
_ENTRY = re.compile(r"""\s*((?:[\w. -]|"[^"]*"|'[^']*')+)=""")
_NOT_OF_A_KEY = re.compile(r"""["'\s]""")


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def line_of(key: str, text: str) -> int | None:
    """The line of the key, or else of the inline table that holds it. tomllib does not say."""
    table = ""
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _TABLE.match(line):
            table = _NOT_OF_A_KEY.sub("", header[1]) + "."
            if table.startswith(f"{key}."):
                return number
        elif entry := _ENTRY.match(line):
            written = f"{table}{_NOT_OF_A_KEY.sub('', entry[1])}."
            if f"{key}.".startswith(written) or written.startswith(f"{key}."):
                return number
    return None
