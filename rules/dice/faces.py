"""What real dice show, read against the dice that were to be rolled."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from rules.dice.limits import check_explodes
from rules.dice.odds import odds_of
from rules.dice.rolling import Generator, roll_dice
from rules.dice.terms import Dice, Pool, Throw
from rules.errors import BadValueError, InputError
from rules.wording import Message, Phrase

# The dice whose top face is printed as 0 or 00.
_ZERO_IS_TOP = (10, 100)


class Faces(int):
    """A roll as it was typed: a number that keeps its parts, such as 6+3.

    `by_die` marks what came from boxes on a screen. Where `takes_faces` holds, each of its parts
    is one die. Otherwise a lone part is a total, as a program's plain number always is.
    """

    parts: tuple[int, ...]
    by_die: bool

    def __new__(cls, parts: Iterable[int], by_die: bool = False) -> Self:
        parts = tuple(parts)
        faces = super().__new__(cls, sum(parts))
        faces.parts, faces.by_die = parts, by_die
        return faces

    def __getnewargs__(self) -> tuple[tuple[int, ...], bool]:  # type: ignore[override]
        return self.parts, self.by_die


class Reading(NamedTuple):
    """`total` is what the dice show so far, with no bonus.

    `next_die` is the sides of the die that must still be rolled, or None if the roll is final.
    """

    total: int
    next_die: int | None = None
    is_reroll: bool = False


def one_die(sides: int) -> Dice:
    return Dice((Pool(1, sides),))


def read_faces(typed: int, dice: Dice, *, rerolls: int | None = 0, path: str = "roll") -> Reading:
    """Read a total or `Faces`, and refuse at `path` what the dice cannot show.

    An added die's top face is rolled again and added up to `rerolls` times; None is no limit.
    Faces come in the order of the notation, each re-roll straight after its die.
    """
    try:
        if rerolls is None:
            check_explodes(dice)
        return _Reader(dice, rerolls).read(typed)
    except BadValueError as error:
        raise InputError(path, error.message) from error


def check_total(total: int, dice: Dice, *, rerolls: int | None = 0, path: str = "roll") -> None:
    """Refuse at `path` a finished total, bonus included, that the dice cannot come to."""
    try:
        _Reader(dice, rerolls).check(int(total), dice, is_finished=True)
    except BadValueError as error:
        raise InputError(path, error.message) from error


def roll_faces(
    dice: Dice,
    generator: Generator,
    *,
    rerolls: int | None = 0,
    typed: int | None = None,
    path: str = "roll",
) -> Faces:
    """Roll what is still to be rolled after `typed`, which stays as it is."""
    reader = _Reader(dice, rerolls)
    if typed is None and not (reader.explodes or reader.is_by_die):
        return Faces([roll_dice(reader.dice, generator)])
    faces = typed if isinstance(typed, Faces) else Faces([] if typed is None else [typed])
    while read_faces(faces, dice, rerolls=rerolls, path=path).next_die:
        faces = Faces([*faces.parts, reader.roll_next(faces, generator)], by_die=True)
    return faces


def takes_faces(dice: Dice, *, rerolls: int | None = 0) -> bool:
    """Whether each box takes one die, and never a total.

    A total of several exploding dice would not tell which to roll again, nor one of kept or
    counted dice what they come to.
    """
    return _Reader(dice, rerolls).is_by_die


def asked_for(dice: Dice, *, rerolls: int | None = 0) -> Phrase:
    """The caption of a roll: "2d6", or "2d6, one by one"."""
    shown = dice.without_bonus().phrase()
    return Message("core.roll.by_die", dice=shown) if takes_faces(dice, rerolls=rerolls) else shown


def first_box(dice: Dice, *, rerolls: int | None = 0) -> Dice:
    """What the first box of a roll takes: one die, or the total of them all."""
    if takes_faces(dice, rerolls=rerolls):
        return one_die(dice.throws()[0].sides)
    return dice.without_bonus()


class _Reader:
    def __init__(self, dice: Dice, rerolls: int | None) -> None:
        self.dice = dice.without_bonus()
        self._throws = dice.throws()
        self._rerolls = rerolls
        self._count = sum(abs(throw.number) for throw in self._throws)
        self.explodes = any(self._rerolls_of(throw) != 0 for throw in self._throws)
        self._is_one_die = self._count == 1 and self._throws[0].is_sum
        is_special = any(not (throw.is_sum or throw.is_fate) for throw in self._throws)
        self.is_by_die = is_special or (self.explodes and self._count > 1)

    def read(self, typed: int) -> Reading:
        parts = self._faces_in(typed)
        if parts is not None:
            return self._read_by_die(parts)[0]
        self.check(int(typed), self.dice, is_finished=True)
        return Reading(int(typed))

    def roll_next(self, typed: Faces, generator: Generator) -> int:
        faces = self._read_by_die(self._faces_in(typed) or list(typed.parts))[1]
        return generator.randint(faces[0], faces[-1])

    def _rerolls_of(self, throw: Throw) -> int | None:
        if throw.explodes:
            return None
        return self._rerolls if throw.number > 0 and throw.adds_faces else 0

    def _faces_in(self, typed: int) -> list[int] | None:
        """The faces one by one, or None if it is a total."""
        is_typed = isinstance(typed, Faces)
        parts = list(typed.parts) if isinstance(typed, Faces) else [typed]
        if not parts or not self._throws:
            return None if len(parts) == 1 else parts
        sides = self._throws[0].sides
        if self._is_one_die and self.explodes and parts[0] > 0:
            # One die's total tells its faces, so more may follow it: 20+3.
            self.check(parts[0], self.dice, is_finished=False)
            tops, last = divmod(parts[0] - 1, sides)
            return [*[sides] * tops, last + 1, *parts[1:]]
        if parts[1:] or (self._is_one_die and is_typed and parts == [0] and sides in _ZERO_IS_TOP):
            return parts
        return parts if isinstance(typed, Faces) and typed.by_die and self.is_by_die else None

    def check(self, total: int, dice: Dice, is_finished: bool) -> None:
        """`dice` are these, with or without their bonus."""
        shown = dice.phrase()
        odds = odds_of(dice, explode=self._rerolls is None)
        lowest, highest = odds.lowest, odds.highest
        if self._rerolls:
            again = (t for t in self._throws if self._rerolls_of(t) == self._rerolls)
            highest += sum(t.number * t.sides * t.times for t in again) * self._rerolls
        if any(self._rerolls_of(throw) is None for throw in self._throws):
            if total < lowest and all(t.number > 0 or not t.explodes for t in self._throws):
                raise BadValueError(Message("core.roll.too_low", dice=shown, lowest=lowest))
        elif not lowest <= total <= highest:
            message = Message("core.roll.impossible", dice=shown, lowest=lowest, highest=highest)
            raise BadValueError(message)
        is_gap = odds.lowest < total < odds.highest and total not in dict(odds.weights())
        if is_gap and is_finished:
            raise BadValueError(Message("core.roll.no_such_total", dice=shown, total=total))

    def _read_by_die(self, parts: list[int]) -> tuple[Reading, range]:
        """Also gives the faces of the die that is still to be rolled."""
        typed = iter(parts)
        total = 0
        for throw in self._throws:
            shown: list[int] = []
            left, done = abs(throw.number), 0
            while left:
                part = next(typed, None)
                if part is None:
                    return Reading(total + throw.value(shown), throw.sides, done > 0), throw.faces
                shown.append(self._face(part, throw))
                is_again = shown[-1] == throw.sides and done != self._rerolls_of(throw)
                left, done = (left, done + 1) if is_again else (left - 1, 0)
            total += throw.value(shown)
        if next(typed, None) is not None:
            raise BadValueError(Message("core.roll.too_many", dice=self.dice.phrase()))
        return Reading(total), range(0)

    def _face(self, typed: int, throw: Throw) -> int:
        if typed == 0 and throw.sides in _ZERO_IS_TOP:
            return throw.sides
        if typed not in throw.faces:
            die = Dice((Throw(1, throw.sides, is_fate=throw.is_fate),)).phrase()
            key = "core.roll.one_die_a_box" if self._count > 1 else "core.roll.impossible"
            lowest, highest = throw.faces[0], throw.faces[-1]
            raise BadValueError(Message(key, dice=die, lowest=lowest, highest=highest))
        return typed
