"""Effects and counters, which every game keeps alike."""

import pytest

from tests.fights import BUNDLED_FIGHTS, RefusedError, Table


def first(table):
    return table.fight.fighters[0]


def arrows(table):
    return first(table).left_of(first(table).sheet.counters[0])


def shown(table):
    row = table.offers().row(first(table))
    return [table.device.table.wording.text(each.text) for each in row.effects]


def affect(table, **form):
    table.on(first(table).name, "add_effect", **form)


def next_round(table):
    if table.fight.phase == "declare":
        table.main()
    if table.fight.turns:
        table.tap("end_round")
    table.tap("next_round")


def test_an_effect_counts_the_round_under_way_and_ends_in_the_log(under_way):
    table = under_way
    affect(table, effect="poisoned", rounds=2)
    assert shown(table) == ["poisoned, 2 rounds"]
    next_round(table)
    assert shown(table) == ["poisoned, 1 round"]
    next_round(table)
    assert (shown(table), table.log[-1]) == ([], f"{first(table).name}: poisoned ends")
    table.undo()
    assert shown(table) == ["poisoned, 1 round"]


def test_an_effect_given_between_rounds_has_all_its_rounds(table):
    affect(table, effect="blessed", rounds=1)
    table.main()
    assert shown(table) == ["blessed, 1 round"]
    table.main()
    table.tap("end_round")
    affect(table, effect="hasted", rounds=1)
    table.tap("next_round")
    assert shown(table) == ["hasted, 1 round"]


def test_the_same_effect_again_starts_its_count_anew(under_way):
    affect(under_way, effect="poisoned", rounds=2)
    affect(under_way, effect="poisoned", rounds=5)
    assert shown(under_way) == ["poisoned, 5 rounds"]


def test_only_an_effect_with_no_count_outlasts_the_fight(under_way):
    affect(under_way, effect="poisoned", rounds=9)
    affect(under_way, effect="cursed")
    under_way.tap("new_fight")
    assert shown(under_way) == ["cursed"]
    assert f"{first(under_way).name}: poisoned ends" in under_way.log
    under_way.on(first(under_way).name, "heal")
    assert shown(under_way) == []


def test_an_effect_needs_a_name_and_there_is_a_limit(table):
    with pytest.raises(RefusedError, match="Name the effect"):
        affect(table, effect=" ")
    for number in range(20):
        affect(table, effect=f"effect {number}")
    with pytest.raises(RefusedError, match="20 effects"):
        affect(table, effect="one more")


@pytest.fixture(params=BUNDLED_FIGHTS)
def counting(service, request):
    table = Table(service, request.param)
    uid = min(table.device.enrol_samples().values())
    table.device.edit(uid, name="A", counters=[{"name": "Arrows", "most": 3, "now": 2}])
    table.tap("join_party")
    return table


def test_a_modifier_counts_only_with_something_to_modify(counting):
    affect(counting, effect="dazed", modifier=-5)
    assert shown(counting) == ["dazed"]
    with pytest.raises(RefusedError, match="Enter the modifier"):
        affect(counting, effect="dazed", modifies="attack")


def test_a_counter_moves_by_a_tap_between_nothing_and_its_full_amount(counting):
    values = []
    for by in (1, 1, -1, -1, -1, -1):
        counting.on(first(counting).name, "step_counter", 0, by)
        values.append(arrows(counting))
    assert values == [3, 3, 2, 1, 0, 0]
    assert counting.log[-1].endswith("Arrows −1, now 0")


def test_no_more_is_spent_than_is_left(counting):
    name = first(counting).name
    with pytest.raises(RefusedError, match="only 2 left"):
        counting.on(name, "spend", 0, spent=3)
    counting.on(name, "spend", 0, spent=2)
    assert arrows(counting) == 0
