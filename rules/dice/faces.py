"""What real dice show, read against the dice that were to be rolled."""

from collections.abc import Iterable
from typing import NamedTuple, NoReturn, Self

from rules.dice.notation import Dice, Pool, exploding
from rules.dice.odds import odds_of
from rules.dice.rolling import Generator, roll_dice
from rules.errors import BadValueError, InputError
from rules.wording import Message, Phrase

# The dice whose top face is printed as 0 or 00.
_ZERO_IS_TOP = (10, 100)


class Faces(int):
    """A roll as it was typed: a number that keeps its parts, such as 6+3.

    `by_die` marks what came from boxes on a screen. Where those take one die each, a lone part
    is the first face. Otherwise it is a total, as a program's plain number always is.
    """

    parts: tuple[int, ...]
    by_die: bool

    def __new__(cls, parts: Iterable[int], by_die: bool = False) -> Self:
        parts = tuple(parts)
        faces = super().__new__(cls, sum(parts))
        faces.parts, faces.by_die = parts, by_die
        return faces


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
    return _Reader(dice.without_bonus(), rerolls, path).read(typed)


def check_total(total: int, dice: Dice, *, rerolls: int | None = 0, path: str = "roll") -> None:
    """Refuse at `path` a finished total, bonus included, that the dice cannot come to."""
    _Reader(dice, rerolls, path).check_total(int(total))


def roll_faces(
    dice: Dice,
    generator: Generator,
    *,
    rerolls: int | None = 0,
    typed: int | None = None,
    path: str = "roll",
) -> Faces:
    """Roll what is still to be rolled after `typed`, which stays as it is."""
    reader = _Reader(dice.without_bonus(), rerolls, path, generator)
    if typed is None and not (reader.explodes or reader.is_by_die):
        return Faces([roll_dice(dice.without_bonus(), generator)])
    faces = typed if isinstance(typed, Faces) else Faces([] if typed is None else [typed])
    reader.read(faces)
    return Faces([*faces.parts, *reader.rolled], by_die=True) if reader.rolled else faces


def asked_for(dice: Dice, *, rerolls: int | None = 0) -> Phrase:
    """The caption of a roll: "2d6", or "2d6, one by one"."""
    shown = dice.without_bonus().phrase()
    return Message("core.roll.by_die", dice=shown) if _Reader(dice, rerolls).is_by_die else shown


def first_box(dice: Dice, *, rerolls: int | None = 0) -> Dice:
    """What the first box of a roll takes: one die, or the total of them all."""
    is_by_die = _Reader(dice, rerolls).is_by_die
    return one_die(dice.pools[0].sides) if is_by_die else dice.without_bonus()


class _Reader:
    """Reads one roll. With a `phone`, the faces that are missing are rolled, and kept in `rolled`.

    Where it `is_by_die`, each box takes one die. A total of several exploding dice would not tell
    which to roll again, nor one of kept or counted dice what they come to.
    """

    def __init__(
        self, dice: Dice, rerolls: int | None, path: str = "", phone: Generator | None = None
    ) -> None:
        self._dice, self._rerolls, self._path, self._phone = dice, rerolls, path, phone
        self._count = sum(abs(pool.number) for pool in dice.pools)
        self.rolled: list[int] = []
        self.explodes = any(self._rerolls_of(pool) != 0 for pool in dice.pools)
        is_special = any(not (pool.is_sum or pool.is_fate) for pool in dice.pools)
        self.is_by_die = is_special or (self.explodes and self._count > 1)

    def read(self, typed: int) -> Reading:
        pools = self._dice_as_rolled().pools
        parts = list(typed.parts) if isinstance(typed, Faces) else [typed]
        if parts and self._count == 1 and pools[0].is_sum:
            sides = pools[0].sides
            if self.explodes and parts[0] > 0:
                # One die's total tells its faces, so more may follow it: 20+3 is 10+10+3.
                self.check_total(parts[0], is_finished=False)
                tops, last = divmod(parts[0] - 1, sides)
                return self._read_by_die([sides] * tops + [last + 1] + parts[1:])
            if isinstance(typed, Faces) and parts == [0] and sides in _ZERO_IS_TOP:
                return self._read_by_die(parts)
        if len(parts) != 1 or (self.is_by_die and isinstance(typed, Faces) and typed.by_die):
            return self._read_by_die(parts)
        self.check_total(int(typed))
        return Reading(int(typed))

    def check_total(self, total: int, *, is_finished: bool = True) -> None:
        dice = self._dice_as_rolled()
        odds = odds_of(dice)
        lowest, highest = odds.lowest, odds.highest
        for pool in dice.pools:
            highest += pool.number * pool.sides * pool.times * (self._rerolls_of(pool) or 0)
        is_open = any(pool.explodes for pool in dice.pools)
        if is_open and total < lowest:
            self._refuse("too_low", self._dice, lowest=lowest)
        if not is_open and not lowest <= total <= highest:
            self._refuse("impossible", self._dice, lowest=lowest, highest=highest)
        if is_finished and lowest < total < odds.highest and total not in dict(odds.weights()):
            self._refuse("no_such_total", self._dice, total=total)

    def _dice_as_rolled(self) -> Dice:
        try:
            return exploding(self._dice) if self._rerolls is None else self._dice
        except BadValueError as error:
            raise InputError(self._path, error.message) from error

    def _rerolls_of(self, pool: Pool) -> int | None:
        if pool.explodes:
            return None
        return self._rerolls if pool.number > 0 and pool.adds_faces else 0

    def _read_by_die(self, parts: list[int]) -> Reading:
        typed = iter(parts)
        total = 0
        for pool in self._dice.pools:
            shown: list[int] = []
            left, done = abs(pool.number), 0
            while left:
                face = self._face(next(typed, None), pool)
                if face is None:
                    return Reading(total + pool.value(shown), pool.sides, done > 0)
                shown.append(face)
                is_again = face == pool.sides and done != self._rerolls_of(pool)
                left, done = (left, done + 1) if is_again else (left - 1, 0)
            total += pool.value(shown)
        if next(typed, None) is not None:
            self._refuse("too_many", self._dice)
        return Reading(total)

    def _face(self, typed: int | None, pool: Pool) -> int | None:
        lowest, highest = pool.faces[0], pool.faces[-1]
        if typed is None and self._phone:
            self.rolled.append(self._phone.randint(lowest, highest))
            return self.rolled[-1]
        if typed == 0 and pool.sides in _ZERO_IS_TOP:
            return pool.sides
        if typed is not None and typed not in pool.faces:
            die = Dice((Pool(1, pool.sides, is_fate=pool.is_fate),))
            cause = "one_die_a_box" if self._count > 1 else "impossible"
            self._refuse(cause, die, lowest=lowest, highest=highest)
        return typed

    def _refuse(self, cause: str, dice: Dice, **figures: int) -> NoReturn:
        raise InputError(self._path, Message(f"core.roll.{cause}", dice=dice.phrase(), **figures))
