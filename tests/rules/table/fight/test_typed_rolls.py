"""A real roll stays with the one who rolled it, and the log tells it from the phone's."""

import pytest

from tests.fights import BUNDLED_FIGHTS, TRACKER, RefusedError, Table, with_tracker


@pytest.fixture(params=BUNDLED_FIGHTS)
def attacking(service, request):
    """The first attack of the sample fight, with a roll typed for it."""
    table = Table(service, request.param)
    for _ in range(3):
        table.main()
    table.type(roll=17)
    return table


@pytest.fixture
def exploding(service):
    """A and B are about to roll an initiative of 1d6 that explodes."""
    table = Table(with_tracker(service, initiative="1d6!"), TRACKER)
    table.create("A")
    table.create("B")
    table.tap("next_round")
    return table


def last_to_act(table):
    return next(t.fighter for t in table.fight.turns[::-1] if t.fighter != table.fight.actor.id)


def test_changes_to_others_leave_the_roll_in_its_box(attacking):
    other = last_to_act(attacking)
    attacking.tap("add")
    attacking.tap(f"edit:{other}", other, name="Renamed")
    attacking.tap(f"clone:{other}", other)
    attacking.tap(f"remove:{other}", other)
    assert attacking.in_boxes == {"roll": "17"}


def test_a_roll_waits_for_its_turn_while_another_goes_first(attacking):
    other = last_to_act(attacking)
    now = next(each for each in attacking.actions(other) if each.startswith("move_turn"))
    attacking.tap(now, other)
    assert attacking.in_boxes == {}
    attacking.tap("skip:0", other)
    assert attacking.in_boxes == {"roll": "17"}


def test_the_roll_of_a_skipped_turn_goes_to_no_other_but_an_undo_brings_it_back(attacking):
    actor = attacking.fight.actor.id
    attacking.tap("skip:0", actor)
    assert attacking.typed == {}
    attacking.undo()
    assert attacking.in_boxes == {"roll": "17"}


def test_a_roll_is_used_once_and_comes_and_goes_with_undo_and_redo(attacking):
    attacking.main()
    assert (attacking.typed, attacking.by_phone) == ({}, "")
    attacking.undo()
    assert attacking.in_boxes == {"roll": "17"}
    attacking.redo()
    assert attacking.typed == {}


def test_undoing_the_initiative_brings_back_the_real_rolls_alone(table):
    table.main()
    first, second, *_ = table.boxes
    table.main(**{first: 3, second: 7})
    assert table.typed == {}
    table.undo()
    assert table.in_boxes == {first: "3", second: "7"}


def test_a_roll_does_not_pass_to_one_who_inherits_an_id_or_to_the_next_fight(table):
    table.main()
    table.tap("add")
    table.type(**dict.fromkeys(table.boxes, 4))
    table.undo()
    table.tap("add")
    assert len(table.in_boxes) == 8
    table.tap("new_fight")
    table.tap("next_round")
    assert table.typed == {}


def test_every_impossible_roll_is_refused_at_its_own_box(table):
    table.main()
    first, second, third, *_ = table.boxes
    table.type(**{first: "x", second: 3, third: -1})
    with pytest.raises(RefusedError) as refused:
        table.main()
    assert refused.value.fields == [first, third]


def test_a_die_that_explodes_is_not_final_until_the_next_is_typed(exploding):
    before = exploding.state
    exploding.initiative({"A": 6, "B": 2})
    assert exploding.state == before
    assert "Not final yet. A – Roll again and add: 1d6" in exploding.text("prompt")
    assert exploding.in_boxes == {"initiative_1": "6+", "initiative_2": "2"}
    exploding.initiative({"A": "6+6"})
    assert exploding.state == before
    exploding.initiative({"A": "6+6+1"})
    assert [each.round.initiative for each in exploding.fight.fighters] == [13, 2]
    assert exploding.by_phone == ""


def test_the_phone_rolls_only_the_die_that_is_left_empty(exploding):
    exploding.initiative({"A": 6, "B": 2})
    exploding.main()
    assert exploding["A"].round.initiative > 6
    assert exploding["B"].round.initiative == 2
    assert exploding.by_phone == "The phone rolled for: A"


def test_the_phones_rolls_are_marked_under_the_thumb_and_in_the_log(under_way):
    assert "Rolled by the phone" in under_way.text("latest")
    under_way.ask("log")
    assert under_way.text("log").count("Rolled by the phone") == 1
