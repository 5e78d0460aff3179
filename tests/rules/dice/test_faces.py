"""What the dice show, read against the dice."""

from itertools import product
from random import Random

import pytest

from rules.dice.faces import Faces, Reading, check_total, first_box, read_faces, roll_faces
from rules.dice.notation import parse_dice
from rules.errors import InputError
from rules.fields import Roll

BOX = Roll(lowest=-1000, highest=1000)


def read(typed, notation, rerolls=0):
    return read_faces(BOX.read(typed, None), parse_dice(notation), rerolls=rerolls)


@pytest.mark.parametrize(
    ("typed", "notation", "rerolls", "reading"),
    [
        (6, "1k6+1", 0, Reading(6)),
        ("4", "2k6", 0, Reading(4)),
        (["4"], "2k6", 0, Reading(4)),
        ("4 + 3", "2k6", 0, Reading(7)),
        ("4+3", "3k6", 0, Reading(7, 6)),
        ("0", "1k10", 0, Reading(10)),
        ("00", "k100", 0, Reading(100)),
        ("2+7", "1k6-1k8", 0, Reading(-5)),
        (6, "1k6+1", None, Reading(6, 6, is_reroll=True)),
        ("6+", "1k6+1", None, Reading(6, 6, is_reroll=True)),
        ("6+3", "1k6+1", None, Reading(9)),
        (9, "1k6+1", None, Reading(9)),
        ("20+3", "1k10", None, Reading(23)),
        ("0+0", "1k10", None, Reading(20, 10, is_reroll=True)),
        ("10+10", "1k10", 1, Reading(20)),
        (20, "1k10", 1, Reading(20)),
        ("4", "2k6", None, Reading(4)),
        (["4"], "2k6", None, Reading(4, 6)),
        (["4", "6"], "2k6", None, Reading(10, 6, is_reroll=True)),
        (["6", "1", "4"], "2k6", None, Reading(11)),
        (["6", "2"], "2k6!", 0, Reading(8, 6)),
        ("1+5+3+6", "4d6kh3", 0, Reading(14)),
        ("8+2+0", "3d10>=8", 0, Reading(2)),
        (["4"], "1d6*10", 0, Reading(40)),
        (120, "3d6*10", 0, Reading(120)),
        ("-2", "4dF", 0, Reading(-2)),
    ],
)
def test_a_roll_gives_its_total_and_the_die_that_it_lacks(typed, notation, rerolls, reading):
    assert read(typed, notation, rerolls) == reading


@pytest.mark.parametrize(
    ("typed", "notation", "rerolls", "named"),
    [
        (66, "1k6+2", 0, "1k6"),
        (0, "1k10", 0, "1k10"),
        (1, "2k6", 0, "2k6"),
        ("7+1", "2k6", 0, "1k6"),
        ("3+2", "1k6+2", 0, "1k6"),
        ("5+3", "1k6", None, "1k6"),
        ("6+7", "1k6", None, "1k6"),
        (1, "2k6", None, "2k6"),
        (21, "1k10", 1, "1k10"),
        (["9"], "2k6+1", None, "1k6"),
        (["11"], "2k6+1", None, "1k6"),
        (["12"], "2k6+1", None, "1k6"),
        (["14"], "4k6kh3", 0, "1k6"),
        (125, "3k6*10", 0, "3k6×10"),
    ],
)
def test_what_the_dice_cannot_show_is_refused_by_name(service, typed, notation, rerolls, named):
    with pytest.raises(InputError) as refusal:
        read(typed, notation, rerolls)
    [(path, message)] = refusal.value.faults
    assert path == "roll"
    assert named in service.wording("hu").text(message)


@pytest.mark.parametrize(
    ("notation", "rerolls", "box"),
    [("2k6+1", 0, "2k6"), ("2k6+1", None, "1k6"), ("1k10", None, "1k10"), ("2k20kl1", 0, "1k20")],
)
def test_the_first_box_takes_just_what_it_names(notation, rerolls, box):
    assert first_box(parse_dice(notation), rerolls=rerolls).written() == box


def test_a_finished_total_is_one_that_some_faces_give():
    possible = {first * 10 + second + 1 for first, second in product(range(1, 7), repeat=2)}
    dice = parse_dice("1d6*10+1d6+1")
    for total in range(80):
        if total in possible:
            check_total(total, dice)
        else:
            with pytest.raises(InputError):
                check_total(total, dice)


@pytest.mark.parametrize(
    ("notation", "rerolls"),
    [*product(["1k2", "3k2+1", "1k4-1k4", "2k3!", "5"], [0, 1, None]), ("4dF", 0), ("3d4kl1", 0)],
)
def test_the_phone_rolls_what_reads_as_final(notation, rerolls):
    dice, generator = parse_dice(notation), Random(1)
    for _ in range(30):
        faces = roll_faces(dice, generator, rerolls=rerolls)
        assert read([*map(str, faces.parts)], notation, rerolls).next_die is None


def test_the_phone_keeps_what_was_typed():
    faces = roll_faces(parse_dice("2k6"), Random(1), rerolls=None, typed=Faces([6], by_die=True))
    assert faces.parts[0] == 6
    assert len(faces.parts) >= 3
