"""How the fights of a forecast ended, and how far such counts can be trusted."""

from collections import Counter
from itertools import accumulate
from math import sqrt
from typing import Literal, NamedTuple, TypeAlias

# As the party sees it. `unfinished` is the kind of draw in which neither side falls.
Ending: TypeAlias = Literal["win", "draw", "unfinished", "loss"]

_Z_95 = 1.96


class Estimate(NamedTuple):
    """A share of the fights, and the range that holds the true chance 19 times in 20."""

    chance: float
    lowest: float
    highest: float

    @property
    def margin(self) -> float:
        return max(self.chance - self.lowest, self.highest - self.chance)


def estimate(count: int, fights: int) -> Estimate:
    """Wilson's interval, which does not take "never so far" for "never"."""
    chance, spread = count / fights, _Z_95**2 / fights
    middle = (chance + spread / 2) / (1 + spread)
    reach = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return Estimate(chance, max(middle - reach, 0), min(middle + reach, 1))


class Tally:
    """Ask it nothing before the first fight is counted."""

    def __init__(self) -> None:
        self.fights = 0
        self._endings: Counter[Ending] = Counter()
        self._rounds: Counter[int] = Counter()
        self._fates: Counter[tuple[int, str]] = Counter()

    def add(self, ending: Ending, rounds: int, fates: list[tuple[int, str]]) -> None:
        """`fates` pairs a fighter's id with each thing that befell them."""
        self.fights += 1
        self._endings[ending] += 1
        self._rounds[rounds] += 1
        self._fates.update(fates)

    def of_endings(self, *endings: Ending) -> Estimate:
        return estimate(sum(self._endings[each] for each in endings), self.fights)

    def of_fate(self, fighter_id: int, fate: str) -> Estimate:
        return estimate(self._fates[fighter_id, fate], self.fights)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self._rounds.items()) / self.fights

    def rounds_within(self, share: float) -> int:
        """The fewest rounds in which that share of the fights was over."""
        lengths = sorted(self._rounds)
        over = accumulate(self._rounds[each] for each in lengths)
        return next(
            n for n, count in zip(lengths, over, strict=True) if count >= share * self.fights
        )
