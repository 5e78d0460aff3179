"""What spells, effects and a flight do to the figures and to who is a target."""

import pytest

from tests.rules.adnd.fight.conftest import BOW, needed, next_round


def pick(table, *names):
    for name in names:
        table.tap(f"pick_for_spell:{table[name].id}")


def casting(fight, **spell):
    table = fight(A={}, F={"wounds": 9}, x={}, y={"full_hp": 5})
    table.on("A", "declare", "spell", casting_time=1, **spell)
    table.initiative({"A": 1, "F": 5, "x": 7, "y": 9})
    return table


def named_terms(sums):
    return [(s.label, s.value) for each in sums for s in each.steps if isinstance(s.label, str)]


def test_a_spell_harms_several_at_once(fight):
    table = casting(fight)
    pick(table, "x", "y")
    table.tap("cast_harm", harm="6")
    assert ([table[name].hp for name in "xy"], table.order) == ([14, -1], ["F", "x"])


def test_a_spell_heals_allies_up_to_their_full_total(fight):
    table = casting(fight, spell_dice="1d4")
    pick(table, "F", "A")
    assert table.prompt.main.id == "finish_turn"
    table.tap("cast_healing", healed="4")
    assert [table[name].hp for name in "FA"] == [15, 20]


def test_the_usual_spell_is_the_big_button_with_real_dice(fight):
    table = casting(fight, spell_dice="2d4+2")
    table.roll(5)
    assert [table[name].hp for name in "xy"] == [20 - 7, 5]


@pytest.mark.parametrize("deed", ["magic_item", "other"])
def test_a_potion_is_for_nobody_until_someone_is_picked(fight, deed):
    table = fight(A={"wounds": 5, "spell_dice": "1d4"}, x={"wounds": 5})
    table.on("A", "declare_target", table["x"].id)
    table.on("A", "declare", deed)
    table.initiative({"A": 1, "x": 9})
    assert "cast_healing" not in table.actions()
    pick(table, "A")
    table.tap("cast_healing", healed="4")
    assert [table[name].hp for name in "Ax"] == [19, 15]


def test_a_spells_effect_stands_by_name_in_the_sum(fight):
    table = casting(fight)
    pick(table, "F")
    table.tap("cast_effect", effect="Bless", rounds=6, modifies="attack", modifier=1)
    table.on("x", "add_effect", effect="Shield", modifies="ac", modifier=-3)
    assert needed(table) == 20 - 2 - 1
    assert named_terms(table.prompt.result.sums) == [("Shield", -3), ("Bless", 1)]


def test_effects_on_initiative_and_damage(fight):
    table = fight(A={}, x={})
    table.on("A", "add_effect", effect="Haste", modifies="initiative", modifier=-2)
    table.on("A", "add_effect", effect="Strength", modifies="damage", modifier=3)
    table.initiative({"A": 4, "x": 3})
    assert (table["A"].round.initiative, table.order) == (4 + 5 - 2, ["A", "x"])
    table.roll(20)
    table.tap("toggle_doubled")
    table.roll(4)
    assert table["x"].hp == 20 - (2 * 4 + 3)


def test_one_who_has_fled_is_a_target_only_by_the_dms_choice_until_they_turn_back(fight):
    table = fight(A={"weapons": [BOW]}, x={}, y={})
    table.on("A", "declare_target", table["x"].id)
    table.on("x", "declare", "flight")
    table.initiative({"A": 5, "x": 1, "y": 10})
    table.main()
    assert "A → y" in table.text("prompt")
    table.tap(f"aim_at:{table['x'].id}")
    assert "A → x" in table.text("prompt")
    table.roll(1)
    next_round(table)
    assert (table["x"].is_out, table["A"].target) == (True, None)
    table.on("x", "declare", "melee")
    assert not table["x"].is_out


def test_playing_the_foes_stops_where_a_player_could_break_in(fight):
    table = fight(A={}, x={}, y={}, z={})
    table.on("y", "declare", "flight")
    table.on("z", "declare", "charge")
    table.initiative({"A": 10, "x": 1, "y": 7, "z": 4})
    table.tap("play_foes")
    assert (table.order[0], table.prompt.second) == ("y", None)
    table.main()
    assert (table.order[0], table.prompt.second) == ("z", None)


def test_nobody_plays_the_foes_past_a_held_action_or_their_own_spell(fight):
    table = fight(A={}, x={}, y={})
    table.on("y", "declare", "spell", casting_time=9)
    table.initiative({"A": 1, "x": 3, "y": 9})
    table.tap("hold")
    assert table.prompt.second is None
    table.tap(f"release:{table['A'].id}")
    table.roll(1)
    table.tap("play_foes")
    assert (table.order, table.prompt.second) == (["y"], None)


def test_a_foes_usual_spell_waits_for_its_targets_and_saving_throws(fight):
    table = fight(A={}, x={}, y={})
    table.on("y", "declare", "spell", casting_time=9, spell_dice="3d6")
    table.initiative({"A": 10, "x": 1, "y": 1})
    table.tap("play_foes")
    assert (table.order, table.prompt.second) == (["y", "A"], None)
    assert table.prompt.main.id == "cast_dice"


def test_an_extra_shot_does_not_cost_a_slow_weapon_its_own(fight):
    table = fight(A={"weapons": [{"weapon": "heavy_crossbow"}]}, x={})
    table.initiative({"A": 9, "x": 1})
    table.on("A", "extra_attack")
    table.roll(1)
    table.roll(1)
    assert (table.order, table.prompt.main.id) == (["A"], "attack")
    table.roll(1)
    assert table["A"].condition.loading == 1
