"""The box for a real roll."""

from collections.abc import Callable, Sequence
from typing import Unpack

from rules.dice.faces import Faces
from rules.errors import BadValueError
from rules.fields.base import GameData, Looks
from rules.fields.numbers import OptionalInteger, read_integer
from rules.game_rules import GameRules
from rules.keyboard import plain
from rules.wording import Message

_HIGHEST_OPEN_ROLL = 500
_MOST_FACES = 500


class Roll(OptionalInteger):
    """What was rolled, or None.

    With `sides`, a number or a function of the rules, it is one die, whose top face may be typed
    as printed: 00, or a k10's 0. If it `explodes`, its re-rolls follow: 10+4.
    Without, it is any dice: a total, or faces, for `read_faces` to check.
    A list holds faces that were asked for one by one.
    The form puts a button beside it for the phone to roll, unless `by_phone` is false.
    """

    control = "roll"
    role = "blow"

    def __init__(
        self,
        sides: int | Callable[[GameData], int] | None = None,
        *,
        lowest: int = 1,
        highest: int = _HIGHEST_OPEN_ROLL,
        explodes: bool = False,
        by_phone: bool = True,
        **looks: Unpack[Looks],
    ) -> None:
        if isinstance(sides, int) and not explodes:
            highest = sides
        super().__init__(lowest, highest, **looks)
        self.sides = None if callable(sides) else sides
        self._die = sides
        self.explodes = explodes
        self.by_phone = by_phone

    def die(self, rules: GameRules | None) -> int | None:
        """The sides of its one die, if it has one."""
        return self._die(rules) if callable(self._die) else self._die

    def parse(self, raw: object, rules: GameRules | None) -> int:
        sides = self.die(rules)
        parts = _parts(raw)
        if sides and not self.explodes:
            lone = parts[0] if len(parts) == 1 else "+".join(map(str, parts))
            return read_integer(_as_printed(lone, sides), self.lowest, sides)
        if not isinstance(raw, str | list | Faces):
            return super().parse(raw, rules)
        lowest = self.lowest if len(parts) == 1 else min(self.lowest, 0)
        numbers = [read_integer(_as_printed(part, sides), lowest, self.highest) for part in parts]
        by_die = raw.by_die if isinstance(raw, Faces) else isinstance(raw, list)
        faces = Faces(numbers, by_die)
        read_integer(faces, self.lowest, self.highest)
        return faces


def _parts(raw: object) -> Sequence[object]:
    if isinstance(raw, Faces):
        return raw.parts
    parts: list[object] = []
    for item in raw if isinstance(raw, list) else [raw]:
        if isinstance(item, str):
            parts += [part.strip() for part in plain(item).split("+") if part.strip()]
        else:
            parts.append(item)
    if len(parts) > _MOST_FACES:
        raise BadValueError(Message("core.error.too_many_rows", most=_MOST_FACES))
    if not parts:
        raise BadValueError(Message("core.error.missing_number"))
    return parts


def _as_printed(part: object, sides: int | None) -> object:
    is_top = isinstance(part, str) and sides and sides % 10 == 0 and f"1{part}" == str(sides)
    return sides if is_top else part
