"""The shield and two-handed weapons, and one who leaves and returns."""

import pytest

ARMS = [{"preset": "long_sword"}, {"preset": "two_handed_sword"}, {"preset": "dagger"}]


def ve(table):
    return dict(table.offers().row(table["A"]).figures)["VÉ"]


def other_hand(table):
    offered = table.actions(table["A"].id)
    return [each for each in offered if each.startswith(("toggle_shield", "wield_second"))]


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield_or_a_second_weapon(table):
    table.fighter("A", weapons=ARMS, shield_ve=20, two_weapon_skill=True)
    assert (ve(table), other_hand(table)) == (130, ["toggle_shield:1", "wield_second:1:2"])
    table.on("A", "wield", 1)
    assert (ve(table), other_hand(table)) == (108, [])
    table.on("A", "wield", 0)
    assert ve(table) == 130


def test_a_shield_is_put_down_and_taken_up_in_place_of_a_second_weapon(table):
    table.fighter("A", weapons=ARMS, shield_ve=20, two_weapon_skill=True)
    table.on("A", "toggle_shield")
    assert (ve(table), table.badges("A")) == (110, ["Shield put down"])
    table.on("A", "wield_second", 2)
    assert ve(table) == 114
    table.on("A", "toggle_shield")
    assert (ve(table), table.badges("A")) == (130, [])


@pytest.fixture
def wounded(table):
    """A has made one of two attacks, and has lost Ép. C keeps the party in the fight."""
    table.fighter("C", ke=0)
    table.duel()
    table.initiative({"A": 9, "B": 5, "C": 1})
    table.roll(1)
    table.on("A", "suffer", harm="2", to_ep=True)
    table.on("A", "add_effect", effect="Poison", rounds=3)
    return table


def test_to_leave_and_return_changes_nothing(wounded):
    table, before, order = wounded, wounded["A"], wounded.order
    table.on("A", "leave")
    table.tap(f"join:{before.id}", before.id)
    assert (table["A"].condition, table["A"].round.score) == (before.condition, 29)
    assert table.order == order


def test_one_who_returns_in_the_next_round_is_last_in_it_and_in_no_other(wounded):
    table, left = wounded, wounded["A"]
    table.on("A", "leave")
    table.next_round()
    table.tap(f"join:{left.id}", left.id)
    table.initiative({"A": 9, "B": 5, "C": 1})
    assert table.order[:3] == ["B", "C", "A"]
    table.next_round(A=9, B=5, C=1)
    assert table.order[0] == "A"
