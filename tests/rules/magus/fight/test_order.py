"""The initiative, and the waves of attacks."""

import pytest


def test_all_first_attacks_come_before_all_second_ones(table):
    table.fighter("Dagger", size=2)  # 10 ÷ 3 = 3 attacks
    table.fighter("Sword")  # 2
    table.fighter("Axe", "foe", size=4)  # 1
    table.main()
    table.initiative({"Dagger": 2, "Sword": 5, "Axe": 8})
    assert table.order == ["Axe", "Sword", "Dagger", "Sword", "Dagger", "Dagger"]


def test_a_weapon_adds_its_ke_and_another_action_adds_ten_instead(table):
    table.duel({"weapons": [table.weapon(ke=6)]}, {"weapons": [table.weapon(ke=6)]})
    table.on("B", "do_other")
    table.initiative({"A": 5, "B": 2})
    assert table.log[-1] == "Initiative: B (32), A (31)"
    assert table.order == ["B", "A", "A"]


@pytest.mark.parametrize("typed", ["10+4", "0+4"])
def test_one_tap_rolls_for_all_whose_box_is_empty(table, typed):
    table.tap("add_samples")
    table.main()
    table.initiative({"Knight": typed})
    assert table["Knight"].round.roll == 14
    assert all(each.round.roll for each in table.fight.fighters)


@pytest.mark.parametrize(("reroll", "highest"), [("never", {10}), ("once", range(11, 21))])
def test_the_phone_obeys_the_reroll_switch(table, reroll, highest):
    table.rulings = {"magus.reroll": reroll}
    table.tap("add_samples")
    table.main()
    rolls = []
    for _ in range(10):
        table.main()
        rolls += [each.round.roll for each in table.fight.fighters]
        table.undo()
    assert max(rolls) in highest


def test_one_who_lost_ep_goes_last_in_the_next_round_only(table):
    table.duel({"te": 100})
    table.initiative({"A": 9, "B": 1})
    table.hit(50, 1)
    assert table.badges("B") == ["Last next round"]
    table.next_round(A=1, B=9)
    assert table.order[0] == "A"
    table.next_round(A=1, B=9)
    assert table.order[0] == "B"


def test_losing_only_fp_costs_no_initiative(table):
    table.duel()
    table.initiative({"A": 9, "B": 1})
    table.hit(60, 6)
    table.next_round(A=1, B=9)
    assert table.order[0] == "B"


def test_surprise_then_the_rest_then_forfeits_then_the_wounded(table):
    for name in ("Wounded", "Afraid", "Plain", "Ambusher"):
        table.fighter(name, "foe" if name == "Plain" else "party", size=4)
    table.main()
    table.on("Wounded", "set_points", wounded=True)
    table.on("Afraid", "toggle_situation", "fear")
    table.on("Ambusher", "toggle_situation", "surprise")
    table.initiative({"Wounded": 9, "Afraid": 7, "Plain": 5, "Ambusher": 1})
    assert table.order == ["Ambusher", "Plain", "Afraid", "Wounded"]


@pytest.mark.parametrize("how", ["gives_way", "free_action"])
@pytest.mark.parametrize("when", ["declared", "on the turn"])
def test_the_initiative_is_lost_for_the_whole_round_and_no_longer(table, how, when):
    table.duel({"size": 2})
    if when == "declared":
        table.on("A", "give_way", how)
    table.initiative({"A": 9, "B": 1})
    if when == "on the turn":
        table.tap(f"give_way:1:{how}")
    assert table.order == ["B", "A", "B", "A", "A"]
    assert table.totals == (52, 100)  # The size bonus has passed to B.
    table.next_round(A=9, B=1)
    assert table.order[0] == "A"


def test_a_free_action_after_the_attack_is_not_offered_as_it_costs_nothing(table):
    table.duel()
    table.initiative({"A": 9, "B": 1})
    assert "give_way:1:free_action" in table.actions(1)
    table.roll(1)
    assert "give_way:1:free_action" not in table.actions(1)


def test_three_who_tie_all_act_and_one_killed_in_that_moment_strikes_once(table):
    table.fighter("A", te=100)
    table.fighter("C")
    table.fighter("B", "foe")
    table.fighter("D", "foe", size=4)
    table.main()
    table.aim("A", "B")
    table.aim("B", "A")
    table.initiative({"A": 5, "B": 5, "C": 5, "D": 1})
    table.hit(50, 11)
    assert table["B"].condition.dead
    assert table.order == ["C", "B", "D", "A", "C"]
    table.roll(1)
    table.hit(60, 4)
    assert table.points("A") == (26, 10)


def test_an_arm_lost_in_the_same_moment_still_strikes(table):
    table.duel({"te": 100})
    table.initiative({"A": 5, "B": 5})
    table.hit(50, 6)
    table.tap("maim:weapon_arm")
    assert table.totals == (50, 100)
    table.roll(1)
    assert table.order == ["A"]


def test_an_arm_lost_in_the_same_moment_stays_lost_when_the_prompt_takes_a_choice(table):
    table.duel({"te": 100})
    table.initiative({"A": 5, "B": 5})
    table.hit(50, 6)
    table.tap("maim:weapon_arm")
    table.tap("aim_at:2:1")
    assert table["B"].has_lost("weapon_arm")


def test_one_felled_by_a_quicker_blow_does_not_strike(table):
    table.duel({"te": 100})
    table.initiative({"A": 6, "B": 5})
    table.hit(50, 11)
    assert table.order == ["A"]


def test_a_newcomer_takes_a_place_in_each_wave(table):
    table.duel({"ke": 400}, {"ke": 0})
    table.initiative({"A": 5, "B": 1})
    table.fighter("C", "foe", ke=100)
    assert table.order == ["A", "C", "B", "A", "C", "B"]


def test_a_mistyped_roll_can_be_changed_mid_round(table):
    table.duel()
    table.initiative({"A": 6, "B": 5})
    table.on("B", "change_roll", initiative_roll=7)
    assert table.order == ["A", "B", "B", "A"], "A has the turn, and keeps it"
    table.on("A", "change_roll", initiative_roll=5)
    assert table.order == ["B", "A", "B", "A"]


def test_a_turn_that_the_gm_moves_or_skips_stays_so(table):
    table.duel()
    table.initiative({"A": 6, "B": 5})
    table.tap("move_turn:1:0", 2)
    table.tap("skip:1", 1)
    table.roll(1)
    assert table.order == ["A", "B"]


@pytest.mark.parametrize(("attacks_first", "order"), [(False, "BABA"), (True, "BAB")])
def test_drawing_a_weapon_costs_the_initiative_only_before_the_attack(table, attacks_first, order):
    table.duel({"weapons": [table.weapon(), table.weapon()]})
    table.initiative({"A": 9, "B": 1})
    if attacks_first:
        table.roll(1)
    table.on("A", "wield", 1)
    assert table.order == list(order)


def test_one_who_attacks_after_all_loses_the_bonus_for_another_action(table):
    table.duel()
    table.on("A", "do_other")
    table.initiative({"A": 1, "B": 9})
    assert table.order == ["A", "B", "B"]
    table.tap("wield:1:0")
    assert table.order == ["B", "A", "B", "A"]


@pytest.mark.parametrize(
    ("first", "then", "left"),
    [(4, 2, 0), (3, 2, 1), (2, 3, 1), (2, 2, 2), (3, 4, 0)],
)
@pytest.mark.parametrize("roll", [1, 60], ids=["after a miss", "before the damage"])
def test_another_weapon_has_only_what_is_left_of_the_round(table, first, then, left, roll):
    """Sizes 2, 3 and 4 take 3, 5 and 10 segments."""
    table.duel({"weapons": [table.weapon(first), table.weapon(then)]})
    table.initiative({"A": 9, "B": 1})
    table.roll(roll)
    table.on("A", "wield", 1)
    if table.fight.turn.hit:
        table.roll(1)
    assert table.order.count("A") == left
    assert table["A"].round.yielding == "no"


def test_a_second_weapon_drawn_late_has_only_what_is_left_of_the_round(table):
    table.duel({"weapons": [table.weapon(), table.weapon(2)], "two_weapon_skill": True})
    table.initiative({"A": 9, "B": 1})
    table.roll(1)
    table.on("A", "wield_second", 1)
    assert table.order.count("A") == 2  # One with each, in five segments.


@pytest.mark.parametrize(
    ("name", "event", "arguments", "inputs"),
    [
        ("B", "toggle_situation", ["surprise"], {}),
        ("B", "toggle_situation", ["higher"], {}),
        ("A", "toggle_situation", ["fear"], {}),
        ("A", "set_points", [], {"wounded": True}),
        ("A", "set_points", [], {"ke_modifier": -2}),
        ("B", "edit", [], {"ke": 22}),
    ],
)
@pytest.mark.parametrize("has_begun", [False, True])
def test_the_order_follows_a_correction_until_someone_acts(
    table, name, event, arguments, inputs, has_begun
):
    table.duel()
    table.initiative({"A": 6, "B": 5})
    if has_begun:
        table.roll(1)
    table.on(name, event, *arguments, **inputs)
    assert "".join(table.order) == ("BAB" if has_begun else {"A": "BABA", "B": "ABBA"}[name])


def test_one_felled_in_a_moment_outnumbers_to_its_end(table):
    table.fighter("B", "foe")
    table.fighter("A", te=100)
    table.fighter("C", "foe")
    table.main()
    for name, target in ("AB", "BA", "CA"):
        table.aim(name, target)
    table.initiative({"A": 5, "B": 5, "C": 5})
    table.roll(1)
    table.hit(50, 11)
    assert (table.order[0], table.totals) == ("C", (50, 95))
    table.roll(1)
    table.roll(1)
    assert (table.order[0], table.totals) == ("C", (50, 100))


def test_the_screen_says_why_the_fallen_still_strike(table):
    table.duel({"te": 100})
    table.initiative({"A": 5, "B": 5})
    assert "Hurt in" not in table.text("prompt")
    table.hit(50, 11)
    assert "Hurt in the same moment" in table.text("prompt")
