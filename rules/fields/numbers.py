"""Numbers and rolls, as people type them."""

import re
from typing import TypeVar, Unpack

from rules.errors import BadValueError, quote
from rules.fields.base import Field, Looks
from rules.game_rules import GameRules
from rules.keyboard import plain
from rules.wording import Message

T = TypeVar("T")

_LONGEST = 40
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
        self.default = min(max(0, lowest), highest) if default is None else default
        if self.start is None:
            self.start = self.default
        # An emptied modifier plainly means none. An emptied CÉ is on its way to a new number.
        self.required |= self.start != self.default


class Integer(_Defaulted[int]):
    """A whole number. Left out, it is `default`: 0, or the nearest value in range."""

    def left_out(self, rules: GameRules | None) -> int:
        return self.default

    def parse(self, raw: object, rules: GameRules | None) -> int:
        return read_integer(raw, self.lowest, self.highest)


class Number(_Defaulted[float]):
    """A number that may have decimals, after a comma or a point."""

    whole = False

    def left_out(self, rules: GameRules | None) -> float:
        return self.default

    def parse(self, raw: object, rules: GameRules | None) -> float:
        return read_number(raw, self.lowest, self.highest)


class OptionalInteger(Ranged[int | None]):
    """A whole number, or None where it is not known."""

    def left_out(self, rules: GameRules | None) -> None:
        return None

    def parse(self, raw: object, rules: GameRules | None) -> int:
        return read_integer(raw, self.lowest, self.highest)
