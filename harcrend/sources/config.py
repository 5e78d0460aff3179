"""`site.toml`. Every setting is optional, and so is the file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harcrend.problems import BuildError, Problem, SourceError, suggestion
from harcrend.sources.own_games import OwnGame, game_faults, read_game
from harcrend.sources.settings import (
    LANGUAGE,
    WORDS,
    Fault,
    Setting,
    Words,
    are_texts,
    flattened,
    in_language,
    is_table,
    is_text,
    line_of,
    read_toml,
    setting_faults,
)
from rules.game import Game
from rules.game.own import own_game
from rules.service.games import bundled_games

FILE = "site.toml"
VERSION = 1

_BASE_URL = re.compile(r"(https?://[^\s/?#\[\]]+)?(/[^\s?#]*)?")


@dataclass(frozen=True)
class SiteConfig:
    title: Words = ""
    languages: tuple[str, ...] = ()  # Found from the folders if not given.
    pages: str = ""
    exclude: tuple[str, ...] = ()  # Patterns as in .gitignore, from the folder of the pages.
    publish: tuple[str, ...] = ()
    base_url: str = ""
    content_security_policy: str = ""
    require_translations: bool = False
    rulings: Mapping[str, str] = field(default_factory=dict)
    games: tuple[OwnGame, ...] = ()
    lists: Mapping[str, list[str]] = field(default_factory=dict)  # The keys, by folder.

    @property
    def prefix(self) -> str:
        """What the name of every file among the pages begins with."""
        return f"{self.pages}/" if self.pages else ""

    @property
    def game_names(self) -> tuple[str, ...]:
        """The bundled games, and then the site's own."""
        return (*bundled_games(), *(game.name for game in self.games if not game.is_bundled))

    def title_in(self, language: str) -> str:
        return in_language(self.title, language)


def _are_languages(value: object) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(code, str) and LANGUAGE.fullmatch(code) for code in value)
        and 0 < len(value) == len(set(value))
    )


_SETTINGS = {
    "version": Setting(
        lambda value: type(value) is int and value == VERSION, f"the number {VERSION}"
    ),
    "title": WORDS,
    "languages": Setting(
        _are_languages, 'a list of different language codes, such as ["hu", "en"]'
    ),
    "pages": Setting(is_text, 'the name of a folder, such as "pages"'),
    "exclude": Setting(are_texts, 'a list of patterns, such as ["drafts/", "*.pdf"]'),
    "publish": Setting(are_texts, 'a list of patterns, such as ["handouts/", "*.pdf"]'),
    "base_url": Setting(
        lambda value: is_text(value) and _BASE_URL.fullmatch(value),
        'an address such as "https://example.org/rules/", or a path such as "/rules/"',
    ),
    "content_security_policy": Setting(is_text, "text in quotes"),
    "require_translations": Setting(lambda value: isinstance(value, bool), "true or false"),
    "rulings": Setting(is_table, "a table: [rulings]"),
    "lists": Setting(
        lambda value: is_table(value) and all(map(are_texts, value.values())),
        'a table of folders, each with its keys: [lists], then "spells" = ["level", "school"]',
    ),
    "games": Setting(is_table, "a table for each game: [games.NAME]"),
}


def load_config(source: Path) -> SiteConfig:
    values, text = _read(source)
    if faults := list(_faults(values, source)):
        raise BuildError(*(Problem(FILE, line_of(key, text), fault) for key, fault in faults))
    return SiteConfig(
        title=values.get("title", ""),
        languages=tuple(values.get("languages", ())),
        pages=_pages_folder(values, source),
        exclude=tuple(values.get("exclude", ())),
        publish=tuple(values.get("publish", ())),
        base_url=values.get("base_url", ""),
        content_security_policy=" ".join(values.get("content_security_policy", "").split()),
        require_translations=values.get("require_translations", "languages" in values),
        lists=values.get("lists", {}),
        rulings=dict(flattened(values.get("rulings", {}))),
        games=tuple(read_game(name, game, text) for name, game in values.get("games", {}).items()),
    )


def _read(source: Path) -> tuple[dict[str, Any], str]:
    path = source / FILE
    if not source.is_dir():
        raise BuildError(Problem(str(source), None, "There is no such folder."))
    try:
        if path.exists() and not path.resolve().is_relative_to(source.resolve()):
            raise SourceError("It links out of the source folder. Put the file itself here.")
        return read_toml(path) if path.exists() else ({}, "")
    except SourceError as error:
        raise BuildError(error.in_file(FILE)) from error


def _pages_folder(values: Mapping[str, Any], source: Path) -> str:
    if "pages" in values:
        parts = values["pages"].replace("\\", "/").split("/")
        return "/".join(part for part in parts if part not in ("", "."))
    for marker, folder in ((FILE, "pages"), ("mkdocs.yml", "docs"), ("mkdocs.yaml", "docs")):
        if (source / marker).is_file() and (source / folder).is_dir():
            return folder
    return ""


def _faults(values: Mapping[str, Any], source: Path) -> Iterator[Fault]:
    version = values.get("version")
    if isinstance(version, int) and version > VERSION:
        yield "version", f"This file is of version {version}. Update Harcrend to read it."
        return
    yield from setting_faults(values, _SETTINGS)
    if is_text(written := values.get("pages")):
        folder = _pages_folder(values, source)
        if not (source / folder).is_dir() or "/." in f"/{folder}" or ":" in folder:
            yield "pages", f"'{written}' is not a visible folder inside the one that holds {FILE}."
    declared = values["games"] if is_table(values.get("games")) else {}
    if faults := list(game_faults(declared)):
        yield from faults  # Until these are mended, the switches are not known.
    elif is_table(positions := values.get("rulings")) and positions:
        own = (read_game(name, game, "").declared for name, game in declared.items())
        games = [*bundled_games().values(), *map(own_game, declared, own)]
        yield from _ruling_faults(positions, games)


def _ruling_faults(positions: Mapping[str, Any], games: Iterable[Game]) -> Iterator[Fault]:
    switches = {name: each.options for game in games for name, each in game.switches.items()}
    for name, position in flattened(positions):
        key = f"rulings.{name}"
        if name in _SETTINGS:
            yield key, f"'{name}' is not a ruling. Move it above the first [table]."
        elif name not in switches:
            yield key, f"There is no switch '{name}'. {suggestion(name, switches)}"
        elif position not in switches[name]:
            choices = ", ".join(f'"{option}"' for option in switches[name])
            yield key, f"'{name}' cannot be {position!r}. Choose from: {choices}."
