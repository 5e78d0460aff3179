"""What every game's rules look like to code that knows no game."""

from typing import Any, Protocol, Self, TypeVar


class Record(Protocol):
    """A named tuple. Declaring dataclasses instead would slow the browser's start."""

    def _asdict(self) -> dict[str, Any]: ...

    def _replace(self) -> Self: ...


class Positions(Protocol):
    """A named tuple of the option in force for each switch."""

    def __getattr__(self, switch: str) -> str: ...

    def _asdict(self) -> dict[str, str]: ...

    def _replace(self, **positions: str) -> Self: ...


class GameRules(Record, Protocol):
    """All of a game's figures, frozen. Each further field is a table: its rows by their ids."""

    @property
    def numbers(self) -> Record: ...

    @property
    def rulings(self) -> Positions: ...


RulesT = TypeVar("RulesT", bound=GameRules)
