"""What spells, healing, effects and the GM's gifts do to the figures."""

import pytest

from tests.device import RefusedError


def terms(added):
    return [(step.label, step.value) for step in added.steps]


@pytest.fixture
def casting(table):
    """A casts a quick spell after the foes X and Y have missed their first blows at F."""
    table.fighter("A", ke=0)
    table.fighter("F", ke=0, max_fp=40)
    table.fighter("X", "foe", ke=90, sfe=2)
    table.fighter("Y", "foe", ke=80)
    table.main()
    table.on("A", "do_magic")
    table.aim("X", "F")
    table.aim("Y", "F")
    table.initiative({"A": 5, "F": 1, "X": 1, "Y": 1})
    table.roll(1)
    table.roll(1)
    return table


def pick(table, *names):
    for name in names:
        table.tap(f"pick_for_spell:{table[name].id}")


def test_a_spell_harms_each_of_its_targets_through_their_own_armour(casting):
    pick(casting, "X", "F", "Y", "F")
    casting.tap("cast_harm", harm="7")
    assert [casting[name].fp for name in "XYF"] == [30 - 5, 30 - 7, 40]
    assert casting.fight.actor.name == "F"


def test_a_spell_heals_allies_and_its_caster_up_to_their_maximum(casting):
    casting.on("F", "set_points", fp=10, ep=4)
    casting.on("A", "set_points", fp=28)
    pick(casting, "F", "A")
    casting.tap("cast_healing", healed_fp="5", healed_ep="2")
    assert (casting.points("F"), casting.points("A")) == ((15, 6), (30, 10))


def test_a_spell_leaves_an_effect_and_the_next_spell_starts_with_no_picks(casting):
    pick(casting, "X", "Y")
    casting.tap("cast_effect", effect="slowed", rounds=2)
    assert [len(casting[name].condition.effects) for name in "XYF"] == [1, 1, 0]
    while casting.fight.actor.name != "A":
        casting.roll(1)
    assert "cast_harm" not in casting.actions()


def test_the_usual_spells_dice_are_rolled_once_and_take_what_the_dice_show(casting):
    casting.on("A", "set_spell_dice", spell_dice="2k6+1")
    pick(casting, "X", "Y")
    with pytest.raises(RefusedError):
        casting.roll(13)
    casting.roll(8)
    assert [casting[name].fp for name in "XY"] == [30 - 7, 30 - 9]


def test_the_big_button_never_turns_the_usual_spell_on_friends_alone(casting):
    casting.on("A", "set_spell_dice", spell_dice="2k6")
    assert casting.prompt.main.id == "cast_dice"
    pick(casting, "F")
    casting.main()
    assert [casting[name].fp for name in "XYF"] == [30, 30, 40]


def test_picks_outlast_the_contests_that_they_call_for(table):
    table.fighter("Y", "foe", weapon_skill=0)
    table.duel({"magic_skill": 40, "ke": 90}, {"weapon_skill": 0})
    table.on("A", "do_magic")
    table.initiative({"A": 5, "B": 5, "Y": 4})
    pick(table, "B", "Y")
    table.main()
    table.main()
    table.tap("cast_harm", harm="3")
    assert [table[name].fp for name in "BY"] == [27, 27]


def test_one_who_is_healed_from_dying_acts_in_that_round(table):
    table.duel()
    table.on("A", "set_points", fp=0, ep=0)
    table.initiative({"B": 5})
    table.on("A", "mend", healed_ep="3")
    assert (table.badges("A"), "A" in table.order) == (["Fainted"], False)
    table.on("A", "mend", healed_fp="99")
    assert (table.points("A"), "A" in table.order) == ((30, 3), True)
    with pytest.raises(RefusedError, match="Enter a number"):
        table.on("A", "mend")


def test_effects_stand_by_name_in_the_sums_that_they_change(table):
    table.duel()
    table.on("A", "add_effect", effect="blessed", modifies="attack", modifier=10)
    table.on("A", "add_effect", effect="blessed", modifies="damage", modifier=2)
    table.on("A", "add_effect", effect="hasted", modifies="ke", modifier=7)
    table.on("B", "add_effect", effect="poisoned", modifies="ve", modifier=-15, rounds=1)
    table.initiative({"A": 1, "B": 5})  # 28 against 25
    assert ("hasted", 7) in terms(table.last_report.sums[0])
    te, ve = table.prompt.result.sums
    assert table.totals == (60, 85)
    assert (terms(te)[-1], terms(ve)[-1]) == (("blessed", 10), ("poisoned", -15))
    table.roll(26)
    table.roll(4)
    assert table["B"].fp == 30 - 6
    assert ("blessed", 2) in terms(table.last_report.sums[0])
    table.next_round(A=1, B=5)
    assert table.totals == (60, 100)


@pytest.mark.parametrize("kind", ["melee", "bow"])
def test_an_extra_attack_comes_at_once_and_costs_nothing(table, kind):
    table.duel({"weapons": [table.weapon(kind=kind)]})
    table.initiative({"A": 1, "B": 9})
    order = table.order
    table.type(roll=42)
    table.on("A", "extra_attack")
    assert (table.order, table.in_boxes) == (["A", *order], {})
    table.hit(90, 5)
    assert (table.order, table.in_boxes, table["B"].fp) == (order, {"roll": "42"}, 25)


def test_to_forgo_an_extra_attack_costs_none_of_ones_own(table):
    table.duel()
    table.initiative({"A": 1, "B": 9})
    table.on("A", "extra_attack")
    assert "finish_round" not in table.actions()
    table.tap("skip:0")
    assert table.order == ["B", "A", "B", "A"]


def test_an_extra_attack_is_lost_by_one_who_falls_before_it(table):
    table.duel()
    table.initiative({"A": 1, "B": 9})
    table.on("A", "extra_attack")
    table.on("A", "set_points", fp=0)
    assert "A" not in table.order


def test_playing_the_foes_leaves_maiming_and_killing_to_the_gm(table):
    table.duel(b={"te": 200, "weapons": [table.weapon(dice="9")]})
    table.initiative({"A": 1, "B": 9})
    table.tap("play_foes", roll=50)
    assert (table.prompt.main.id, table.prompt.second) == ("spare", None)
    table.main()
    table.on("A", "set_points", fp=0, ep=0)
    table.tap("aim_at:2:1")
    assert (table.prompt.main.id, table.prompt.second) == ("finish_off:1", None)
