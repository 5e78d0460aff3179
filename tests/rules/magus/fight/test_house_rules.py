"""A site's own tables in a fight, and a fight that outlives them."""

import json

import pytest

from rules.service import Service

ROWS = {
    "situations": {"muddy": {"ke": 0, "te": -7, "ve": -3, "ce": 0}},
    "behaviour": {"flying": {"ve": 60}},
    "target_sizes": {"dragon": {"ve": -50}},
    "stances": {"crouching": {"ve": 5}},
    "reload_times": {"musket": {"segments": 30}},
    "called_shots": {"joint": {"ve": 0, "any_limb": True}},
}


@pytest.fixture
def house(table, service):
    names = {f"magus.{name}.{row}": row for name, rows in ROWS.items() for row in rows}
    wording = {language: own | names for language, own in service.setup.wording.items()}
    setup = service.setup._replace(tables={"magus": ROWS}, wording=wording)
    return type(table)(Service(setup), "magus")


def test_an_aim_of_the_sites_own_can_be_at_any_limb(house):
    house.duel({"te": 150}, {"max_ep": 30})
    house.initiative({"A": 9, "B": 1})
    house.tap("call_shot:joint")
    house.hit(60, 9)
    parts = [each for each in house.actions() if each.startswith("maim")]
    assert parts == ["maim:leg", "maim:weapon_arm", "maim:shield_arm"]


def test_a_fight_opens_and_goes_on_without_the_rows_that_it_was_saved_with(house, table):
    house.duel({"weapons": [house.weapon(kind="bow", value=5)]}, {"target_size": "dragon"})
    house.on("B", "toggle_situation", "muddy")
    house.on("B", "toggle_situation", "defensive")
    house.on("B", "take_stance", "crouching")
    house.initiative({"A": 9, "B": 1})
    house.tap("behave:2:flying")
    assert house.totals == (45, 30 + 20 + 60 - 50)

    table.load(json.dumps(house.file))
    assert table.state == house.state
    assert table.totals == (45, 30 + 20 + 35)
    table.hit(50, 3)
    assert table.points("B") == (27, 10)
    table.undo()
    table.undo()
    assert table.state == house.state


def test_a_weapon_of_a_kind_that_the_site_lacks_says_so_until_a_kind_is_picked(house, table):
    house.duel({"weapons": [house.weapon(name="Boomstick", kind="musket", value=5)]})
    house.initiative({"A": 9, "B": 1})
    house.roll(1)
    house.next_round()
    table.load(house.exported)
    [said] = table.badges("A")
    assert "Boomstick: this site has no “Musket” kind" in said
    table.initiative({"A": 9, "B": 1})
    assert "Cannot attack" in table.text("prompt")
    table.on("A", "edit", te=51)
    assert table["A"].sheet.weapons[0].kind == "musket"
    table.on("A", "edit", weapons=[table.weapon(name="Boomstick", kind="thrown")])
    assert said not in table.badges("A")
