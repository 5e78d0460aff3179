"""TOML and YAML as authors write them: the values, their lines, and what each must be."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from harcrend import limits
from harcrend.problems import SourceError, suggestion
from harcrend.sources.comments import MAY_HIDE, plain_without_comments
from harcrend.sources.decoding import read_text

LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z\d]{2,8})?")
# A setting copied from a web page often has no-break spaces here.
_SPACING_OF_A_KEY = re.compile(r"^[\w. \xa0-]++=[ \xa0]*", re.MULTILINE)
_TABLE = re.compile(r"\s*\[+([^\[\]]+)\]+\s*(?:#.*)?$")
_ENTRY = re.compile(r"""\s*((?:[\w. -]|"[^"]*"|'[^']*')+)=""")
_NOT_OF_A_KEY = re.compile(r"""["'\s]""")

Fault: TypeAlias = tuple[str, str]  # The dotted key, and the message.
Words: TypeAlias = str | Mapping[str, str]  # One text for all languages, or one for each.


def read_toml(
    path: Path, parse_float: Callable[[str], float] = float
) -> tuple[dict[str, Any], str]:
    """The values, with no comments in them, and the text for finding the line of a key."""
    text = read_text(path)
    try:
        plain = _SPACING_OF_A_KEY.sub(lambda key: key[0].replace("\xa0", " "), text)
        values = tomllib.loads(plain, parse_float=parse_float)
        return _uncommented(values) if MAY_HIDE.search(text) else values, text
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        message = (
            f'This is not valid TOML: {error}. Write key = "text", with straight quotes. Dice need '
            "them, and so does a key with an accent or a space. Decimals take a point."
        )
        raise SourceError(message, int(line[1]) if line else None) from error
    except RecursionError as error:
        raise SourceError("The values are nested too deeply.") from error


def _uncommented(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _uncommented(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_uncommented, value))
    return plain_without_comments(value) if isinstance(value, str) else value


def load_yaml(text: str, *, allows_aliases: bool = True) -> object:
    """Every value stays text, as "00" and "No" do, and no tag such as `!!python/name` is run."""
    import yaml  # Slow to load, and many sites have no YAML.

    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:  # Far deeper, the C loader would crash.
                raise SourceError("It is nested too deeply.")
            if isinstance(event, yaml.AliasEvent) and not allows_aliases:  # They multiply a text.
                raise SourceError("It has an alias, which is not allowed here.")
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise SourceError(f"This is not valid YAML: {error.problem}.", line) from error
    except yaml.YAMLError as error:
        raise SourceError("This is not valid YAML.") from error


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


class Setting(NamedTuple):
    test: Callable[[Any], object]
    wanted: str


def is_text(value: object) -> bool:
    return isinstance(value, str)


def are_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def is_table(value: object) -> bool:
    return isinstance(value, dict)


def are_words(value: object) -> bool:
    return all(map(is_text, value.values())) if isinstance(value, dict) else is_text(value)


WORDS = Setting(are_words, 'text in quotes, or a table such as { hu = "…", en = "…" }')


def in_language(words: Words, language: str) -> str:
    if isinstance(words, str):
        return words
    return words.get(language) or next(iter(words.values()), "")


def setting_faults(
    values: Mapping[str, Any],
    settings: Mapping[str, Setting],
    prefix: str = "",
    required: Collection[str] = (),
) -> Iterator[Fault]:
    """`prefix` is the dotted key of the table, with its last dot."""
    for key, value in values.items():
        if key not in settings:
            yield prefix + key, f"There is no setting '{prefix}{key}'. {suggestion(key, settings)}"
        elif not settings[key].test(value):
            yield prefix + key, f"'{key}' must be {settings[key].wanted}."
        elif settings[key] is WORDS and is_table(value):
            for code in (code for code in value if not LANGUAGE.fullmatch(code)):
                message = f"'{code}' is not a language code. Move it above [{prefix}{key}]."
                yield f"{prefix}{key}.{code}", message
    # A misspelt setting is not also a missing one.
    for key in required if values.keys() <= settings.keys() else ():
        if key not in values:
            yield prefix[:-1], f"[{prefix[:-1]}] needs '{key}': {settings[key].wanted}."
