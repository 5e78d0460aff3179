from collections import Counter
from itertools import product
from random import Random

import icepool
import pytest

from rules.dice.distribution import Distribution
from rules.dice.faces import Faces
from rules.dice.notation import parse_dice
from rules.dice.roller import (
    MOST_ROLLS,
    EndlessRollsError,
    MissingRoll,
    every_outcome,
)
from rules.errors import InputError
from rules.house.rolls import FormDice


def strike(dice):
    """Hits on 12 or more, and a 20 deals its damage twice."""
    attack = dice.roll("1d20", "Attack")
    if attack < 12:
        return 0
    return sum(dice.roll("2d6+1") for _ in range(2 if attack == 20 else 1))


def missing(function, *typed):
    with pytest.raises(MissingRoll) as caught:
        function(FormDice(list(typed)))
    return caught.value


def odds_of_outcomes(function, made=()):
    weights = Counter()
    for outcome, weight in every_outcome(function, made):
        weights[outcome] += weight
    return Distribution(weights)


def test_real_dice_are_asked_for_as_the_function_reaches_them():
    first, second = missing(strike), missing(strike, 12)
    assert (first.index, first.dice, first.label) == (0, parse_dice("1d20"), "Attack")
    assert (second.index, second.dice) == (1, parse_dice("2d6+1"))
    assert strike(FormDice([11])) == 0
    assert strike(FormDice([20, 7, Faces([6, 3])])) == (7 + 1) + (9 + 1)


def test_an_exploding_die_is_missing_until_its_last_face_is_in():
    begun = FormDice([Faces([6])])
    with pytest.raises(MissingRoll):
        begun.roll("1d6!")
    assert [each.die for each in begun.awaits] == [6]
    assert FormDice([Faces([6, 6, 2])]).roll("1d6!") == 14


def test_a_roll_that_the_dice_cannot_show_is_refused_in_its_own_box():
    with pytest.raises(InputError) as refusal:
        strike(FormDice([15, 13]))
    assert refusal.value.faults[0].path == "dice.1"


def test_the_phone_rolls_only_what_is_missing():
    dice = FormDice([20, None, 12], Random(1))
    damage = strike(dice)
    same_seed = Random(1)
    by_phone = same_seed.randint(1, 6) + same_seed.randint(1, 6)
    assert dice.rolled == {"dice.0": 20, "dice.1": by_phone, "dice.2": 12}
    assert damage == (by_phone + 1) + (12 + 1)


def test_a_fixed_number_needs_no_roll_and_an_empty_cell_is_no_dice():
    assert [FormDice([]).roll(each) for each in (3, "0", "-2")] == [3, 0, -2]
    with pytest.raises(TypeError, match="not None"):
        FormDice([]).roll(None)


def test_an_authors_own_except_does_not_swallow_the_question():
    def careful(dice):
        try:
            return dice.roll("1d6")
        except Exception:
            return 0

    assert missing(careful).index == 0


def test_the_odds_equal_a_count_of_every_face():
    counted = Counter(
        0 if attack < 12 else a + b + 1 + (c + d + 1 if attack == 20 else 0)
        for attack, a, b, c, d in product(range(1, 21), *[range(1, 7)] * 4)
    )
    odds = odds_of_outcomes(strike)
    assert odds.chances() == [(each, counted[each] / counted.total()) for each in sorted(counted)]
    assert odds_of_outcomes(strike, made=[12]).chance(lambda damage: damage == 8) == 6 / 36


def test_rolling_again_without_end_has_odds_too():
    def no_ones(dice):
        while (roll := dice.roll("1d6")) == 1:
            pass
        return roll + dice.roll("1d4")

    expected = icepool.d6.reroll([1], depth="inf") + icepool.d4
    chance = odds_of_outcomes(no_ones).chance(lambda total: total >= 9)
    assert chance == pytest.approx(float(expected.probability(">=", 9)), abs=1e-11)


def test_too_many_ways_are_given_up_after_few_runs():
    runs = []

    def character(dice):
        runs.append(dice)
        return [dice.roll("3d6") for _ in range(6)]

    assert every_outcome(character) is None
    assert len(runs) < 400
    assert len(every_outcome(lambda dice: dice.roll("d100") + dice.roll("d50"))) == 5000
    assert every_outcome(lambda dice: dice.roll("d100") + dice.roll("d51")) is None


@pytest.mark.parametrize("notation", ["1d6", "1d1", 5])
def test_a_function_that_rolls_for_ever_is_stopped(notation):
    def endless(dice):
        while dice.roll(notation) < 7:
            pass

    for dice in (
        FormDice([], Random(1)),
        FormDice([1] * (MOST_ROLLS + 1)),
    ):
        with pytest.raises(EndlessRollsError):
            endless(dice)
    if notation == "1d6":
        assert every_outcome(endless) is None
    else:
        with pytest.raises(EndlessRollsError):
            every_outcome(endless)


def test_random_rolls_follow_the_odds():
    generator = Random(1)
    mean = sum(strike(FormDice([], generator)) for _ in range(5000)) / 5000
    assert mean == pytest.approx(8 * (8 + 2) / 20, abs=0.2)
