"""Reads the settings of the tool that a book was written for: MkDocs, Jekyll or mdBook.

Any value there may be missing, or of any type.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from harcrend import limits
from harcrend.problems import BuildError, Problem, SourceError
from harcrend.sources.decoding import read_text
from harcrend.sources.settings import load_yaml, read_toml

_MOST_PARENTS = 8
_MKDOCS = ("mkdocs.yml", "mkdocs.yaml")
_TITLES = ("site_name", "title", "book.title")
_LANGUAGES = ("theme.language", "theme.locale", "lang", "locale", "book.language")


class MenuEntry(NamedTuple):
    title: str
    target: str = ""  # A file or an outside address. Empty for a heading over other entries.
    children: tuple["MenuEntry", ...] = ()

    def targets(self) -> Iterator[str]:
        yield self.target
        for child in self.children:
            yield from child.targets()


class Book(NamedTuple):
    title: str = ""
    language: str = ""
    menu: tuple[MenuEntry, ...] = ()  # Its files are named from the source folder.
    file: str = ""


def read_book(source: Path, prefix: str) -> Book:
    """From the first settings in the source folder, among the pages, or in the project above."""
    names = (*_MKDOCS, "_config.yml", "_config.yaml", "book.toml")
    files = [folder + name for folder in ("", prefix) for name in names]
    files += filter(None, [mkdocs_above(source), "../book.toml" if source.name == "src" else ""])
    for file in (file for file in files if (source / file).is_file()):
        with reading(file):
            values = read_values(source / file)
            docs = "" if file.startswith("../") else file.rpartition("mkdocs.")[0] + docs_of(values)
            menu = tuple(_menu(values.get("nav"), docs, count())) if file.endswith(_MKDOCS) else ()
        return Book(text_at(values, *_TITLES), text_at(values, *_LANGUAGES), menu, file)
    return Book()


def mkdocs_above(source: Path) -> str:
    """The settings in the folder above, if the source is their `docs_dir`."""
    for file in (f"../{name}" for name in _MKDOCS if (source.parent / name).is_file()):
        with reading(file):
            if docs_of(read_values(source / file)) == f"{source.name}/":
                return file
    return ""


def docs_of(mkdocs: dict[str, object]) -> str:
    folder = posixpath.normpath(text_at(mkdocs, "docs_dir").replace("\\", "/") or "docs")
    return "" if folder == "." else f"{folder}/"


def _menu(nav: object, docs: str, counter: Iterator[int]) -> Iterator[MenuEntry]:
    for item in [nav] if isinstance(nav, dict) else as_list(nav):
        for title, value in item.items() if isinstance(item, dict) else [("", item)]:
            if next(counter) > limits.SOURCE_FILES:  # YAML's aliases can multiply a short list.
                raise SourceError(f"'nav' may have at most {limits.SOURCE_FILES:,} entries.")
            if not isinstance(value, str):
                yield MenuEntry(title, children=tuple(_menu(value, docs, counter)))
            elif ":" in value:
                yield MenuEntry(title, value)
            elif value:
                yield MenuEntry(title, posixpath.normpath(docs + value.replace("\\", "/")))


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


def text_at(values: object, *paths: str) -> str:
    """The first that is there."""
    found = (value_at(values, path) for path in paths)
    return next((each.strip() for each in found if isinstance(each, str) and each.strip()), "")


def texts_at(values: object, path: str) -> list[str]:
    """A list of texts, or the lines of one."""
    found = value_at(values, path)
    listed = found.split("\n") if isinstance(found, str) else as_list(found)
    return [each.strip() for each in listed if isinstance(each, str) and each.strip()]


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def as_table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}
