"""What Jekyll's `_config.yml` says: the files that are left out, the title and the language."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from harcrend.sources.drafts import YES, default_mark, says_published
from harcrend.sources.other_tools.settings import (
    Rule,
    ToolSettings,
    as_entries,
    as_list,
    as_table,
    read_yaml,
    text_at,
    texts_at,
    unfollowed,
    value_at,
)
from harcrend.sources.patterns import Matcher, like_gitignore
from harcrend.sources.secrecy import Hiding, Mark


def read(path: Path) -> ToolSettings:
    values = read_yaml(path)
    return ToolSettings(
        [*_rules(values, path.name), *_defaults(as_list(values.get("defaults")), path.name)],
        title=text_at(values, "title"),
        language=text_at(values, "lang") or text_at(values, "locale"),
    )


def _rules(values: dict[str, object], file: str) -> Iterator[Rule]:
    is_included, is_excluded = (_among(texts_at(values, key)) for key in ("include", "exclude"))
    shown = {"_posts", *texts_at(values, "include")} | {
        f"_{name}"
        for name, collection in as_table(values.get("collections")).items()
        if text_at(collection, "output").lower() in YES
    }

    def is_special(name: str) -> bool:
        parts = (part for part in name.split("/") if part.startswith(("_", "#")))
        return any(part not in shown for part in parts) and not is_included(name)

    mark = Mark(Hiding.SURELY, f"'exclude' in {file}")
    yield Rule(mark, lambda name: is_excluded(name) and not is_included(name))
    yield Rule(Mark(Hiding.BY_DEFAULT, "a leading _ or #, as in Jekyll"), is_special)
    if text_at(values, "future").lower() not in YES:
        yield Rule(Mark(Hiding.UNTIL_ITS_DATE, "a date in the future"), like_gitignore(["_posts/"]))
    others = sorted(values.keys() - {"include", "exclude", "unpublished"})
    yield from unfollowed([*others, *texts_at(values, "plugins")], file)


def _among(entries: list[str]) -> Matcher:
    """Jekyll takes each entry both as a pattern and as the beginning of a path."""
    patterns = [f"{each.removeprefix('./').lstrip('/')}*" for each in entries]
    return lambda name: any(fnmatchcase(name, pattern) for pattern in patterns)


def _defaults(defaults: list[object], file: str) -> Iterator[Rule]:
    """A default that hides covers its scope, but for the narrower scopes that publish."""
    scopes = [(_scope(each), as_entries(value_at(each, "values"))) for each in defaults]
    for scope, entries in scopes:
        opened = [f"!{other}" for other, its in scopes if says_published(its) and other > scope]
        if mark := default_mark(entries, f"'defaults' in {file}"):
            yield Rule(mark, like_gitignore([scope, *opened]))


def _scope(default: object) -> str:
    """As a pattern. It sorts after the patterns of the scopes around it."""
    path, kind = (text_at(default, "scope", key).strip("./") for key in ("path", "type"))
    return f"/{path}" if path else "*" if kind in ("", "pages") else f"_{kind}/"
