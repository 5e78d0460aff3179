"""The title, the language and the menu that MkDocs, Jekyll or mdBook gives a book."""

import posixpath
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from harcrend import limits
from harcrend.problems import SourceError
from harcrend.sources.other_tools.values import as_list, read_values, reading, text_at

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
        return Book(_first(values, _TITLES), _first(values, _LANGUAGES), menu, file)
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


def _first(values: object, keys: tuple[str, ...]) -> str:
    return next(filter(None, (text_at(values, key) for key in keys)), "")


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
