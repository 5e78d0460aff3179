"""What `mkdocs.yml` says: the files that are left out, the menu, the title and the language."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import translate
from itertools import count
from pathlib import Path

from harcrend import limits
from harcrend.problems import SourceError
from harcrend.sources.other_tools.settings import (
    MenuEntry,
    Rule,
    ToolSettings,
    as_list,
    as_table,
    read_yaml,
    text_at,
    texts_at,
    unfollowed,
)
from harcrend.sources.patterns import inside, like_gitignore
from harcrend.sources.secrecy import Hiding, Mark

ABOUT_THE_REPOSITORY = re.compile(r"(readme|licen[cs]e|changelog|contributing)\.md", re.IGNORECASE)
_MOST_PARENTS = 8


def read(path: Path) -> ToolSettings:
    values = _with_inherited(path)
    folder = posixpath.normpath(text_at(values, "docs_dir").replace("\\", "/") or "docs")
    docs = "" if folder == "." else f"{folder}/"
    return ToolSettings(
        list(_rules(values, docs, path)),
        pages=docs,
        title=text_at(values, "site_name"),
        language=text_at(values, "theme", "language") or text_at(values, "theme", "locale"),
        menu=tuple(_menu(values.get("nav"), docs, count())),
    )


def _with_inherited(path: Path) -> dict[str, object]:
    values = read_yaml(path)
    for _ in range(_MOST_PARENTS):
        if not (parent := text_at(values, "INHERIT")):
            return values
        del values["INHERIT"]
        path = path.parent / parent
        try:
            values = read_yaml(path) | values
        except SourceError as error:
            raise SourceError(f"It inherits from '{parent}'. {error}") from error
    raise SourceError("'INHERIT' leads round in a circle.")


def _rules(values: dict[str, object], docs: str, path: Path) -> Iterator[Rule]:
    for key in ("exclude_docs", "draft_docs"):
        matches = inside(docs, like_gitignore(texts_at(values, key)))
        yield Rule(Mark(Hiding.SURELY, f"'{key}' in {path.name}"), matches)

    plugins = as_table(values.get("plugins"))
    for each in as_list(values.get("plugins")):
        plugins |= as_table(each) or {str(each): ""}
    yield from unfollowed(sorted(plugins.keys() - {"exclude"}), path.name, inside(docs, bool))
    mark = Mark(Hiding.SURELY, f"the plug-in 'exclude' in {path.name}")
    globs = map(translate, texts_at(plugins, "exclude", "glob"))
    for pattern in (*globs, *texts_at(plugins, "exclude", "regex")):
        yield Rule(mark, inside(docs, re.compile(pattern).match))

    def is_outside(name: str) -> bool:
        return not name.startswith(docs) and not ABOUT_THE_REPOSITORY.fullmatch(name)

    # With a site.toml, it is that which says where the pages are.
    if (path.parent / docs).is_dir() and not path.with_name("site.toml").exists():
        yield Rule(Mark(Hiding.PERHAPS, f"lying outside 'docs_dir' of {path.name}"), is_outside)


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
