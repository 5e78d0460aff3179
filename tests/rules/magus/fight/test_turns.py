"""The turn belongs to whoever has it."""

import pytest

SAMPLE_ROLLS = {"Knight": 5, "Thief": 4, "Archer": 6, "Wizard": 1}
SAMPLE_ROLLS |= {"Orc chief": 4, "Orc": 3, "Orc 2": 2, "Goblin": 5}


def test_a_foe_added_during_the_archers_second_shot_waits(table):
    table.tap("add_samples")
    table.main()
    table.initiative(SAMPLE_ROLLS)
    while (table.order[0], table.fight.turn.wave) != ("Archer", 1):
        table.roll(1) if table.prompt.entry else table.main()
    table.type(roll=64)
    table.tap("add")
    assert table.order[:2] == ["Archer", "Foe"]
    assert table.in_boxes == {"roll": "64"}


def test_a_newcomer_does_not_draw_the_roll_that_is_being_typed(table):
    table.fighter("C")
    table.duel()
    table.aim("C", "B")
    table.initiative({"A": 9, "B": 5, "C": 1})
    table.tap("add")
    assert table.prompt.main.id == f"attack:{table['B'].id}"


def test_anothers_better_initiative_puts_them_next(table):
    table.fighter("C")
    table.duel()
    table.initiative({"A": 6, "C": 5, "B": 4})
    table.tap("call_shot:head")
    table.on("B", "change_roll", initiative_roll=9)
    assert table.order == ["A", "B", "C", "B", "A", "C"]
    assert table.fight.turn.called_shot == "head"


def test_ones_own_correction_keeps_the_called_shot(table):
    table.duel()
    table.initiative({"A": 6, "B": 4})
    table.tap("call_shot:head")
    table.on("A", "toggle_situation", "higher")
    assert (table.order[0], table.fight.turn.called_shot) == ("A", "head")


def test_a_contest_that_anothers_new_roll_wins_leaves_the_caster_the_turn(table):
    table.duel({"magic_skill": 10})
    table.on("A", "do_magic")
    table.aim("B", "A")
    table.initiative({"A": 1, "B": 1})  # 10 + 4 + 1 against 10 + 1
    table.on("B", "change_roll", initiative_roll=9)
    assert table.order[:3] == ["A", "B", "B"]


@pytest.mark.parametrize("is_down_at_the_roll", [True, False])
def test_one_who_comes_round_mid_round_has_their_attacks(table, is_down_at_the_roll):
    table.duel()
    if is_down_at_the_roll:
        table.on("B", "set_points", fp=0)
        table.initiative({"A": 9})
    else:
        table.initiative({"A": 9, "B": 1})
        table.on("B", "set_points", fp=0)
    assert table.order == ["A", "A"]
    table.on("B", "set_points", fp=5)
    assert (table.order[0], table.order.count("B")) == ("A", 2)


def test_an_active_caster_who_is_felled_casts_nothing(table):
    table.duel()
    table.on("A", "do_magic")
    table.initiative({"A": 9, "B": 1})
    table.on("A", "suffer", harm="30")
    assert table.order == ["B", "B"]


@pytest.mark.parametrize("event", ["remove", "leave", "skip"])
def test_a_hit_that_is_never_dealt_costs_only_that_shot(table, event):
    table.fighter("C", "foe", size=4)
    table.duel({"weapons": [{"preset": "long_bow"}]}, {"size": 4})
    table.aim("A", "B")
    table.initiative({"A": 9, "B": 1, "C": 2})
    table.roll(90)
    table.tap("skip:0", table["A"].id) if event == "skip" else table.on("B", event)
    assert (table.order.count("A"), table.order[0]) == (1, "C")


@pytest.mark.parametrize("idler", ["reloading", "far away"])
def test_one_who_has_no_turn_holds_no_contest(table, idler):
    weapons = [table.weapon(kind="heavy_crossbow")]
    table.fighter("C", ke=23, size=4)
    table.fighter("D", ke=21, size=4)
    table.duel({"ke": 8, "magic_skill": 20}, {"weapons": weapons} if idler == "reloading" else {})
    table.on("A", "do_magic")
    table.aim("B", "A")
    if idler == "far away":
        table.on("B", "set_gap", gap=100)
    else:
        table.on("B", "set_points", loaded_at=12)
    assert "Contest" not in table.text("prompt")
    table.initiative({"A": 5, "B": 9, "C": 5, "D": 5})  # 23, 29, 28 and 26
    assert table.order[:3] == ["C", "D", "A"]


@pytest.mark.parametrize(("skill", "first"), [(0, "A"), (20, "B")])
def test_a_victim_picked_at_casting_time_has_the_contest_first(table, skill, first):
    table.duel({"magic_skill": 10}, {"weapon_skill": skill})
    table.on("A", "do_magic")
    table.initiative({"A": 5, "B": 5})
    table.tap("pick_for_spell:2")
    assert "cast_harm" not in table.actions()
    table.tap("hold_contest:2")
    assert table.log[-1].endswith(f": A (19), B ({skill + 5})")
    assert table.order[0] == first
    assert ("cast_harm" in table.actions()) == (first == "A")


def test_a_target_named_in_the_casters_panel_has_the_contest_too(table):
    table.duel({"magic_skill": 10})
    table.on("A", "do_magic")
    table.initiative({"A": 5, "B": 5})
    table.aim("A", "B")
    assert table.prompt.main.id == "hold_contest:2"


def test_a_victim_who_has_acted_needs_no_contest(table):
    table.fighter("C")
    table.duel(b={"ke": 90})
    table.on("A", "do_magic")
    table.aim("B", "C")
    table.initiative({"A": 5, "B": 5, "C": 1})
    table.roll(1)
    table.tap(f"pick_for_spell:{table['B'].id}")
    assert "cast_harm" in table.actions()
