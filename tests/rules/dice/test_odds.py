"""Odds against brute force, and open-ended dice against icepool at a depth of 40 explosions."""

from collections import Counter
from itertools import product

import icepool
import pytest

from rules.dice.notation import parse_dice
from rules.dice.odds import mean_of, odds_of, odds_of_die

DEPTH = 40


@pytest.mark.parametrize("notation", ["1k1", "7", "3k6", "2k4+1k10-3", "1k8-2k3", "k100"])
def test_closed_dice_equal_enumeration(notation):
    dice = parse_dice(notation)
    faces = [
        [face if number > 0 else -face for face in range(1, sides + 1)]
        for number, sides, *_ in dice.pools
        for _ in range(abs(number))
    ]
    totals = [sum(rolled) + dice.bonus for rolled in product(*faces)]
    assert dict(odds_of(dice).weights()) == Counter(totals)
    assert mean_of(dice) == sum(totals) / len(totals)


def opened(sides, depth=DEPTH):
    return icepool.d(sides).explode(depth=depth)


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("1k2", lambda: opened(2, depth=60)),
        ("1k10", lambda: opened(10)),
        ("3k6+2", lambda: 3 @ opened(6) + 2),
        ("1k6+1k3-1k4", lambda: opened(6) + opened(3) - icepool.d(4)),
    ],
)
def test_open_dice_stay_within_the_stated_bound_of_icepool(notation, oracle):
    expected, dice = oracle(), parse_dice(notation)
    odds = odds_of(dice, explode=True)
    for target in range(-5, 250):
        chance = float(expected.probability(">=", target))
        assert odds.at_least(target) == pytest.approx(chance, abs=1e-11)
    assert mean_of(dice, explode=True) == pytest.approx(float(expected.mean()), abs=1e-12)


@pytest.mark.parametrize("rerolls", [0, 1, 3])
def test_a_limited_reroll_equals_icepool(rerolls):
    expected = opened(10, depth=rerolls)
    assert dict(odds_of_die(10, rerolls).weights()) == dict(expected.items())


def test_two_open_dice_tie_once_in_eleven():
    lead = odds_of_die(10, None) - odds_of_die(10, None)
    assert lead.chance(lambda difference: difference == 0) == pytest.approx(1 / 11, abs=1e-12)
