import pytest

from tests.fights import RefusedError
from tests.rules.adnd.fight.conftest import BOW, DAGGER, SPEAR, SWORD, needed, next_round


def test_lowest_goes_first_then_further_attacks_then_long_actions(fight):
    table = fight(A={"weapons": [SWORD | {"attacks": 2}]}, B={}, C={}, x={"weapons": [DAGGER]})
    table.on("B", "declare", "spell", casting_time=3)
    table.on("C", "declare", "long_action", turns=1)
    table.initiative({"A": 1, "B": 9, "C": 1, "x": 5})
    assert [table[name].round.initiative for name in "ABCx"] == [6, 12, 1, 7]
    assert table.order == ["A", "x", "B", "A", "C"]


def test_a_hit_needs_the_roll_and_takes_dice_plus_bonus(fight):
    table = fight(A={"thac0": 18, "weapons": [SWORD | {"modifier": 1, "bonus": 2}]}, x={})
    table.initiative({"A": 1, "x": 9})
    assert needed(table) == 12
    table.roll(11)
    assert table.order == ["x"]
    table.undo()
    table.roll(12)
    with pytest.raises(RefusedError, match=r"1\D+8") as refusal:
        table.roll(9)
    assert refusal.value.field == "damage"
    table.roll(8)
    assert table["x"].hp == 10


def test_a_large_target_takes_the_other_dice(fight):
    table = fight(A={}, x={"size": "large"})
    table.initiative({"A": 1, "x": 9})
    table.roll(20)
    table.roll(12)
    assert table["x"].hp == 8


def test_three_who_tie_all_act_and_one_struck_down_still_strikes(fight):
    table = fight(A={}, B={}, x={"full_hp": 3, "weapons": [SWORD | {"attacks": 2}]}, y={})
    table.initiative({"A": 4, "B": 4, "x": 4, "y": 9})
    table.roll(20)
    table.roll(3)
    assert table["x"].is_down
    assert table.order == ["B", "x", "y"], "the second attack comes later, and is lost"
    table.roll(1)
    table.roll(20)
    table.roll(6)
    assert table["A"].hp == 14
    next_round(table)
    table.main()
    assert "x" not in table.order


def test_one_struck_down_earlier_loses_the_turn(fight):
    table = fight(A={}, x={"full_hp": 3})
    table.initiative({"A": 4, "x": 5})
    table.roll(20)
    table.roll(3)
    assert table.order == []
    assert "The party has won" in table.text("prompt")


def test_three_attacks_in_two_rounds(fight):
    table = fight(A={"weapons": [SWORD | {"attacks": "3/2"}]}, x={})
    counts = []
    for _ in range(3):
        table.main()
        counts.append(table.order.count("A"))
        next_round(table)
    assert counts == [1, 2, 1]


def test_a_half_move_leaves_one_blow_and_half_the_shots_for_that_round(fight):
    table = fight(A={"weapons": [SWORD | {"attacks": 2}]}, B={"weapons": [BOW]}, x={})
    table.on("A", "set_pace", "half")
    table.on("B", "set_pace", "half")
    assert "60 ft" in table.text("fighters")
    table.main()
    assert sorted(table.order) == ["A", "B", "x"]
    next_round(table)
    table.main()
    assert sorted(table.order) == ["A", "A", "B", "B", "x"]


@pytest.mark.parametrize(
    ("ruling", "main"), [("round_down", "finish_turn"), ("loaded_shot", "attack")]
)
def test_a_crossbow_after_a_half_move(fight, ruling, main):
    table = fight({"adnd.half_rate": ruling}, A={"weapons": [{"weapon": "light_crossbow"}]}, x={})
    table.on("A", "set_pace", "half")
    table.initiative({"A": 1, "x": 9})
    assert table.prompt.main.id == main


@pytest.mark.parametrize(
    ("deed", "roll"), [("melee", 15), ("parry", 18), ("charge", 12), ("sprint", 11)]
)
def test_the_declaration_sets_the_ac_for_the_round(fight, deed, roll):
    table = fight(A={}, x={"level": 7, "dex_adjustment": -2, "shield_bonus": 1})
    table.on("x", "declare", deed)
    table.initiative({"A": 1, "x": 10})
    assert needed(table) == roll


def test_range_cover_and_conditions_count(fight):
    table = fight(A={"thac0": 10, "weapons": [BOW]}, x={}, y={})
    table.initiative({"A": 1, "x": 9, "y": 9})
    table.tap("set_range:long")
    table.tap("toggle_cover:50")
    table.on("x", "toggle_condition", "stunned_or_prone")
    assert needed(table) == 10 - 5 + 5 + 4 - 4
    table.tap(f"aim_at:{table['y'].id}")
    assert needed(table) == 10 - 5 + 5


def test_a_sleeper_has_no_turn_and_is_hit_with_no_roll(fight):
    table = fight(A={}, x={})
    table.on("x", "toggle_condition", "sleeping_or_held")
    table.main()
    assert (table.order, table.prompt.entry) == (["A"], None)
    table.main()
    table.roll(4)
    assert table["x"].hp == 16


def test_two_weapons_strike_one_target_together_even_after_a_half_move(fight):
    table = fight(A={"weapons": [SWORD | {"attacks": 2}, DAGGER | {"modifier": -2}]}, x={}, y={})
    table.on("A", "wield_second", 1)
    table.on("A", "set_pace", "half")
    table.initiative({"A": 1, "x": 9, "y": 9})
    table.tap(f"aim_at:{table['y'].id}")
    table.roll(15)
    table.roll(8)
    assert needed(table) == 17
    assert not any(action.startswith("aim_at") for action in table.actions())
    table.roll(17)
    table.roll(4)
    assert (table["y"].hp, table.order) == (8, ["x", "y"])


def test_a_covering_shot_is_only_at_those_who_come_later(fight):
    table = fight(A={"weapons": [BOW]}, early={}, late={})
    table.on("A", "declare", "covering")
    table.initiative({"early": 1, "A": 1, "late": 9})
    assert not any("cover:" in action for action in table.actions(table["A"].id))
    table.roll(1)
    table.main()
    offered = [each for each in table.actions(table["A"].id) if each.startswith("shoot_from")]
    assert offered == ["shoot_from_cover:1:3"]
    table.tap("shoot_from_cover:1:3")
    assert (table.order, needed(table)) == (["A", "late", "A"], 13)
    table.roll(1)
    table.roll(1)
    assert needed(table) == 15, "only the first shot has the bonus"


def test_a_held_action_breaks_in_later_and_lapses_with_the_round(fight):
    table = fight(A={"weapons": [SWORD | {"attacks": 2}]}, x={}, y={})
    table.initiative({"A": 1, "x": 5, "y": 9})
    table.tap("hold")
    table.roll(1)
    table.tap("release:1")
    assert table.order == ["A", "y", "A"]
    table.undo()
    next_round(table)
    assert table["A"].round.waiting is None


def test_a_withdrawal_provokes_nothing_and_keeps_its_interrupting_attack(fight):
    table = fight(A={}, x={})
    table.on("A", "declare", "withdrawal")
    table.initiative({"A": 1, "x": 9})
    assert table.prompt.main.id == "finish_turn"
    assert "interrupt:2:1" not in table.actions(table["x"].id)
    table.main()
    table.on("A", "interrupt", 2)
    assert table.order == ["A", "x"]


def test_there_is_one_free_action_a_round(fight):
    table = fight(A={}, x={})
    table.main()
    table.on("A", "use_free_action")
    assert "interrupt:1:2" not in table.actions(1)
    next_round(table)
    table.main()
    table.on("A", "interrupt", 2)
    assert "interrupt:1:2" not in table.actions(1)


@pytest.mark.parametrize(("ruling", "damage"), [("dice", 9), ("total", 10)])
def test_a_charge_received_with_a_longer_polearm(fight, ruling, damage):
    sheets = {"A": {"weapons": [SPEAR | {"bonus": 1}]}, "x": {"weapons": [SPEAR]}}
    table = fight({"adnd.double_damage": ruling}, **sheets)
    table.on("x", "declare", "charge")
    table.initiative({"A": 9, "x": 1})
    table.tap("receive_charge:1")
    assert (table.order, needed(table)) == (["A", "x"], 14)
    table.roll(14)
    table.roll(4)
    assert table["x"].hp == 20 - damage
    assert needed(table) == 13
    table.roll(13)
    table.roll(5)
    assert (table["A"].hp, table.order) == (10, [])
    next_round(table)
    assert table["x"].plan.deed == "melee"


def test_a_polearm_does_not_double_on_one_who_charges_someone_else(fight):
    table = fight(A={}, B={"weapons": [SPEAR]}, x={})
    table.on("x", "declare", "charge")
    table.initiative({"x": 1, "B": 2, "A": 9})
    table.roll(1)
    table.roll(20)
    table.roll(4)
    assert table["x"].hp == 16


def test_a_fleeing_foe_takes_a_round_of_attacks_from_behind_for_free(fight):
    table = fight(
        A={"weapons": [SWORD | {"attacks": 2}]}, x={"dex_adjustment": -1, "shield_bonus": 1}
    )
    table.on("x", "declare", "flight")
    table.initiative({"A": 9, "x": 1})
    table.tap("pursue:1")
    assert (table.order, needed(table)) == (["A", "A", "x", "A", "A"], 11)
    table.roll(1)
    table.roll(1)
    assert "pursue:1" not in table.actions()
    assert table["A"].round.free_actions_used == 0


def test_a_long_spell_spans_rounds_and_undo_restores_its_count(fight):
    table = fight(A={}, x={})
    table.on("A", "declare", "long_action", turns=1, rounds=1)
    for left in range(11, 0, -1):
        assert table["A"].plan.rounds_left == left
        table.initiative({"A": 1, "x": 10})
        table.roll(1)
        table.main()
        assert ("finishes" in table.log[-1]) == (left == 1)
        table.main()
    assert table["A"].plan.deed == "melee"
    table.undo()
    assert (table["A"].plan.deed, table["A"].plan.rounds_left) == ("long_action", 1)


def test_the_gm_deals_damage_and_heals(fight):
    table = fight(A={}, x={})
    table.initiative({"A": 1, "x": 9})
    table.on("x", "change_hit_points", damage=25)
    assert (table["x"].hp, table.order) == (-5, ["A"])
    table.on("x", "change_hit_points", healing=99)
    assert table["x"].hp == 20


def test_removing_the_target_of_a_pending_hit_hurts_nobody_else(fight):
    table = fight(A={}, x={}, y={})
    table.initiative({"A": 1, "x": 8, "y": 9})
    table.roll(20)
    table.on("x", "remove")
    assert (table.order, table["y"].hp) == (["y"], 20)


@pytest.mark.parametrize(
    ("weapons", "field"),
    [
        ([], "weapons"),
        ([{"melee": True}], "weapons.0.dice"),
        ([{"dice": "1d4"}], "weapons.0.melee"),
    ],
)
def test_a_sheet_needs_a_usable_weapon(fight, weapons, field):
    with pytest.raises(RefusedError) as refusal:
        fight(A={"weapons": weapons})
    assert refusal.value.field == field


@pytest.mark.parametrize(("roll", "order"), [(7, ["x"]), (6, [])], ids=["tied", "quicker"])
def test_one_felled_by_a_spell_strikes_only_in_the_same_moment(fight, roll, order):
    table = fight(A={}, x={})
    table.on("A", "declare", "spell", casting_time=3)
    table.initiative({"A": roll, "x": 5})
    table.on("x", "change_hit_points", damage=20)
    table.main()
    assert table.order == order


def test_one_who_moves_after_all_loses_the_second_attack(fight):
    table = fight(A={"weapons": [SWORD | {"attacks": 2}]}, x={})
    table.initiative({"A": 1, "x": 9})
    table.on("A", "set_pace", "half")
    assert table.order == ["A", "x"]
    table.on("A", "set_pace", "still")
    assert table.order == ["A", "x", "A"]


def test_a_bow_taken_up_before_ones_turn_has_its_rate_of_fire(fight):
    table = fight(A={"weapons": [SWORD, BOW]}, x={})
    table.initiative({"A": 1, "x": 9})
    table.on("A", "declare", "missile")
    assert table.order == ["A", "x", "A"]


def test_a_long_action_declared_late_goes_last(fight):
    table = fight(A={}, x={"weapons": [SWORD | {"attacks": 2}]})
    table.initiative({"A": 1, "x": 9})
    table.on("A", "declare", "long_action", turns=1)
    assert table.order == ["x", "x", "A"]
    table.on("A", "declare", "melee")
    assert table.order == ["x", "A", "x"], "x has the turn by now"


def test_a_new_declaration_gives_nothing_to_one_who_has_acted(fight):
    table = fight(A={"weapons": [SWORD, BOW]}, x={})
    table.initiative({"A": 1, "x": 9})
    table.roll(1)
    table.on("A", "declare", "missile")
    assert table.order == ["x"]


def test_the_gm_can_change_an_initiative(fight):
    table = fight(A={}, x={"weapons": [SWORD | {"attacks": 2}]}, y={})
    table.initiative({"A": 1, "x": 9, "y": 5})
    table.on("x", "change_initiative", initiative=2)
    assert table.order == ["A", "x", "y", "x"], "A has the turn, and keeps it"
    table.on("y", "change_initiative", initiative=2)
    assert table.fight.turns[1].moment == table.fight.turns[2].moment
    table.on("A", "change_initiative", initiative=3)
    assert table.order == ["x", "y", "A", "x"]


def test_a_covering_shot_follows_a_changed_initiative(fight):
    table = fight(A={"weapons": [BOW]}, x={}, y={})
    table.on("A", "declare", "covering")
    table.initiative({"A": 1, "x": 1, "y": 9})  # 8, 6 and 14
    table.on("A", "change_initiative", initiative=5)
    table.tap("move_turn:1:0", 1)
    table.main()
    assert "shoot_from_cover:1:2" in table.actions()


def test_sleep_breaks_a_long_action(fight):
    table = fight(A={}, x={})
    table.on("A", "declare", "long_action", turns=1)
    table.initiative({"A": 1, "x": 9})
    rules = table.service.rules("adnd")
    [asleep] = [name for name, row in rules.attack_modifiers.items() if row.automatic]
    table.on("A", "toggle_condition", asleep)
    next_round(table)
    assert table["A"].plan.deed == "melee"


@pytest.mark.parametrize(
    ("deeds", "shots"),
    [
        (["missile"] * 4, [True, False, True, False]),
        (["move", "missile", "missile"], [False, True, False]),
        (["missile", "move", "missile", "missile"], [True, False, False, True]),
    ],
)
def test_a_heavy_crossbow_starts_loaded_and_takes_a_round_to_reload(fight, deeds, shots):
    table = fight(A={"weapons": [{"weapon": "heavy_crossbow"}]}, x={})
    made = []
    for deed in deeds:
        table.on("A", "declare", deed)
        table.initiative({"A": 1, "x": 10})
        made.append(table.prompt.main.id == "attack")
        table.roll(1) if made[-1] else table.main()
        next_round(table)
    assert made == shots


def test_a_heavy_crossbow_can_cover_a_spot_in_the_first_round(fight):
    table = fight(A={"weapons": [{"weapon": "heavy_crossbow"}]}, x={})
    table.on("A", "declare", "covering")
    table.initiative({"A": 1, "x": 10})
    table.main()
    table.tap("shoot_from_cover:1:2")
    table.roll(1)
    assert table["A"].condition.loading == 1
