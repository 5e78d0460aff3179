"""The sums of a melee attack, and how many there are."""

import pytest

from tests.device import RefusedError


def test_the_odds_show_before_the_roll(table):
    table.duel({"te": 55})
    table.initiative({"A": 9, "B": 1})
    assert "Hit on 46+" in table.text("prompt")
    assert "Overstrike on 95+" in table.text("prompt")


def test_a_total_equal_to_ve_misses_and_the_log_links_each_term(table):
    table.duel()
    table.initiative({"A": 9, "B": 1})
    table.roll(50)
    assert table.log[-1] == "A → B, 50: Miss"
    steps = [(step.value, step.rule) for each in table.last_report.sums[:2] for step in each.steps]
    assert steps == [(50, "magus.te"), (100, "magus.ve")]


def test_a_bad_roll_is_refused_at_its_box(table):
    table.duel()
    table.initiative({"A": 9, "B": 1})
    with pytest.raises(RefusedError) as refusal:
        table.roll(101)
    assert refusal.value.field == "roll"


def test_the_ramiera_and_the_spear_of_the_rule_text(table):
    table.duel({"size": 2}, {"size": 5})
    table.initiative({"A": 6, "B": 5})
    assert table.totals == (56, 100)
    table.roll(1)
    assert table.totals == (50, 106)
    table.next_round(A=1, B=5)
    assert table.log[-1] == "Initiative: B (25), A (24)"
    assert table.totals == (56, 100)
    table.next_round(A=9, B=1)
    assert table.log[-1] == "Initiative: A (29), B (24)"


def test_a_tie_gives_no_size_bonus(table):
    table.duel({"size": 2}, {"size": 5})
    table.initiative({"A": 5, "B": 5})
    assert table.totals == (50, 100)
    table.next_round(A=2, B=1)
    assert table.log[-1] == "Initiative: A (22), B (21)"


@pytest.mark.parametrize(
    ("sheet", "ve"),
    [
        ({}, 100 - 10),
        ({"battle_experience": 9}, 100 - 5),
        ({"battle_experience": 12}, 100),
        ({"shield_ve": 20}, 120 - 10),
        ({"shield_ve": 20, "shield_skill": True}, 120 - 5),
    ],
)
def test_three_on_one(table, sheet, ve):
    for name in "ACD":
        table.fighter(name)
    table.fighter("B", "foe", **sheet)
    table.main()
    for name in "ACD":
        table.aim(name, "B")
    table.initiative({"A": 9, "C": 8, "D": 7, "B": 1})
    assert table.totals == (50, ve)


def test_outnumbering_counts_only_those_now_attacking_in_melee(table):
    table.fighter("A")
    table.fighter("Archer", weapons=[{"preset": "short_bow"}])
    table.fighter("C")
    table.fighter("B", "foe")
    table.main()
    for name in ("A", "Archer", "C"):
        table.aim(name, "B")
    table.initiative({"A": 9, "Archer": 1, "C": 2, "B": 3})
    assert table.totals == (50, 95)
    assert table.badges("B") == ["Outnumbered (Túlerő): −5 VÉ"]
    table.on("C", "set_points", fp=0)
    assert table.totals == (50, 100)


def test_surprise_and_a_charge_last_a_round_and_high_ground_stays(table):
    table.fighter("A")
    table.fighter("B", "foe")
    for name in ("surprise", "charge", "higher"):
        table.on("A", "toggle_situation", name)
    table.main()
    table.initiative({"A": 1, "B": 9})
    assert table.totals == (50 + 30 + 20 + 5, 100)
    table.roll(1)
    assert table.totals == (50, 100 - 20 + 5)
    table.next_round(A=9, B=1)
    assert table.totals == (55, 100)


def test_a_charge_declared_between_rounds_is_for_the_next(table):
    table.duel()
    table.initiative({"A": 9, "B": 1})
    table.miss_until_round_ends()
    table.on("A", "toggle_situation", "charge")
    table.next_round(A=9, B=1)
    assert table.totals == (70, 100)


def test_dim_light_falls_on_everyone_in_one_tap(table):
    table.duel()
    table.tap("toggle_for_all:all:dim")
    table.initiative({"A": 9, "B": 1})
    assert table.totals == (35, 85)


@pytest.mark.parametrize(
    ("stance", "ve"), [("retreating", 140), ("cornered", 125), ("divided", 115)]
)
def test_defensive_fighting_gives_up_the_attacks(table, stance, ve):
    table.duel()
    table.on("B", "toggle_situation", "defensive")
    table.on("B", "take_stance", stance)
    table.initiative({"A": 1, "B": 9})
    assert table.order == ["A", "A"]
    assert table.totals == (50, ve)


@pytest.mark.parametrize(
    ("direction", "ve"), [("behind", 100), ("weapon_side", 110), ("shield_side", 120)]
)
def test_what_the_defender_cannot_bring_round_does_not_count(table, direction, ve):
    table.duel(b={"weapons": [table.weapon(ve=10)], "shield_ve": 20})
    table.initiative({"A": 9, "B": 1})
    assert table.totals == (50, 130)
    table.tap(f"come_from:{direction}")
    assert table.totals == (50, ve)


def test_two_weapons_strike_by_turns_and_both_defend(table):
    weapons = [table.weapon(value=10, ve=5), table.weapon(2, value=1, ve=3)]
    table.duel({"weapons": weapons, "two_weapon_skill": True, "skill_attacks": 4})
    table.on("A", "wield_second", 1)
    table.initiative({"A": 9, "B": 1})
    seen = []
    while table.fight.turns:
        seen.append(table.totals)
        table.roll(1)
    # 2 with the sword and 3 with the dagger; the skill's 4 are not added to them.
    assert seen == [(60, 100), (50, 108), (51, 100), (50, 108), (60, 100), (51, 100), (51, 100)]


def test_a_parrying_weapon_defends_but_gives_no_attack(table):
    table.duel(b={"weapons": [table.weapon(), table.weapon(ve=20)], "shield_skill": True})
    table.on("B", "wield_second", 1)
    table.initiative({"A": 9, "B": 1})
    assert table.order == ["A", "B", "A", "B"]
    assert table.totals == (50, 120)


@pytest.mark.parametrize(("skill", "attacks"), [(19, 4), (4, 2)])
def test_the_helpless_take_a_quarter_of_the_skill_in_attacks(table, skill, attacks):
    table.duel({"weapon_skill": skill})
    table.on("B", "mark_helpless")
    table.initiative({"A": 5})
    table.tap("aim_at:1:2")
    assert table.order == ["A"] * attacks
    assert table.totals == (50, 0)


@pytest.mark.parametrize(("metres", "attacks"), [(6, 3), (24, 2), (54, 1)])
def test_the_charged_have_the_rest_of_the_round_but_at_least_one_attack(table, metres, attacks):
    table.duel({"speed": 12, "size": 4}, {"size": 2})  # 6 m a segment
    table.on("A", "toggle_situation", "charge")
    table.aim("A", "B")
    table.on("A", "set_gap", gap=metres)
    table.initiative({"A": 9, "B": 1})
    assert table.order == ["A", *["B"] * attacks]


def test_a_charge_from_afar_arrives_in_the_next_round(table):
    table.duel({"speed": 12})
    table.on("A", "toggle_situation", "charge")
    table.on("A", "set_gap", gap=72)
    table.initiative({"A": 9, "B": 1})
    assert "A" not in table.order
    table.next_round(A=9, B=1)
    assert table.totals == (70, 100)


def test_standing_up_in_melee_takes_as_long_as_the_foes_attack(table):
    table.duel({"size": 2})
    table.on("A", "toggle_situation", "prone")
    table.initiative({"A": 9, "B": 1})
    table.roll(1)
    assert table.totals == (30, 102)
    table.tap("stand_up")
    assert table.order == ["B", "A"]  # 5 segments are left, for one attack of 3.
    table.roll(1)
    assert table.totals == (50, 102)
