"""A game as one declared thing, with its rulings on the points that its text leaves open.

`rules/<name>/game.py` declares a bundled game as `GAME`, and a site declares its own in
`site.toml`. Nothing else names one. `Service.game` finds either kind.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, TypeVar, cast

from rules.game_rules import GameRules, Positions
from rules.sheet import Sheet

if TYPE_CHECKING:  # A page of calculators must not load these.
    from rules.calculator import BareCalculator
    from rules.game.limits import Limits
    from rules.table.game import BareGame

PartT = TypeVar("PartT")
Basis = Literal["text", "book", "ours"]

FOES = "foes"
NUMBERS = "numbers"
RULINGS = "rulings"


class Ruling(NamedTuple):
    """It follows from the `text`, from the printed `book`, or is `ours`.

    With `options` it is a switch. The first is its default, and its present position is the
    like-named field of the game's `rules.rulings`.
    """

    basis: Sequence[Basis]
    options: Sequence[str] = ()


class Rulings(StrEnum):
    """Declares a game's rulings. Each member is the full name by which a result cites it."""

    ruling: Ruling

    def __new__(cls, name: str, ruling: Ruling | None = None) -> Self:
        member = str.__new__(cls, name)
        member._value_ = name
        member.ruling = ruling or Ruling(("ours",))
        return member

    @classmethod
    def by_name(cls) -> Mapping[str, Ruling]:
        return MappingProxyType({each.partition(".")[2]: each.ruling for each in cls})


def switches_of(rulings: Mapping[str, Ruling]) -> Callable[..., Positions]:
    """The type of a game's `rules.rulings`."""
    defaults = {name: ruling.options[0] for name, ruling in rulings.items() if ruling.options}
    return cast(
        Callable[..., Positions], namedtuple("Switches", defaults, defaults=defaults.values())
    )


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
