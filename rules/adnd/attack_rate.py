"""How many blows and shots fit in a round."""

import math

from rules.adnd.movement import Pace
from rules.adnd.tables import Numbers, Rules


def class_attacks(numbers: Numbers, level: int, *, warrior: bool) -> float:
    """The melee attacks a round that class and level give."""
    if warrior and level >= numbers.two_attacks_level:
        return 2
    return 1.5 if warrior and level >= numbers.three_halves_level else 1


def attacks_in_round(rate: float, round_number: int) -> int:
    """Spread a fractional rate over the rounds, the leaner one first: 3/2 gives one, then two."""
    if rate == int(rate):
        return int(rate)
    before, after = (math.floor(round(rate * n, 6)) for n in (round_number - 1, round_number))
    return after - before


def loading_rounds(rate_of_fire: float) -> int:
    """The whole rounds between two shots: one at a rate of 1/2, none from 1 up."""
    return math.ceil(round(1 / rate_of_fire, 6)) - 1 if rate_of_fire else 0


def blows(attacks: float, pace: Pace | None) -> float:
    """The attacks with one weapon that are left at this pace. A second weapon adds its own."""
    if pace == "still":
        return attacks
    return min(attacks, 1) if pace == "half" else 0


def shots(rules: Rules, rate_of_fire: float, pace: Pace | None, *, loaded: bool = True) -> float:
    """The rate of fire that is left at this pace."""
    if pace == "still":
        return rate_of_fire
    if pace != "half":
        return 0
    halved = math.floor(rate_of_fire / rules.numbers.moving_fire_divisor)
    if loaded and rate_of_fire > 0 and rules.rulings.half_rate == "loaded_shot":
        return max(halved, 1)
    return halved


def halves_unevenly(rules: Rules, rate_of_fire: float, pace: str | None) -> bool:
    """Whether a half move leaves part of a shot, which only a ruling can settle."""
    return pace == "half" and rate_of_fire % rules.numbers.moving_fire_divisor != 0
