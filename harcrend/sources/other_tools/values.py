"""Reads another tool's settings, where any value may be missing or of any type."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harcrend.problems import BuildError, Problem, SourceError
from harcrend.sources.decoding import read_text, read_toml
from harcrend.sources.yaml_text import load_yaml

_MOST_PARENTS = 8


@contextmanager
def reading(file: str) -> Iterator[None]:
    """Settings that cannot be read stop the build."""
    advice = "Mend it, as it may say what must stay hidden."
    try:
        yield
    except SourceError as error:
        raise BuildError(Problem(file, error.line, f"{error} {advice}")) from error
    except (ValueError, RecursionError, re.error) as error:
        raise BuildError(Problem(file, None, f"It cannot be read: {error}. {advice}")) from error


def read_values(path: Path, parents: int = 0) -> dict[str, object]:
    """With those that it takes from another file by MkDocs' `INHERIT`."""
    if path.suffix == ".toml":
        return read_toml(path)[0]
    load = json.loads if path.suffix == ".json" else load_yaml
    values = load(read_text(path) or "{}") or {}
    if not isinstance(values, dict):
        raise SourceError("This is not a list of settings, each written as 'key: value'.")
    if not (parent := text_at(values, "INHERIT")):
        return values
    if parents > _MOST_PARENTS or not (path.parent / parent).is_file():
        raise SourceError(f"It cannot inherit from '{parent}'.")
    return read_values(path.parent / parent, parents + 1) | values


def value_at(values: object, path: str) -> object:
    """`path` has a dot between nested keys."""
    for key in path.split("."):
        values = as_table(values).get(key)
    return values


def text_at(values: object, path: str) -> str:
    found = value_at(values, path)
    return found.strip() if isinstance(found, str) else ""


def texts_at(values: object, path: str) -> list[str]:
    """A list of texts, or the lines of one."""
    found = value_at(values, path)
    listed = found.split("\n") if isinstance(found, str) else as_list(found)
    return [each.strip() for each in listed if isinstance(each, str) and each.strip()]


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def as_table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}
