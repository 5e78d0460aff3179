"""What the tracker remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from rules.records.copying import replace
from rules.table import fight, person
from rules.wording import Argument, Message


@dataclass(frozen=True, kw_only=True)
class Sheet(person.Sheet):
    """Points go by the name of their kind, so a site may add, remove and reorder its kinds.

    Those of a kind that it has removed are kept, unseen, in case it comes back. So are
    the `figures`, which are kept as text, as the site may change what kind of box each has.
    """

    points: Mapping[str, int] = field(default_factory=dict)
    figures: Mapping[str, str] = field(default_factory=dict)
    modifier: int = 0


@dataclass(frozen=True, kw_only=True)
class Condition(person.Condition):
    """`attack` names the one that they last chose, where the game has several."""

    lost: Mapping[str, int] = field(default_factory=dict)
    down: bool = False
    attack: str = ""

    def healed(self) -> Self:
        return replace(super().healed(), lost={}, down=False)


@dataclass(frozen=True, kw_only=True)
class Round(person.Round):
    """`has_missed_turn` marks one who is down, and would still act this round if they got up."""

    initiative: int | None = None
    has_missed_turn: bool = False
    has_acted: bool = False
    target: int | None = None


@dataclass(frozen=True, kw_only=True)
class Fighter(person.Fighter):
    sheet: Sheet = field(default_factory=Sheet)
    condition: Condition = field(default_factory=Condition)
    round: Round = field(default_factory=Round)

    @property
    def is_down(self) -> bool:
        return self.condition.down

    @property
    def target(self) -> int | None:
        return self.round.target

    def left(self, kind: str) -> int:
        return max(self.sheet.points.get(kind, 0) - self.condition.lost.get(kind, 0), 0)

    def entering_round(self) -> Self:
        return self.with_round(has_missed_turn=not self.round.has_acted)

    def after_turn(self) -> Self:
        return self.with_round(has_acted=True)


@dataclass(frozen=True, kw_only=True)
class Turn(fight.Turn):
    """`last_blow` is set if its fighter went down in its own moment, and so still acts.

    `rolls` are the real ones that its attack has had so far, such as "1d20=15".
    """

    last_blow: bool = False
    rolls: tuple[str, ...] = ()

    @property
    def is_begun(self) -> bool:
        return bool(self.rolls)


Fight: TypeAlias = fight.Fight[Fighter, Turn]


def say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"fight.tracker.{key}", **arguments)
