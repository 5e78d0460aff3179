"""A game as one declared thing.

`rules/<name>/game.py` declares a bundled game as `GAME`, and a site declares its own in
`site.toml`. Nothing else names one. `Service.game` finds either kind.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rules.game.rulings import Ruling
from rules.game_rules import GameRules
from rules.sheet import Sheet

if TYPE_CHECKING:  # A page of calculators must not load these.
    from rules.calculator import BareCalculator
    from rules.game.limits import Limits
    from rules.table.game import BareGame

FOES = "foes"
PartT = TypeVar("PartT")

NUMBERS = "numbers"
RULINGS = "rulings"


class Game(NamedTuple):
    """A part that is a function loads on first use, so a phone loads only what its page needs.

    rules: its numbers and tables, before any house rule.
    page_tables: the tables that its pages can show.
    limits: the figures with which its rules still work, against which house rules are checked.
    table: its fight, and its characters if it has any.
    order: its place in a list of games.
    """

    name: str
    rules: Callable[[], GameRules]
    page_tables: Callable[[], Mapping[str, Callable[[GameRules], Sheet]]] = dict
    limits: "Callable[[], Limits[GameRules]] | None" = None
    rulings: Mapping[str, Ruling] = MappingProxyType({})
    calculators: "Mapping[str, Callable[[], BareCalculator]]" = MappingProxyType({})
    table: "Callable[[], BareGame] | None" = None
    order: int = 0

    @property
    def switches(self) -> dict[str, Ruling]:
        """The rulings that can be switched, each by its full name."""
        return {f"{self.name}.{name}": each for name, each in self.rulings.items() if each.options}


def lazy(module: str, name: str) -> Callable[[], PartT]:
    """A part of a game: what that module holds under this name."""
    return lambda: getattr(import_module(module), name)
