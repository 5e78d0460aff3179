import pytest

from rules.dice.notation import Dice, Pool, exploding, parse_dice
from rules.errors import BadValueError


@pytest.mark.parametrize(
    "typed",
    ["2k6+1", "2K6 + 1", "2d6+1", "1+2k6", " 2 k 6 +1 ", "k6+D6+1", "２ｋ６＋１", "2k6+3-2"],
)
def test_spellings_of_the_same_dice(typed):
    assert parse_dice(typed) == Dice((Pool(2, 6),), 1)


@pytest.mark.parametrize("typed", ["1k20−2", "1k20+-2", "k20 – 2", "-2+1d20", "1k20\u00a0-\u00a02"])
def test_spellings_of_a_minus(typed):
    assert parse_dice(typed) == Dice((Pool(1, 20),), -2)


def test_percentile_and_subtracted_dice():
    assert parse_dice("k%-1k4") == Dice((Pool(1, 100), Pool(-1, 4)))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("k0", "dice.error.sides"),
        ("k1001", "dice.error.sides"),
        ("99999k6", "dice.error.too_many"),
        ("60k6+60k4", "dice.error.too_many"),
        ("2k", "dice.error.no_sides"),
        ("0k6", "dice.error.no_dice"),
        ("3k1000", "dice.error.too_high"),
        ("k6+10001", "dice.error.bonus"),
        ("4k6k3", "dice.error.unreadable"),
        ("2k6+", "dice.error.unreadable"),
        ("2k6 3", "dice.error.unreadable"),
        ("", "dice.error.unreadable"),
        ("1+" * 60 + "1", "core.error.too_long"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(BadValueError) as refusal:
        parse_dice(typed)
    assert refusal.value.message.key == cause


def test_a_one_sided_die_cannot_explode():
    with pytest.raises(BadValueError) as refusal:
        exploding(parse_dice("k6+k1"))
    assert refusal.value.message.key == "dice.error.endless"


def test_dice_are_written_back_in_either_language():
    assert parse_dice("-2 + 2d6 - k4").written("d") == "2d6−1d4−2"
