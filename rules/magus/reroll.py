"""Rádobás: the open-ended k10 of the initiative and of a caster's contest."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import mul

from rules.dice.distribution import Distribution
from rules.dice.faces import Reading, one_die, read_faces
from rules.dice.odds import odds_of_die
from rules.dice.rolling import Generator, roll_die
from rules.magus.numbers import K10
from rules.magus.tables import Rules

_REROLLS = {"repeat": None, "once": 1, "never": 0}


def k10_rerolls(rules: Rules) -> int | None:
    """How often a ten is rolled again. None is no limit."""
    return _REROLLS[rules.rulings.reroll]


def roll_k10(rules: Rules, generator: Generator) -> int:
    return roll_die(K10, generator, k10_rerolls(rules))


def read_k10(roll: int, rules: Rules, path: str) -> Reading:
    """One that the rádobás in play could not give is refused at `path`."""
    return read_faces(roll, one_die(K10), rerolls=k10_rerolls(rules), path=path)


def k10_odds(rules: Rules) -> Distribution:
    return odds_of_die(K10, k10_rerolls(rules))


def k10_difference(rules: Rules) -> Distribution:
    """By how much one k10 beats another."""
    return _difference(k10_rerolls(rules))


@cache
def _difference(rerolls: int | None) -> Distribution:
    die = odds_of_die(K10, rerolls)
    return die - die


def highest_k10(rules: Rules) -> int | None:
    rerolls = k10_rerolls(rules)
    return None if rerolls is None else (rerolls + 1) * K10


def awaits_reroll(roll: int, rules: Rules) -> bool:
    """Whether this total ends on a ten that should have been rolled again."""
    highest = highest_k10(rules)
    return roll % K10 == 0 and (highest is None or roll < highest)


def k10_outcomes(roll: int | None, rules: Rules) -> Distribution:
    """What a k10 may yet come to: before it is rolled, after a ten, or once it is final."""
    if roll is None:
        return k10_odds(rules)
    if not awaits_reroll(roll, rules):
        return Distribution({roll: 1})
    rerolls = k10_rerolls(rules)
    return odds_of_die(K10, rerolls and rerolls - roll // K10).map(lambda rest: roll + rest)


def winning_chances(scores: Sequence[tuple[int, int | None]], rules: Rules) -> list[float]:
    """For each (bonus, roll), the chance of the sole highest total. None is still to be rolled."""
    totals = [
        {bonus + face: chance for face, chance in k10_outcomes(roll, rules).chances()}
        for bonus, roll in scores
    ]
    below = [0.0] * len(totals)
    wins = [0.0] * len(totals)
    for value in sorted(set().union(*totals)):
        # The chances that all before each contender, and all after, stay under this value.
        earlier = list(accumulate(below, mul, initial=1.0))
        later = list(accumulate(reversed(below), mul, initial=1.0))
        for index, chances in enumerate(totals):
            if value in chances:
                wins[index] += chances[value] * earlier[index] * later[-index - 2]
                below[index] += chances[value]
    # Sums of floats would leave a certainty just short of 1.
    return [round(win, 12) for win in wins]
