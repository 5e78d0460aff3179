"""A is the caster, with Mágiahasználat 10 against B's Fegyverhasználat 10."""

import pytest


def a_casts(table, segments, b=None, **sheet):
    table.duel({"magic_skill": 10} | sheet, b)
    table.on("A", "do_magic")
    table.on("A", "type_spell_time", casting_segments=segments)


def test_the_bard_and_the_crossbow_of_the_rule_text(table):
    a_casts(table, 1, {"ke": 90, "weapons": [{"preset": "light_crossbow"}]})
    table.aim("B", "A")
    table.initiative({"A": 5, "B": 5})
    assert table.log[-2].endswith(": A (16), B (15)")
    assert table.order[:2] == ["A", "B"]


@pytest.mark.parametrize(("roll", "first", "moments"), [(6, "A", 2), (5, "A", 1), (4, "B", 2)])
def test_the_warlock_and_the_ramiera_of_the_rule_text(table, roll, first, moments):
    a_casts(table, 5, {"size": 2, "speed": 14})
    table.aim("B", "A")
    table.on("B", "set_gap", gap=12)
    table.initiative({"A": roll, "B": 5})
    assert table.log[-2].endswith(f": A ({10 + roll}), B (15)")
    assert table.order[0] == first
    assert len({turn.moment for turn in table.fight.turns[:2]}) == moments
    if first == "B":
        table.roll(1)
    assert table.prompt.main.id == ("cast" if first == "A" else "break_off")


def test_each_rival_has_a_contest_of_their_own(table):
    a_casts(table, 1, {"ke": 50, "weapon_skill": 0})
    table.fighter("C", "foe", ke=0, weapon_skill=30)
    table.aim("B", "A")
    table.aim("C", "A")
    table.initiative({"A": 5, "B": 5, "C": 5})
    assert table.order[:3] == ["C", "A", "B"]  # 35, then 10 + 4 + 5, then 5


def test_an_attacker_who_turns_on_the_caster_later_has_the_contest_then(table):
    a_casts(table, 1, {"ke": 50})
    table.initiative({"A": 5, "B": 5})
    assert table.order[0] == "B"
    table.main()
    assert table.log[-1].endswith(": A (19), B (15)")
    assert table.order[0] == "A"
    table.main()
    assert table.prompt.main.id == "attack:1"


def test_a_caster_who_lost_ep_goes_last_with_no_contest(table):
    a_casts(table, 1, magic_skill=50)
    table.aim("B", "A")
    table.on("A", "set_points", wounded=True)
    table.initiative({"A": 9, "B": 1})
    assert table.order[0] == "B"


@pytest.mark.parametrize(("segments", "spells"), [(1, 4), (2, 3), (3, 2), (5, 1)])
def test_spells_in_a_round_with_two_segments_of_rest(table, segments, spells):
    a_casts(table, segments)
    table.initiative({"A": 9, "B": 1})
    assert table.order.count("A") == spells


def test_the_rest_runs_into_the_next_round(table):
    a_casts(table, 1)
    table.initiative({"A": 9, "B": 1})
    table.next_round()  # Spells end at 1, 4, 7 and 10.
    assert table.badges("A") == ["Resting: 2 segments"]
    table.initiative({"A": 9, "B": 1})
    assert table.order.count("A") == 3  # From 2, 5 and 8.


def test_a_caster_may_change_spell_or_stop(table):
    a_casts(table, 1)
    table.on("B", "do_other")
    table.initiative({"A": 9, "B": 1})
    table.main()
    table.main()
    table.tap("time_spell:1:5")
    assert "Segments 4–8" in table.text("prompt")
    table.tap("finish_round")
    assert table.order == []


@pytest.mark.parametrize(
    ("segments", "defensive", "main"),
    [(1, False, "cast"), (2, False, "break_off"), (2, True, "cast")],
)
def test_a_long_spell_in_melee_needs_defensive_fighting(table, segments, defensive, main):
    a_casts(table, segments)
    table.aim("B", "A")
    if defensive:
        table.tap("toggle_situation:1:defensive")
    assert ("needs defensive fighting" in table.text("prompt")) == (main == "break_off")
    table.initiative({"A": 9, "B": 1})
    assert table.prompt.main.id == main


def test_a_broken_spell_takes_its_rest_too(table):
    a_casts(table, 3)
    table.aim("B", "A")
    table.initiative({"A": 9, "B": 1})
    table.main()
    assert table.log[-1] == "A’s spell breaks off"
    assert table.badges("A") == ["Resting: 2 segments"]


def test_a_spell_of_several_rounds(table):
    a_casts(table, 25)
    table.on("B", "do_other")
    table.initiative({"A": 9, "B": 1})
    table.next_round(A=9, B=1)
    assert table.badges("A") == ["Casting: 15 segments left"]
    table.next_round(A=9, B=1)
    table.main()
    assert table.log[-1] == "A casts a spell of 25 segments"
    assert table.order == ["B"]


def test_a_rival_killed_by_a_spell_that_ties_still_strikes(table):
    a_casts(table, 1)
    table.aim("B", "A")
    table.initiative({"A": 1, "B": 5})  # 10 + 4 + 1 against 10 + 5
    table.tap("pick_for_spell:2")
    table.tap("cast_harm", harm="11", to_ep=True)
    assert table["B"].condition.dead
    assert table.prompt.main.id == "attack:1"


def test_only_spells_that_still_fit_in_the_round_are_offered(table):
    a_casts(table, 2)
    table.on("B", "toggle_situation", "defensive")
    table.initiative({"A": 9, "B": 1})
    table.main()
    table.main()  # Rested at 8.
    assert [each for each in table.actions() if each.startswith("time_spell")] == [
        "time_spell:1:1",
        "time_spell:1:2",
    ]


def test_a_slower_spell_chosen_after_the_contest_can_lose_it(table):
    a_casts(table, 1)
    table.aim("B", "A")
    table.initiative({"A": 3, "B": 5})  # 10 + 4 + 3 against 10 + 5
    assert table.order[0] == "A"
    table.tap("time_spell:1:5")
    assert table.log[-1].endswith(": A (13), B (15)")
    assert table.order[0] == "B"


@pytest.mark.parametrize(("segments", "attacks"), [(1, 3), (5, 1), (9, 0)])
def test_a_caster_who_turns_to_a_dagger_has_what_the_spell_left(table, segments, attacks):
    a_casts(table, segments, size=2)
    table.initiative({"A": 9, "B": 1})
    table.main()
    table.on("A", "wield", 0)
    assert table.order.count("A") == attacks


def test_a_spell_that_works_anyway_has_its_dice_and_the_next_is_disturbed_again(table):
    a_casts(table, 3)
    table.on("A", "set_spell_dice", spell_dice="2k6+1")
    table.aim("B", "A")
    table.initiative({"A": 9, "B": 1})
    table.tap("concentrate")
    table.roll(7)
    assert table.points("B") == (30 - 8, 10)
    table.roll(1)
    assert (table.order[0], table.prompt.main.id) == ("A", "break_off")
