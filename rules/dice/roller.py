"""The `dice` that an author's function rolls, and the odds of all that it may return.

The function is never paused. Where a roll is missing it is abandoned, and run again from its
start once that roll is known, so it must give the same answer for the same rolls.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from math import lcm
from typing import TypeVar

from rules.dice.notation import Dice, parse_dice
from rules.dice.odds import odds_of
from rules.errors import BadValueError
from rules.wording import Message, Phrase

T = TypeVar("T")

MOST_ROLLS = 200  # In one run of a function.
MOST_OUTCOMES = 5000  # The ways for the dice to fall that `every_outcome` goes through.
# "Roll a 1 again" has no last outcome, so a run that is this unlikely gets no further roll.
_NEGLIGIBLE_ONE_IN = 10**13


class MissingRoll(BaseException):
    """The function needs a roll that nobody has made. `index` counts its rolls from 0.

    This is no `Exception`, so that an author's `except Exception` lets it through.
    """

    def __init__(self, index: int, dice: Dice, label: Phrase) -> None:
        self.index, self.dice, self.label = index, dice, label


class EndlessRollsError(BadValueError):
    def __init__(self) -> None:
        super().__init__(Message("dice.error.too_many_rolls", most=MOST_ROLLS))


class Roller:
    """For one run of a function. It gives the `known` totals, and a subclass finds its own."""

    def __init__(self, known: Sequence[int] = ()) -> None:
        self._known = known
        self._calls = self._used = 0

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
        if self._used == len(self._known):
            raise MissingRoll(self._used, dice, label)
        self._used += 1
        return self._known[self._used - 1]


def every_outcome(
    function: Callable[[Roller], T], made: Sequence[int] = (), most: int = MOST_OUTCOMES
) -> list[tuple[T, int]] | None:
    """What it returns for each way that the dice can fall, with its weight. None past `most` ways.

    A way is one total for each roll, so 1d20 and then 2d6 fall in 220. `made` has the totals of
    the first rolls, where these are known. Going breadth first finds too many ways early.
    """
    waiting = deque([(tuple(made), 1, 1)])
    finished: list[tuple[T, int, int]] = []
    dropped = 0
    while waiting:
        totals, ways, out_of = waiting.popleft()
        try:
            finished.append((function(Roller(totals)), ways, out_of))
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
    return [(outcome, ways * common // out_of) for outcome, ways, out_of in finished]
