"""What every game's rules look like to code that knows no game, and how a site changes them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Protocol, Self, TypeVar


class Numbers(Protocol):
    """A named tuple, as the rules and their rows are. Dataclasses would slow the start."""

    def _asdict(self) -> dict[str, float | str]: ...


class Positions(Protocol):
    """A named tuple of the option in force for each switch."""

    def __getattr__(self, switch: str) -> str: ...

    def _asdict(self) -> dict[str, str]: ...


class GameRules(Protocol):
    """All of a game's figures, frozen. Each further field is a table: its rows by their ids."""

    @property
    def numbers(self) -> Numbers: ...

    @property
    def rulings(self) -> Positions: ...

    def _asdict(self) -> dict[str, object]: ...

    def _replace(self) -> Self: ...


RulesT = TypeVar("RulesT", bound=GameRules)


def overridden(rules: RulesT, changes: Mapping[str, Mapping[str, object]]) -> RulesT:
    """Apply changes such as `{"numbers": {"overstrike_margin": 40}, "fog": {"light": {"ve": 5}}}`.

    A row that a table lacks is added. The build has checked the changes already.
    """
    parts = {}
    for name, changed in changes.items():
        part = getattr(rules, name)
        if isinstance(part, Mapping):
            row_type, rows = type(next(iter(part.values()))), dict(part)
            for row, cells in changed.items():
                assert isinstance(cells, Mapping)
                rows[row] = part[row]._replace(**cells) if row in part else row_type(**cells)
            parts[name] = MappingProxyType(rows)
        else:
            parts[name] = part._replace(**changed)
    return rules._replace(**parts) if parts else rules
