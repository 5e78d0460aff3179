"""Finds the bundled games."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from types import MappingProxyType

from rules.game import Game


@lru_cache(maxsize=32)
def find_game(name: str) -> Game | None:
    """The bundled game of this name, if there is one."""
    module = f"rules.{name}.game"
    try:
        return getattr(import_module(module), "GAME", None) if name.isidentifier() else None
    except ModuleNotFoundError as error:
        if error.name in (module, f"rules.{name}"):
            return None
        raise


@cache
def bundled_games() -> Mapping[str, Game]:
    # Imported here, as a page asks for its game by name and never waits for the list.
    from pkgutil import iter_modules

    packages = (each.name for each in iter_modules(import_module("rules").__path__) if each.ispkg)
    games = sorted(filter(None, map(find_game, packages)), key=lambda game: game.order)
    return MappingProxyType({game.name: game for game in games})
