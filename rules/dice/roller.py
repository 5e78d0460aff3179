"""The `dice` that an author's function rolls, and where its rolls come from.

The function is never paused. Where a roll is missing it is abandoned, and run again from its
start once that roll is known, so it must give the same answer for the same rolls.
"""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from rules.dice.distribution import Distribution
from rules.dice.faces import Reading, read_faces, roll_faces
from rules.dice.notation import Dice, parse_dice
from rules.dice.odds import odds_of
from rules.dice.rolling import Generator
from rules.errors import BadValueError
from rules.wording import Message, Phrase

T = TypeVar("T")

MOST_ROLLS = 200  # In one run of a function.
MOST_OUTCOMES = 5000  # The ways for the dice to fall that `every_outcome` goes through.
# "Roll a 1 again" has no last outcome, so a run that is this unlikely gets no further roll.
_NEGLIGIBLE_ONE_IN = 10**13


class MissingRoll(BaseException):
    """The function needs a roll that nobody has made. `index` counts its rolls from 0.

    `begun` is set where some of the dice are in, and names the next one.
    This is no `Exception`, so that an author's `except Exception` lets it through.
    """

    def __init__(self, index: int, dice: Dice, label: Phrase, begun: Reading | None = None) -> None:
        self.index, self.dice, self.label, self.begun = index, dice, label, begun


class EndlessRollsError(BadValueError):
    def __init__(self) -> None:
        super().__init__(Message("dice.error.too_many_rolls", most=MOST_ROLLS))


class Roller:
    """Make a new one for each run of a function."""

    def __init__(self) -> None:
        self._calls = 0

    def roll(self, notation: str | int | Dice, label: Phrase = "") -> int:
        """The total, bonus included. `label` tells the player what the roll is for."""
        self._calls += 1
        if self._calls > MOST_ROLLS:
            raise EndlessRollsError
        if type(notation) not in (str, int, Dice):
            raise TypeError(f'roll() takes dice such as "2d6+1", not {notation!r}')
        if not isinstance(label, (str, Mapping, Message)):
            raise TypeError(f"the second argument of roll() is a text, not {label!r}")
        dice = notation if isinstance(notation, Dice) else parse_dice(str(notation))
        return self._total(dice, label) if dice.pools else dice.bonus

    def _total(self, dice: Dice, label: Phrase) -> int:
        raise NotImplementedError


class Asked(NamedTuple):
    """A roll that the function has reached. `path` is that of its box."""

    path: str
    dice: Dice
    label: Phrase


class Rolled(NamedTuple):
    """`shown` is what stands in the roll's box: no bonus, and perhaps each die as `Faces`."""

    dice: Dice
    label: Phrase
    shown: int
    total: int
    by_phone: bool


class TypedRoller(Roller):
    """Real dice. `rolls` has those used so far, and `asked` also one that is missing or refused.

    `typed` has them in the function's order, or by names such as "Attack 1d20" and "2d6 (2)".
    A name keeps a roll with its dice when another input changes what is rolled before it.
    A roll that is not there, or not finished, is made by `phone` or else raises `MissingRoll`.
    One that its dice cannot show raises `InputError` at `<path>.<index or name>`.
    """

    def __init__(
        self,
        typed: Sequence[int | None] | Mapping[str, int | None],
        phone: Generator | None = None,
        path: str = "dice",
    ) -> None:
        super().__init__()
        self.rolls: list[Rolled] = []
        self.asked: list[Asked] = []
        self._phone, self._path = phone, path
        self._names: Counter[str] | None = Counter() if isinstance(typed, Mapping) else None
        self._typed = (
            typed if isinstance(typed, Mapping) else {str(n): r for n, r in enumerate(typed)}
        )

    def _total(self, dice: Dice, label: Phrase) -> int:
        name = self._name(dice, label)
        path, shown = f"{self._path}.{name}", self._typed.get(name)
        self.asked.append(Asked(path, dice, label))
        reading = None if shown is None else read_faces(shown, dice, path=path)
        by_phone = False
        if shown is None or reading is None or reading.next_die:
            if self._phone is None:
                raise MissingRoll(len(self.rolls), dice, label, reading)
            shown, by_phone = roll_faces(dice, self._phone, typed=shown, path=path), True
            reading = read_faces(shown, dice, path=path)
        total = reading.total + dice.bonus
        self.rolls.append(Rolled(dice, label, shown, total, by_phone))
        return total

    def _name(self, dice: Dice, label: Phrase) -> str:
        if self._names is None:
            return str(len(self.rolls))
        if isinstance(label, Mapping):  # The same in every language.
            label = next(iter(label.values()), "")
        words = label.key if isinstance(label, Message) else label
        name = f"{words} {dice.without_bonus().written('d')}".replace(".", " ").strip()
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} ({self._names[name]})"


class _Replay(Roller):
    def __init__(self, totals: Sequence[int]) -> None:
        super().__init__()
        self._totals, self._used = totals, 0

    def _total(self, dice: Dice, label: Phrase) -> int:
        if self._used == len(self._totals):
            raise MissingRoll(self._used, dice, label)
        self._used += 1
        return self._totals[self._used - 1]


class Outcomes(Generic[T]):
    """What a function returned for each way that the dice can fall, with that way's weight."""

    def __init__(self, weighted: Sequence[tuple[T, int]]) -> None:
        self.weighted = weighted
        self.total = sum(weight for _, weight in weighted)

    def chance(self, holds: Callable[[T], object]) -> float:
        return sum(weight for outcome, weight in self.weighted if holds(outcome)) / self.total

    def distribution(self, number: Callable[[T], int]) -> Distribution:
        weights: dict[int, int] = {}
        for outcome, weight in self.weighted:
            value = number(outcome)
            weights[value] = weights.get(value, 0) + weight
        return Distribution(weights)


def every_outcome(
    function: Callable[[Roller], T], made: Sequence[int] = (), most: int = MOST_OUTCOMES
) -> Outcomes[T] | None:
    """Exact odds, or None if the dice can fall in more than `most` ways.

    A way is one total for each roll, so 1d20 and then 2d6 fall in 220. `made` has the totals of
    the first rolls, where these are known. Going breadth first finds too many ways early.
    """
    waiting = deque([(tuple(made), 1, 1)])
    finished: list[tuple[T, int, int]] = []
    dropped = 0
    while waiting:
        totals, ways, out_of = waiting.popleft()
        try:
            finished.append((function(_Replay(totals)), ways, out_of))
        except MissingRoll as missing:
            if ways * _NEGLIGIBLE_ONE_IN < out_of:
                dropped += 1
                continue
            odds = odds_of(missing.dice)
            waiting += (
                ((*totals, total), ways * weight, out_of * odds.total)
                for total, weight in odds.weights()
            )
            if len(finished) + len(waiting) + dropped > most:
                return None
    common = lcm(*{out_of for _, _, out_of in finished})
    return Outcomes([(outcome, ways * common // out_of) for outcome, ways, out_of in finished])
