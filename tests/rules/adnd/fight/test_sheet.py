"""Entering and changing a fighter, and the GM's own figures."""

import pytest

from tests.fights import RefusedError
from tests.rules.adnd.fight.conftest import BOW, DAGGER, SPEAR, SWORD, needed


@pytest.mark.parametrize(
    ("before", "held", "after", "still_held"),
    [
        ([SWORD, SPEAR, BOW], 1, [SPEAR, BOW], 0),
        ([SWORD, SPEAR, BOW], 1, [SPEAR | {"bonus": 1}, BOW, DAGGER], 0),
        ([SWORD, SPEAR, BOW], 1, [SWORD, DAGGER, BOW], 1),
        ([SWORD, SPEAR, BOW], 1, [SWORD, BOW], 0),
        ([SWORD, DAGGER, DAGGER], 2, [DAGGER, DAGGER], 1),
    ],
    ids=["one above goes", "and it is edited", "it is replaced", "it goes", "one of twins"],
)
def test_the_weapon_in_hand_after_the_list_is_edited(fight, before, held, after, still_held):
    table = fight(A={"weapons": before})
    table.on("A", "wield", held)
    table.on("A", "edit", weapons=after)
    assert table["A"].weapon is table["A"].sheet.weapons[still_held]


@pytest.mark.parametrize(
    ("before", "after", "deed"), [(SWORD, BOW, "missile"), (BOW, SWORD, "melee")]
)
def test_the_plan_follows_a_weapon_that_is_edited(fight, before, after, deed):
    table = fight(A={}, x={"weapons": [before]})
    table.initiative({"A": 9, "x": 1})
    table.on("x", "edit", weapons=[after])
    assert table["x"].plan.deed == deed


def test_the_second_weapon_stays_in_hand_too(fight):
    table = fight(A={"weapons": [SWORD, SPEAR, DAGGER]})
    table.on("A", "wield_second", 2)
    table.on("A", "edit", weapons=[SWORD, DAGGER])
    assert table["A"].second_weapon.weapon == "dagger"


def test_a_picked_armour_counts_dexterity_and_the_shield(fight):
    table = fight(A={}, x={"armour": "chain_mail", "dex_adjustment": -2, "shield_bonus": 1})
    table.initiative({"A": 1, "x": 9})
    assert needed(table) == 20 - 2
    table.tap("toggle_from_behind")
    assert needed(table) == 20 - 5 - 2
    table.on("x", "edit", shield_bonus=0)
    assert table["x"].sheet.ac == 3
    table.on("x", "edit", armour="", ac=7)
    assert table["x"].sheet.ac == 7


@pytest.mark.parametrize(
    ("event", "field"),
    [
        *(("edit", name) for name in ("full_hp", "thac0", "ac", "level", "move")),
        ("change_initiative", "initiative"),
        ("change_hit_points", "damage"),
    ],
)
def test_a_figure_left_blank_is_asked_for(fight, event, field):
    table = fight(A={}, x={})
    table.main()
    with pytest.raises(RefusedError, match="Enter a number") as refusal:
        table.on("A", event, **{field: ""})
    assert refusal.value.field == field


def test_the_gm_can_give_a_total_in_place_of_the_dice(fight):
    table = fight(A={"weapons": [SWORD | {"bonus": 2}]}, x={})
    table.initiative({"A": 1, "x": 9})
    table.roll(20)
    table.tap("deal_total", total=15)
    assert (table["x"].hp, table.order) == (5, ["x"])
