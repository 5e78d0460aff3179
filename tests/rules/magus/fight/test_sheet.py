"""Entering and changing a fighter."""

import pytest

from rules.magus.gear import hands
from rules.magus.tables import RULES
from tests.device import RefusedError


def test_presets_fill_the_weapon_the_armour_and_the_shield(table):
    sheet = {"weapons": [{"preset": "long_sword"}], "armour": "hauberk", "shield": "medium"}
    table.ask("do", action="create", inputs={"name": "A", "te": 40, "ve": 80, **sheet})
    assert "(Hosszú kard)" in table.text("fighters")
    figures = table.offers().row(table["A"]).figures
    assert figures == [("TÉ", 50), ("VÉ", 125), ("SFÉ", 3)]
    assert (table["A"].sheet.sfe, table["A"].sheet.weapons[0].dice) == (3, "2k6")


def test_a_weapon_without_dice_is_refused_in_its_row(table):
    with pytest.raises(RefusedError) as refusal:
        table.fighter("A", weapons=[table.weapon(), {}])
    assert refusal.value.field == "weapons.1.preset"


def test_with_no_weapon_a_fighter_uses_bare_hands(table):
    table.duel({"weapons": []})
    table.initiative({"A": 9, "B": 1})
    assert table.order.count("A") == 3


def test_a_new_maximum_keeps_the_points_lost(table):
    table.fighter("A")
    table.on("A", "set_points", fp=20)
    table.on("A", "edit", max_fp=40)
    assert table.points("A") == (30, 10)


def test_a_weapon_stays_in_hand_when_one_above_it_is_removed(table):
    table.fighter("A", weapons=[table.weapon(name=name) for name in "xyz"])
    table.on("A", "wield", 1)
    table.on("A", "edit", weapons=[table.weapon(name=name) for name in "yz"])
    assert hands(table["A"], RULES).main.name == "y"
    table.on("A", "edit", weapons=[table.weapon(name=name, ke=1) for name in "wzy"])
    assert hands(table["A"], RULES).main.name == "y"


def test_a_clone_has_the_sheet_but_no_wounds_or_timers(table):
    table.duel(b={"weapons": [{"preset": "heavy_crossbow"}]})
    fresh = table["B"]
    table.initiative({"A": 1, "B": 9})
    table.next_round()
    table.on("B", "suffer", harm="3", to_ep=True)
    table.on("B", "clone")
    assert table.points("B 2") == (30, 10)
    assert table["B 2"].sheet.weapons == fresh.sheet.weapons
    assert table.badges("B 2") == []


@pytest.mark.parametrize(
    ("event", "field"),
    [
        *(("edit", name) for name in ("max_fp", "max_ep", "ke", "te", "ve", "ce", "speed")),
        ("set_points", "fp"),
        ("set_points", "ep"),
        ("type_spell_time", "casting_segments"),
    ],
)
def test_a_figure_left_blank_is_asked_for(table, event, field):
    table.fighter("A")
    table.on("A", "do_magic")
    with pytest.raises(RefusedError, match="Enter a number") as refusal:
        table.on("A", event, **{field: ""})
    assert refusal.value.field == field


def test_a_modifier_left_blank_is_none(table):
    table.fighter("A", sfe=3)
    table.on("A", "edit", sfe="")
    assert table["A"].sheet.sfe == 0
