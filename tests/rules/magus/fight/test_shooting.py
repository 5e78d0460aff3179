"""Shots and reloading. The shooter's CÉ is 40, and the weapon adds nothing."""

import pytest


def a_shoots(table, kind="bow", b=None, **figures):
    weapons = [table.weapon(kind=kind, **figures), table.weapon()]
    table.duel({"weapons": weapons}, b)
    table.initiative({"A": 9, "B": 1})


def shots_in_rounds(table, rounds):
    counts = []
    for _ in range(rounds):
        counts.append(table.order.count("A"))
        table.next_round(A=9, B=1)
    return counts


def test_distance_behaviour_size_and_weather(table):
    a_shoots(table)
    assert table.totals == (40, 30 + 20 + 35)
    table.tap("shoot_from:10")
    table.tap("behave:2:predictable")
    assert table.totals == (40, 30 + 10 + 20)
    table.tap("describe_shot:2", distance="12,5", target_size="horse", rain="drizzle", wind="light")
    assert table.totals == (40, 30 + 13 + 20 - 15 + 10 + 30)


def test_the_weather_is_everyones_and_ends_with_the_fight(table):
    a_shoots(table)
    table.tap("describe_shot:2", fog="light")
    table.fighter("C", "foe", ke=400, weapons=[table.weapon(kind="bow")])
    table.roll(1)
    assert table.order[0] == "C"
    assert table.totals == (40, 85 + 50)
    table.tap("new_fight")
    assert table["A"].round.weather is None


def test_a_dodging_martial_artist_uses_their_own_ve(table):
    a_shoots(table, b={"martial_artist": True, "ve": 130})
    table.tap("behave:2:dodging")
    assert table.totals == (40, 130)


def test_the_helpless_are_a_still_target(table):
    a_shoots(table)
    table.on("B", "mark_helpless")
    table.tap("aim_at:1:2")
    assert table.totals == (40, 50)


def test_a_shot_beyond_range_gets_a_note(table):
    a_shoots(table, range=15)
    assert "15 m" in table.text("prompt")


@pytest.mark.parametrize(
    ("kind", "shots"),
    [
        ("bow", [2, 2, 2]),  # 2 + 3 segments: at 0 and 5
        ("thrown", [3, 3, 3]),  # 2 + 1: at 0, 3 and 6; one at 9 would not fit
        ("heavy_crossbow", [1, 0, 1, 0, 1]),  # 2 + 20: at 0, 22 and 44
        ("shadonian_crossbow", [1, 0, 0, 0, 1]),  # 2 + 40: at 0 and 42
    ],
)
def test_reloading_runs_on_from_round_to_round(table, kind, shots):
    a_shoots(table, kind)
    assert shots_in_rounds(table, len(shots)) == shots


def test_a_crossbow_that_is_put_aside_stays_half_loaded(table):
    a_shoots(table, "heavy_crossbow")
    table.next_round()
    assert table.badges("A") == ["Reloading: 12 segments"]
    table.on("A", "wield", 1)
    table.initiative({"A": 9, "B": 1})
    assert table.order.count("A") == 2
    table.next_round()
    table.on("A", "wield", 0)
    assert table.badges("A") == ["Reloading: 12 segments"]


@pytest.mark.parametrize(
    ("kind", "main"), [("bow", "finish_round"), ("light_crossbow", "attack:2")]
)
def test_only_a_crossbow_shoots_prone(table, kind, main):
    a_shoots(table, kind)
    table.on("A", "toggle_situation", "prone")
    table.roll(1)  # Lying down costs 10 KÉ, so B is first after all.
    assert table.prompt.main.id == main


def test_a_shield_is_no_use_with_a_bow_and_sizes_do_not_count(table):
    table.duel({"weapons": [table.weapon(kind="bow")], "shield_ve": 20}, {"size": 5})
    table.initiative({"A": 1, "B": 9})
    assert table.totals == (50, 100)


@pytest.mark.parametrize(("ruling", "left"), [("applies", (26, 8)), ("melee_only", (28, 10))])
def test_overstrike_on_a_shot(table, ruling, left):
    table.rulings = {"magus.aimed_overstrike": ruling}
    a_shoots(table)
    table.hit(95, 2)
    assert table.points("B") == left


@pytest.mark.parametrize(("ruling", "says"), [("automatic", "00: A sure hit!"), ("plain", "Miss")])
def test_00_on_a_hopeless_shot(table, ruling, says):
    table.rulings = {"magus.aimed_automatic": ruling}
    a_shoots(table)
    table.tap("describe_shot:2", distance=200)
    table.roll("00")
    assert table.log[-1].endswith(says)


@pytest.mark.parametrize(
    ("kind", "ruling", "explodes"),
    [("bow", "bows", True), ("thrown", "all", True), ("thrown", "bows", False)],
)
def test_the_archers_rule(table, kind, ruling, explodes):
    table.rulings = {"magus.archer_rule": ruling}
    a_shoots(table, kind, dice="1k2")
    table.roll(60)
    lost = set()
    for _ in range(12):
        table.main()
        lost.add(30 - table["B"].fp)
        table.undo()
    # An exploding 2 is always added to, so it never stands.
    assert (2 not in lost, max(lost) > 2) == (explodes, explodes)


def test_the_next_shot_keeps_its_place_while_a_hit_waits_for_damage(table):
    table.duel({"weapons": [{"preset": "long_bow"}]})
    table.initiative({"A": 9, "B": 1})
    table.roll(90)
    assert table.order == ["A", "B", "A", "B"]
