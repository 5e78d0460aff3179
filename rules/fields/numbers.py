"""Numbers and rolls, as people type them."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar, Unpack, cast

from rules.dice.faces import Faces
from rules.errors import BadValueError, quote
from rules.fields.base import Field, GameData, Looks
from rules.game_rules import GameRules
from rules.keyboard import plain
from rules.wording import Message

T = TypeVar("T")

_LONGEST = 40
_HIGHEST_OPEN_ROLL = 500
_MOST_FACES = 500
_NUMBER = re.compile(r"[+-]? ?(?:(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,][0-9]*)?|[.,][0-9]+)")
# A thousand in one country and one in another.
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")


def read_number(raw: object, lowest: int, highest: int) -> float:
    if isinstance(raw, str):
        raw = _typed_number(raw)
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        raise BadValueError(Message("core.error.not_a_number", value=quote(raw)))
    if not lowest <= raw <= highest:
        raise BadValueError(Message("core.error.out_of_range", lowest=lowest, highest=highest))
    return raw


def read_integer(raw: object, lowest: int, highest: int) -> int:
    number = read_number(raw, lowest, highest)
    if number != int(number):
        raise BadValueError(Message("core.error.not_whole"))
    return int(number)


def _typed_number(typed: str) -> float:
    text = plain(typed)
    if len(text) > _LONGEST or not _NUMBER.fullmatch(text):
        raise BadValueError(Message("core.error.not_a_number", value=quote(typed)))
    if _AMBIGUOUS.fullmatch(text):
        raise BadValueError(Message("core.error.ambiguous_number", value=text))
    return float(text.replace(" ", "").replace(",", "."))


class Ranged(Field[T]):
    """A field with a stepper. `step` is what one tap adds."""

    control = "number"
    whole = True

    def __init__(self, lowest: int, highest: int, *, step: int = 1, **looks: Unpack[Looks]) -> None:
        super().__init__(**looks)
        self.lowest = lowest
        self.highest = highest
        self.step = step

    def emptied(self, rules: GameRules | None) -> T:
        if self.required:
            raise BadValueError(Message("core.error.missing_number"))
        return self.left_out(rules)


class _Defaulted(Ranged[T]):
    def __init__(
        self,
        lowest: int,
        highest: int,
        *,
        default: int | None = None,
        step: int = 1,
        **looks: Unpack[Looks],
    ) -> None:
        super().__init__(lowest, highest, step=step, **looks)
        self.default = cast("T", min(max(0, lowest), highest) if default is None else default)
        if self.start is None:
            self.start = self.default
        # An emptied modifier plainly means none. An emptied CÉ is on its way to a new number.
        self.required |= self.start != self.default


class Integer(_Defaulted[int]):
    """A whole number. Left out, it is `default`: 0, or the nearest value in range."""

    def parse(self, raw: object, rules: GameRules | None) -> int:
        return read_integer(raw, self.lowest, self.highest)


class Number(_Defaulted[float]):
    """A number that may have decimals, after a comma or a point."""

    whole = False

    def parse(self, raw: object, rules: GameRules | None) -> float:
        return read_number(raw, self.lowest, self.highest)


class OptionalInteger(Ranged[int | None]):
    """A whole number, or None where it is not known."""

    default = None

    def parse(self, raw: object, rules: GameRules | None) -> int:
        return read_integer(raw, self.lowest, self.highest)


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
