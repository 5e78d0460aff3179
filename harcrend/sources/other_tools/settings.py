"""What the settings of another tool say about a folder, in the same terms for all of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harcrend.problems import SourceError
from harcrend.sources.decoding import read_text
from harcrend.sources.drafts import Entry
from harcrend.sources.patterns import Matcher
from harcrend.sources.secrecy import Hiding, Mark

# The name of a setting or a plug-in that is given a value, or a pattern that begins with "!".
_SETTING = re.compile(
    r"""((?:permalink|published|render)\W+false)|["'](![\w ]*[/.*][^"'\n]*)"""
    r"""|([\w.-]++)["']?\s*[:=(](?!\s*(?:\[\s*\]|false))"""
)
_MAY_HIDE = re.compile(
    r"(?i)exclud|ignore|draft|publish|encrypt|password|protect|private|secret|file.filter|only.build"
    r"|^(render|include|included|includefiles)$|false$|^!"
)
_HARMLESS = re.compile(
    r"(?i)search|nav|sitemap|feed|error|logs|links|date|dir$|cache|collections|locali|publisher"
    r"|(remove|build|show).?drafts"
)


class Rule(NamedTuple):
    mark: Mark
    matches: Matcher = bool  # Takes a path from the folder of the settings. By default, any.


class MenuEntry(NamedTuple):
    title: str
    target: str = ""  # A file or an outside address. Empty for a heading over other entries.
    children: tuple["MenuEntry", ...] = ()

    def targets(self) -> Iterator[str]:
        yield self.target
        for child in self.children:
            yield from child.targets()


class ToolSettings(NamedTuple):
    rules: Sequence[Rule] = ()
    pages: str = ""  # The tool's folder of pages, if it has one, with a closing slash.
    title: str = ""
    language: str = ""
    menu: tuple[MenuEntry, ...] = ()


def setting_names(text: str) -> list[str]:
    """Of settings in any language, scripts included, which are never run."""
    text = re.sub(r"(?m)^\s*(?:#|//|/?\*).*", "", text)
    return ["".join(groups) for groups in _SETTING.findall(text)]


def unfollowed(names: Iterable[str], file: str, matches: Matcher = bool) -> list[Rule]:
    """One question, if any of these settings sounds as if it hid pages."""
    for name in names:
        if _MAY_HIDE.search(name) and not _HARMLESS.search(name):
            reason = f"'{name}' in {file}, which Harcrend cannot follow"
            return [Rule(Mark(Hiding.PERHAPS, reason), matches)]
    return []


def read_yaml(path: Path) -> dict[str, object]:
    """Every value stays text, and no tag such as `!!python/name` is acted on."""
    import yaml  # Here, as most sites have no such file, and every build would wait for it.

    try:
        values = yaml.load(read_text(path), yaml.BaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise SourceError(f"This is not valid YAML: {error.problem}.", line) from error
    except yaml.YAMLError as error:
        raise SourceError("This is not valid YAML.") from error
    if not isinstance(values, dict):
        raise SourceError("This is not a list of settings, each written as 'key: value'.")
    return values


def text_at(values: object, *keys: str) -> str:
    found = value_at(values, *keys)
    return found.strip() if isinstance(found, str) else ""


def texts_at(values: object, *keys: str) -> list[str]:
    """A list of texts, or the lines of one."""
    found = value_at(values, *keys)
    listed = found.split("\n") if isinstance(found, str) else as_list(found)
    return [each.strip() for each in listed if isinstance(each, str) and each.strip()]


def value_at(values: object, *keys: str) -> object:
    for key in keys:
        values = as_table(values).get(key)
    return values


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def as_table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def as_entries(values: object) -> list[Entry]:
    """As if they were a page's front matter."""
    pairs = as_table(values).items()
    return [Entry(key.lower(), str(value)) for key, value in pairs if isinstance(value, str | bool)]
