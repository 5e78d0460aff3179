"""Fp, Ép, maiming, fainting and death."""

import pytest

from tests.device import RefusedError


def a_strikes(table, a=None, b=None):
    """TÉ 100 against VÉ 100: the roll is the margin."""
    table.duel({"te": 100} | (a or {}), b)
    table.initiative({"A": 9, "B": 1})


def a_is_struck(table, **sheet):
    table.duel(sheet, {"te": 100})
    table.initiative({"A": 1, "B": 9})


@pytest.mark.parametrize(
    ("roll", "damage", "left"),
    [(49, 7, (25, 10)), (49, 2, (30, 10)), (50, 4, (26, 8)), ("00", 1, (22, 6))],
)
def test_armour_overstrike_and_00(table, roll, damage, left):
    a_strikes(table, b={"sfe": 2})
    table.hit(roll, damage)
    assert table.points("B") == left


@pytest.mark.parametrize(("ruling", "ep"), [("lost", 10), ("spills", 6)])
def test_fainting(table, ruling, ep):
    table.rulings = {"magus.fp_runs_out": ruling}
    a_strikes(table)
    table.hit(20, 34)
    assert table.points("B") == (0, ep)
    assert table.badges("B") == ["Fainted"]
    assert table.order == ["A"]
    assert "No enemy is standing" in table.text("prompt")


@pytest.mark.parametrize(("ruling", "fp"), [("single", 25), ("double", 20)])
def test_a_charge_doubles_damage_both_ways_only_if_switched(table, ruling, fp):
    table.rulings = {"magus.charge_damage": ruling}
    a_strikes(table, {"te": 50})
    table.on("A", "toggle_situation", "charge")
    table.hit(60, 5)
    table.hit(60, 5)
    assert table.points("A") == table.points("B") == (fp, 10)


@pytest.mark.parametrize(
    ("cutting", "arm"), [(True, "Weapon arm severed"), (False, "Weapon arm paralysed")]
)
def test_the_gm_picks_among_the_parts_that_the_blow_can_maim(table, cutting, arm):
    a_strikes(
        table, {"weapons": [table.weapon(cutting=cutting)]}, {"weapons": [table.weapon(ve=9)]}
    )
    table.hit(59, 6)
    offered = [each for each in table.actions() if each.startswith("maim")]
    assert offered == ["maim:leg", "maim:weapon_arm", "maim:shield_arm"]
    table.tap("maim:weapon_arm")
    assert table.badges("B")[0] == arm
    assert "Cannot attack" in table.text("prompt")
    table.main()
    assert table.totals == (100, 100)


def test_the_other_hand_takes_over_from_a_maimed_one(table):
    a_is_struck(table)
    table.hit(50, 3)
    table.tap("maim:weapon_arm")
    table.on("A", "wield_second", 0)
    assert table.order == ["A", "B", "A"]
    assert table.totals == (50, 100)


def test_a_paralysed_leg_pins(table):
    a_strikes(table)
    table.hit(50, 4)
    table.tap("maim:leg")
    assert table.totals == (35, 100)
    table.roll(1)
    assert table.totals == (100, 95)


def test_a_called_shot_severs_a_foes_head(table):
    a_strikes(table, b={"max_ep": 20})
    table.tap("call_shot:head")
    assert table.totals == (100, 120)
    table.hit(95, 10)
    assert table["B"].condition.dead


def test_a_player_characters_head_is_only_paralysed(table):
    a_is_struck(table, max_ep=20)
    table.tap("call_shot:head")
    table.hit(95, 10)
    assert table.badges("A")[0] == "Head paralysed"
    assert not table["A"].condition.dead


def test_a_torso_chosen_by_the_gm_leaves_the_victim_helpless(table):
    a_strikes(table, {"te": 150}, {"max_ep": 20})
    table.hit(50, 8)
    table.tap("maim:torso")
    assert table.badges("B") == ["Helpless", "Torso paralysed"]


def test_the_moral_rule_does_not_cover_an_allied_npc(table):
    a_is_struck(table, npc=True)
    table.hit(50, 11)
    assert table["A"].condition.dead


@pytest.fixture
def dying(table):
    a_is_struck(table)
    table.hit(50, 25)
    table.tap("spare")
    return table


def test_a_player_character_stops_at_0_ep_and_lives_ten_more_rounds(dying):
    assert dying.points("A") == (10, 0)
    assert dying.badges("A") == ["Dying: 10 more rounds"]
    for _ in range(10):
        dying.next_round(B=5)
    assert dying.badges("A") == ["Dying: last round"]
    dying.next_round()
    assert dying.log[-1] == "A dies"
    dying.undo()
    assert dying.badges("A") == ["Dying: last round"]


def test_help_stops_the_count(dying):
    dying.on("A", "mark_helped")
    for _ in range(12):
        dying.next_round(B=5)
    assert dying.badges("A") == ["Unconscious, helped"]


def test_any_attack_kills_the_dying_but_only_if_the_gm_picks_them(dying):
    assert dying.prompt.main.id == "end_round"
    dying.tap("aim_at:2:1")
    assert dying.prompt.entry is None
    dying.main()
    assert dying["A"].condition.dead


def test_healing_ends_the_dying(dying):
    dying.on("A", "set_points", ep=1)
    assert dying["A"].condition.rounds_to_live is None
    assert "A" in dying.order


def test_a_new_fight_keeps_the_count_of_the_dying(dying):
    dying.next_round(B=5)
    dying.tap("new_fight")
    assert dying.badges("A") == ["Dying: 9 more rounds"]


@pytest.mark.parametrize(
    ("flags", "left"),
    [({}, (25, 10)), ({"past_armour": True}, (23, 10)), ({"to_ep": True}, (20, 5))],
)
def test_damage_with_no_attack(table, flags, left):
    a_strikes(table, b={"sfe": 2})
    table.on("B", "suffer", harm="7", **flags)
    assert table.points("B") == left
    assert "Overstrike" not in str(table.last_report)


def test_points_above_the_maximum_are_refused(table):
    table.duel()
    with pytest.raises(RefusedError, match="30 at most"):
        table.on("A", "set_points", fp=31)


def test_the_victim_may_leave_before_the_damage(table):
    a_strikes(table)
    table.roll(20)
    table.on("B", "remove")
    assert table.order == ["A"]


def test_one_whose_foe_falls_may_spend_the_rest_of_the_round_helping(table):
    table.fighter("Friend")
    table.on("Friend", "set_points", ep=0)
    a_strikes(table)
    table.hit(50, 11)
    table.tap("do_other:2")
    table.tap("mark_helped:1")
    table.main()
    assert table["Friend"].condition.helped
    assert table.order == []


def test_a_part_maimed_twice_is_shown_once(table):
    table.duel({"te": 100})
    table.initiative({"A": 9, "B": 1})
    table.tap("skip:1", 2)
    for _ in range(2):
        table.hit(50, 4)
        table.tap("maim:leg")
    assert table.badges("B").count("Leg paralysed") == 1


@pytest.mark.parametrize(("damage", "is_asked"), [(9, True), (11, False)])
def test_the_log_offers_a_choice_of_maimings_only_for_the_living(table, damage, is_asked):
    table.duel({"te": 100})
    table.initiative({"A": 9, "B": 1})
    table.hit(50, damage)
    assert any(note.rule == "magus.maiming" for note in table.last_report.notes) == is_asked


@pytest.mark.parametrize(("roll", "is_cited"), [(2, False), (50, True), (51, False)])
def test_the_log_cites_the_edge_of_an_overstrike_only_on_it(table, roll, is_cited):
    table.duel({"te": 100})
    table.initiative({"A": 9, "B": 1})
    table.roll(roll)
    assert ("magus.overstrike_margin" in table.last_report.rulings) == is_cited


def test_a_second_tap_mends_a_paralysed_limb_and_no_other(table):
    table.duel()
    for part in ("leg", "shield_arm", "leg"):
        table.on("A", "mark_paralysed", part)
    assert [each.part for each in table["A"].condition.maimings] == ["shield_arm"]


def test_a_wound_from_before_the_fight_does_not_cost_the_first_initiative(table):
    table.fighter("A")
    table.fighter("B", "foe")
    table.on("A", "suffer", harm="1", to_ep=True)
    table.main()
    table.initiative({"A": 9, "B": 1})
    assert (table["A"].ep, table.order[0]) == (9, "A")
