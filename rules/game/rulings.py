"""Decisions on the points that a rule text leaves open, and the switches among them."""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Literal, NamedTuple, Self, cast

from rules.game_rules import Positions

Basis = Literal["text", "book", "ours"]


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
