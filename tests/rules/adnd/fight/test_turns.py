"""The turn belongs to whoever has it."""

import pytest

from tests.rules.adnd.fight.conftest import BOW, DAGGER, SPEAR, SWORD, needed, next_round

TWICE = {"weapons": [SWORD | {"attacks": 2}]}


def test_a_newcomer_does_not_draw_the_roll_that_is_being_typed(fight):
    table = fight(A={}, B={}, x={})
    table.on("B", "declare_target", 3)
    table.initiative({"A": 1, "B": 5, "x": 9})
    table.tap("add")
    assert "A → x" in table.text("prompt")


def test_a_former_target_who_is_healed_does_not_draw_the_roll_back(fight):
    table = fight(A={}, x={}, y={})
    table.on("A", "declare_target", 2)
    table.initiative({"A": 1, "x": 5, "y": 9})
    table.on("x", "change_hit_points", damage=20)
    table.on("x", "heal")
    assert "A → y" in table.text("prompt")


def test_one_felled_and_healed_before_their_initiative_has_the_round(fight):
    table = fight(A={}, x=TWICE, y={})
    table.initiative({"A": 1, "x": 5, "y": 9})
    table.on("x", "change_hit_points", damage=20)
    assert table.order == ["A", "y"]
    table.on("x", "change_hit_points", healing=5)
    assert table.order == ["A", "x", "y", "x"]


def test_one_healed_after_their_first_attack_has_only_the_second(fight):
    table = fight(A={}, x=TWICE)
    table.initiative({"x": 1, "A": 5})
    table.roll(1)
    table.on("x", "change_hit_points", damage=20)
    table.on("x", "heal")
    assert table.order == ["A", "x"]


def test_one_who_wakes_mid_round_rolls_and_acts(fight):
    table = fight(A={}, x={})
    table.on("x", "toggle_condition", "sleeping_or_held")
    table.initiative({"A": 9})
    table.on("x", "toggle_condition", "sleeping_or_held")
    assert table.order == ["A", "x"]


def test_a_skipped_turn_does_not_come_back(fight):
    table = fight(A={}, x={})
    table.initiative({"A": 1, "x": 9})
    table.tap("skip:1", 2)
    table.on("x", "change_hit_points", damage=20)
    table.on("x", "heal")
    assert table.order == ["A"]


def test_an_active_caster_who_is_felled_casts_nothing(fight):
    table = fight(A={}, x={})
    table.on("A", "declare", "spell", casting_time=1)
    table.initiative({"A": 1, "x": 9})
    table.on("A", "change_hit_points", damage=20)
    assert table.order == ["x"]


@pytest.mark.parametrize(("roll", "order"), [(9, ["A", "x"]), (8, ["A"])], ids=["tied", "quicker"])
def test_one_put_to_sleep_strikes_only_in_the_same_moment(fight, roll, order):
    table = fight(A={}, x={})
    table.on("A", "declare", "spell", casting_time=1)
    table.initiative({"A": roll, "x": 5})
    table.on("x", "toggle_condition", "sleeping_or_held")
    assert table.order == order


def test_a_hit_that_has_landed_is_dealt_even_if_the_attacker_falls(fight):
    table = fight(A=TWICE, x={})
    table.initiative({"A": 1, "x": 9})
    table.roll(20)
    table.on("A", "change_hit_points", damage=20)
    table.roll(4)
    assert (table["x"].hp, table.order) == (16, ["x"])


def test_no_second_attack_is_asked_for_on_a_runner_who_has_fallen(fight):
    table = fight(A=TWICE, x={"full_hp": 3}, y={})
    table.on("x", "declare", "flight")
    table.initiative({"x": 1, "y": 1, "A": 9})
    table.tap("pursue:1")
    table.roll(20)
    table.roll(3)
    assert table.order == ["y", "A", "A"]


def test_a_second_weapon_does_not_strike_one_whom_the_first_has_felled(fight):
    table = fight(A={"weapons": [SWORD, DAGGER]}, x={"full_hp": 3}, y={})
    table.on("A", "wield_second", 1)
    table.initiative({"A": 1, "x": 8, "y": 9})
    table.roll(20)
    table.roll(3)
    assert table.order == ["y"]


def test_the_receiver_of_a_charge_keeps_the_attack_if_the_charger_goes(fight):
    table = fight(A={}, x={}, y={})
    table.on("x", "declare", "charge")
    table.initiative({"x": 1, "y": 5, "A": 9})
    table.tap("receive_charge:1")
    table.on("x", "remove")
    assert table.order == ["A", "y"]
    assert "A → y" in table.text("prompt")


def test_one_who_has_fled_offers_no_more_free_attacks(fight):
    table = fight(A={}, x={})
    table.on("x", "declare", "flight")
    table.initiative({"x": 1, "A": 9})
    assert "pursue:1" in table.actions()
    next_round(table)
    table.initiative({"x": 1, "A": 9})
    assert "x: Move" in table.text("prompt")
    assert "pursue:1" not in table.actions()


@pytest.mark.parametrize(("charged", "damage"), [(None, 4), (1, 8), (2, 4)])
def test_a_spear_doubles_only_on_one_who_charges_its_wielder(fight, charged, damage):
    table = fight(A={"weapons": [SPEAR]}, B={}, x={})
    table.on("x", "declare", "charge")
    if charged:
        table.tap(f"declare_target:3:{charged}")
        assert f"→ {table.fight.fighter(charged).name}" in table.text("fighters")
    table.initiative({"A": 1, "B": 8, "x": 9})
    table.roll(20)
    table.roll(4)
    assert table["x"].hp == 20 - damage


@pytest.mark.parametrize("has_struck", [False, True])
def test_raised_attacks_count_at_once(fight, has_struck):
    table = fight(A={}, x={})
    table.initiative({"A": 1, "x": 9})
    if has_struck:
        table.roll(1)
    table.on("A", "edit", **TWICE)
    assert table.order == ["A", "x", "A"][has_struck:]


@pytest.mark.parametrize(
    ("change", "order"),
    [({}, ["x", "A", "x"]), ({"weapons": [SWORD | {"attacks": 3}]}, ["x", "A", "x", "x"])],
)
def test_a_round_saved_without_a_count_of_turns_goes_on(fight, change, order):
    table = fight(A={"weapons": [BOW]}, B={}, x=TWICE)
    table.initiative({"A": 1, "B": 1, "x": 9})
    table.roll(1)
    table.roll(1)
    for fighter in table.state["fight"]["fighters"]:
        del fighter["round"]["planned"]
    table.on("x", "edit", **change)
    assert table.order == order


def test_an_attack_from_behind_and_the_gms_modifier_last_one_round(fight):
    table = fight(A={}, x={})
    table.initiative({"A": 1, "x": 9})
    table.tap("toggle_from_behind")
    table.tap("set_modifier", aim_modifier=3)
    assert needed(table) == 20 - 5 - 2 - 3
    next_round(table)
    table.initiative({"A": 1, "x": 9})
    assert needed(table) == 20 - 5


def test_one_who_holds_their_action_can_receive_a_charge(fight):
    table = fight(A={}, x={})
    table.on("x", "declare", "charge")
    table.initiative({"A": 1, "x": 9})
    table.tap("hold")
    table.tap("receive_charge:1")
    assert (table.order, table["A"].is_holding) == (["A", "x"], False)
