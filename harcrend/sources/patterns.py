"""Patterns of file names, as in .gitignore, and the check of those in `site.toml`."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase

from harcrend.problems import Problem, SourceError, warning
from harcrend.sources.config import FILE, SiteConfig
from harcrend.sources.files import folders_of
from harcrend.sources.languages import NAMES
from harcrend.sources.secrecy import letters

Matcher = Callable[[str], object]

_WINDOWS_SLASH = re.compile(r"\\(?![#!\[\]? ])")  # Before these, it is an escape.
_PAGE_ENDING = re.compile(r"\.(md|mdx|markdown|html)$", re.IGNORECASE)
_SLIP_LIKENESS = 0.8


def like_gitignore(patterns: Collection[str]) -> Matcher:
    """Case is ignored, so that a pattern hides the same files on every system."""
    if not patterns:
        return lambda _: False
    from pathspec import GitIgnoreSpec  # Slow to load, and most sites have no patterns.

    try:
        spec = GitIgnoreSpec.from_lines(_tidy(pattern).lower() for pattern in patterns)
    except ValueError as error:
        raise SourceError(f"{error}.") from error
    return lambda path: spec.match_file(path.lower())


def like_shell(patterns: Collection[str]) -> Matcher:
    """Here `*` stands for slashes too."""
    return lambda path: any(fnmatchcase(path, pattern) for pattern in patterns)


def inside(folder: str, matches: Matcher) -> Matcher:
    """For paths from further up. `folder` is empty, or ends with a slash."""
    return lambda path: path.startswith(folder) and matches(path[len(folder) :])


def among_pages(patterns: Iterable[str], config: SiteConfig) -> Matcher:
    """A path may begin at the source folder, at the pages, or inside a language's folder."""
    spellings = []
    for pattern in map(_tidy, patterns):
        sign, path = "!" if pattern.startswith("!") else "", pattern.lstrip("!/")
        spellings.append(pattern)
        if "/" in pattern.rstrip("/"):
            path = path.lower().removeprefix(config.prefix.lower()) or path
            folders = ("", *(f"{language}/" for language in config.languages or NAMES))
            spellings += (f"{sign}/{folder}{path}" for folder in folders)
    return inside(config.prefix, like_gitignore(spellings))


def idle_excludes(
    config: SiteConfig, names: Collection[str], house: Collection[str]
) -> Iterator[Problem]:
    """`names` are the files among the pages, and `house` the tables and calculators."""
    # Without its language's folder, the advice holds for the translations too.
    languages = "|".join(config.languages or NAMES)
    top = re.compile(f"^{re.escape(config.prefix)}(?:(?:{languages})/)?")
    is_excluded = among_pages(config.exclude, config)
    for pattern in config.exclude:
        if pattern.startswith("!") or any(map(among_pages([pattern], config), names)):
            continue
        shown = [top.sub("", name) for name in names if not is_excluded(name)]
        message = f"'{pattern}' in 'exclude' matches nothing."
        if meant := _meant(_tidy(pattern), shown):
            yield Problem(FILE, None, f"{message} Did you mean {as_pattern(meant)}?")
        elif "/" in _tidy(pattern) and (name := next(filter(like_gitignore([pattern]), house), "")):
            yield Problem(FILE, None, f"{message} It cannot hide {name}, so move that away.")
        else:
            yield warning(FILE, message)


def as_pattern(path: str) -> str:
    """In quotes, as `site.toml` takes it."""
    return json.dumps(re.sub(r"[\[\]]|^[#!]", r"\\\g<0>", path), ensure_ascii=False)


def _tidy(pattern: str) -> str:
    pattern = _WINDOWS_SLASH.sub("/", unicodedata.normalize("NFC", pattern.strip()))
    return re.sub(r"^(!?)\./", r"\1/", re.sub("/+", "/", pattern))


def _meant(pattern: str, paths: Collection[str]) -> str | None:
    """A file or folder that the pattern misses by its first folders, its ending or a slip."""
    folders = {f"{folder}/" for path in paths for folder in folders_of(path)}
    for written in re.split("[,;]", pattern):
        steps = [step for step in written.split("/") if step.strip() and "*" not in step]
        if not letters("".join(steps)):
            continue
        alike = {}
        for path in sorted((*paths, *folders), key=len, reverse=True):
            own = path.rstrip("/").split("/")
            # A whole path, as a file manager copies it, ends with the path of the file.
            if len(steps) > len(own) + 1 and _spelling(steps[-len(own) :]) == _spelling(own):
                return path
            tail = "/".join(own[-len(steps) :])
            if re.findall(r"\d+", tail) == re.findall(r"\d+", written):  # Day 3 is not day 2.
                alike[_spelling([tail])] = path
        if near := get_close_matches(_spelling(steps), alike, 1, _SLIP_LIKENESS):
            return alike[near[0]]
    return None


def _spelling(steps: list[str]) -> str:
    return letters(_PAGE_ENDING.sub("", "/".join(steps)))
