"""Choose the core's modules that a calculator waits for. All else is downloaded on demand.

The choice only affects speed: a request that needs another module waits for it.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from harcrend.runtime.archive import Module, lineage
from harcrend.runtime.imports import site_imports

# The worker's entry, and what that imports first on a site that has a game of its own.
_ALWAYS_FIRST = ("rules.service.browser", "rules.game.own")
_GAME_DECLARATION = re.compile(r"rules\.\w+\.game")
_CALCULATOR_OR_RULES = re.compile(r"^(CALCULATOR|RULES)\b", re.MULTILINE)
_FINDER = Path(__file__).with_name("rest_finder.py")


def calculator_modules(modules: list[Module], games: Iterable[str]) -> list[Module]:
    by_name = {module.name: module for module in modules}
    pending = [*_ALWAYS_FIRST, *(f"rules.{game}.game" for game in games)]
    pending += [module.name for module in modules if _serves_calculators(module)]
    first: set[str] = set()
    while pending:
        for name in lineage(pending.pop()):
            if name in by_name and name not in first:
                first.add(name)
                pending += _followed_imports(by_name[name])
    return [module for module in modules if module.name in first]


def _serves_calculators(module: Module) -> bool:
    is_sites_own = not module.path.startswith("rules/")
    return is_sites_own or _CALCULATOR_OR_RULES.search(module.source) is not None


def _followed_imports(module: Module) -> Iterator[str]:
    # These import inside a function whatever a request turns out to need, a fight too.
    is_game = _GAME_DECLARATION.fullmatch(module.name)
    dispatches = is_game or module.name.startswith(("rules.service", "rules.game"))
    for statement in site_imports(module):
        if not (dispatches and statement.in_function):
            yield from statement.candidates()


def finder_of(rest: Iterable[Module]) -> Module:
    """The module that imports these once they have been downloaded."""
    names = [module.name for module in rest]
    return Module(_FINDER.name, _FINDER.read_text(encoding="utf-8") + f"NAMES.update({names})\n")
