import json

import pytest

from tests.fights import TRACKER, RefusedError, Table, with_tracker


def started(service, rolls, **fight):
    """Round 1 with these rolls. A and B are the party; each has 6 HP and 10 STR."""
    table = Table(with_tracker(service, **fight), TRACKER)
    for name in rolls:
        table.create(name, "party" if name in "AB" else "foe", full_0=6)
    table.tap("next_round")
    table.initiative(rolls)
    return table


def points(table, name):
    row = table.offers().row(table[name])
    return [(gauge.label, gauge.value, gauge.most) for gauge in row.gauges]


def fell(table, name):
    table.on(name, "hurt", amount_0=6, amount_1=10)


@pytest.fixture
def table(service):
    return started(service, {"A": 12, "B": 3, "X": 17, "Y": 8})


@pytest.mark.parametrize(("first", "order"), [("highest", "XAYB"), ("lowest", "BYAX")])
def test_the_order_follows_the_site_and_stands_from_round_to_round(service, first, order):
    table = started(service, {"A": 12, "B": 3, "X": 17, "Y": 8}, first=first)
    for number in (1, 2):
        assert (table.fight.round, table.order) == (number, list(order))
        for _ in range(5):
            table.main()


def test_the_bonus_and_a_fighters_modifier_are_added_to_what_the_dice_show(service):
    table = Table(with_tracker(service, initiative="2d6+1"), TRACKER)
    table.create("A", modifier=-2)
    table.tap("next_round")
    for impossible in (1, 13):
        with pytest.raises(RefusedError, match="2d6 can only show 2 to 12"):
            table.initiative({"A": impossible})
    table.initiative({"A": 12})
    assert table["A"].round.initiative == 11


@pytest.mark.parametrize(("dice", "total"), [("2d20kh1", 15), ("1d4!", 4 + 3)])
def test_special_dice_are_asked_for_one_by_one(service, dice, total):
    table = started(service, {"A": 4}, initiative=dice)
    assert "Not final yet. A" in table.text("prompt")
    table.initiative({"A": "4+15" if "kh" in dice else "4+3"})
    assert table["A"].round.initiative == total


def test_an_initiative_with_no_dice_goes_by_the_modifiers(service):
    table = Table(with_tracker(service, initiative="0"), TRACKER)
    table.create("A", modifier=1)
    table.create("B", modifier=4)
    table.tap("next_round")
    assert table.boxes == {}
    table.main()
    assert (table.order, table.by_phone) == (["B", "A"], "")


def test_a_new_round_may_begin_with_new_rolls(table):
    for _ in range(5):
        table.main()
    table.tap("roll_again")
    table.initiative({"A": 1, "B": 20, "X": 2, "Y": 3})
    assert (table.fight.round, table.order) == (2, list("BYXA"))


def test_three_who_tie_all_act_and_one_felled_in_that_moment_still_does(service):
    table = started(service, {"A": 9, "X": 9, "Y": 9, "Z": 2})
    assert table.text("fighters").count("at once with the one above") == 2
    fell(table, "Y")
    fell(table, "Z")
    assert table.order == list("AXY")
    table.main()
    table.main()
    assert "still acts" in table.text("prompt")
    table.main()
    table.main()
    assert table.order == list("AX")


def test_a_last_blow_is_not_kept_by_one_who_was_healed_meanwhile(service):
    table = started(service, {"A": 9, "X": 9, "Y": 2})
    fell(table, "X")
    table.on("X", "heal")
    table.main()
    fell(table, "X")
    assert table.order == ["Y"]


def test_damage_stops_at_0_and_healing_at_the_full_amount(table):
    table.on("A", "hurt", amount_0=9)
    assert table.log[-1] == "A: −9 HP, 0 left (3 more than they had)"
    table.on("A", "hurt", amount_1=3)
    assert points(table, "A") == [("HP", 0, 6), ("STR", 7, 10)]
    assert not table["A"].is_down
    table.on("A", "mend", amount_0=2, amount_1=50)
    assert points(table, "A") == [("HP", 2, 6), ("STR", 10, 10)]
    with pytest.raises(RefusedError, match="Enter a number"):
        table.on("A", "hurt", amount_0="")


def test_one_felled_and_healed_before_their_turn_has_it_but_never_a_second(table):
    fell(table, "Y")
    assert table.order == list("XAB")
    table.on("Y", "mend", amount_0=1)
    assert table.order == list("XAYB")
    table.main()
    fell(table, "X")
    table.on("X", "heal")
    assert table.order == list("AYB")


def test_the_gm_says_who_is_down_where_the_points_do_not(table):
    table.on("X", "toggle_down")
    assert table.order == list("AYB")
    fell(table, "Y")
    table.on("Y", "toggle_down")
    assert table.order == list("AYB")


def test_an_effect_is_text_and_lasts_its_rounds_or_until_it_is_ended(table):
    table.on("X", "add_effect", effect="<b>on fire</b>", rounds=2)
    table.on("X", "add_effect", effect="cursed")
    assert "<b>on fire</b>, 2 rounds, cursed" in table.text("prompt")
    for _ in range(5):
        table.main()
    assert "<b>on fire</b>, 1 round" in table.text("prompt")
    for _ in range(5):
        table.main()
    assert table.log[-1] == "X: <b>on fire</b> ends"
    table.on("X", "end_effect", 0)
    assert table["X"].condition.effects == ()
    with pytest.raises(RefusedError, match="Name the effect"):
        table.on("X", "add_effect", effect=" ")


def test_one_who_joins_gets_the_phones_roll_until_a_real_one_is_entered(table):
    table.main()
    table.tap("add")
    assert table.by_phone == "Rolled by the phone"
    table.on("Foe", "set_initiative", initiative=5)
    assert table.order == ["A", "Y", "Foe", "B"]
    table.on("Foe", "set_initiative", initiative=20)
    assert table.order == ["A", "Foe", "Y", "B"]


def test_a_new_full_amount_leaves_the_losses_as_they_were(table):
    table.on("A", "hurt", amount_1=4)
    table.on("A", "edit", full_0=8, full_1=12)
    assert points(table, "A") == [("HP", 8, 8), ("STR", 8, 12)]


def test_one_who_leaves_and_returns_has_no_second_turn(table):
    table.main()
    table.on("X", "leave")
    table.tap("join:3")
    assert table.order == list("AYB")


def test_a_saved_fight_survives_the_site_changing_its_kinds_of_points(table):
    table.on("A", "hurt", amount_0=2, amount_1=3)
    as_it_was = table.service
    table.device.service = with_tracker(as_it_was, points=["Luck", "HP"])
    assert points(table, "A") == [("Luck", 0, 0), ("HP", 4, 6)]
    with pytest.raises(RefusedError, match="A has no Luck yet"):
        table.on("A", "hurt", amount_0=1)
    table.on("A", "edit", full_0=5)
    table.on("A", "hurt", amount_1=1)
    assert points(table, "A") == [("Luck", 5, 5), ("HP", 3, 6)]
    table.device.service = as_it_was
    assert points(table, "A") == [("HP", 3, 6), ("STR", 7, 10)]
    other = Table(with_tracker(as_it_was, points=[]), TRACKER)
    other.load(json.dumps(table.file))
    other.main()
    while other.done:
        other.undo()
    assert other.fight.fighters == ()


def test_each_side_rolls_once_and_a_newcomer_acts_with_their_side(service):
    table = Table(with_tracker(service, turns="side"), TRACKER)
    for name in "AXBY":
        table.create(name, "party" if name in "AB" else "foe")
    table.tap("next_round")
    assert len(table.boxes) == 2
    table.initiative({"A": 3, "X": 17})
    assert table.order == list("XYAB")
    table.tap("act_now:1")
    table.create("C")
    assert (table.order, table.by_phone) == (list("YXABC"), "")


@pytest.mark.parametrize("first", ["highest", "lowest"])
def test_where_sides_roll_nothing_the_gm_says_which_begins(service, first):
    table = Table(with_tracker(service, "0", first, turns="side"), TRACKER)
    table.create("X", "foe")
    table.create("A")
    table.tap("next_round")
    table.main()
    assert table.order == list("AX")
    table.undo()
    table.tap("lead_with:foe")
    assert table.order == list("XA")


def test_a_rest_names_one_whom_it_gets_up(service):
    table = Table(with_tracker(service, points=("HP",), figures={"Armour": 0}), TRACKER)
    table.create("Ada", full_0=5)
    table.on("Ada", "hurt", amount_0=5)
    table.tap("rest", restore_0=True)
    assert not table["Ada"].is_down
    assert table.done[-1]["log"][-1]["text"] == {"$": "fight.tracker.log.up", "name": "Ada"}
