"""A forecast of a duel agrees with its exact odds, to within what chance allows."""

from math import sqrt

import pytest

from rules.table.forecast import estimate
from tests.rules.table.forecast.duels import duel, forecast
from tests.rules.table.forecast.exact import Adnd, Magus, endings

FIGHTS = 1500

pytestmark = pytest.mark.slow


def assert_mean(found, ended, value):
    """Within 3.5 standard errors of the exact mean of `value(round, first, second)`."""
    mean = sum(chance * value(*ending) for ending, chance in ended.items())
    variance = sum(chance * (value(*ending) - mean) ** 2 for ending, chance in ended.items())
    assert found == pytest.approx(mean, abs=3.5 * sqrt(variance / FIGHTS))


def assert_agrees(found, a, b):
    ended = endings(a, b)
    assert_mean(found["win_chance"], ended, lambda _, x, y: not a.is_down(x))
    assert_mean(found["loss_chance"], ended, lambda _, x, y: not b.is_down(y))
    assert_mean(found["draw_chance"], ended, lambda _, x, y: a.is_down(x) and b.is_down(y))
    assert_mean(found["mean_rounds"], ended, lambda rounds, x, y: rounds)
    assert_mean(found["A"]["down_chance"], ended, lambda _, x, y: a.is_down(x))
    assert_mean(found["B"]["down_chance"], ended, lambda _, x, y: b.is_down(y))
    return ended


def magus_sheet(each):
    weapon = {"dice": "1k6", "size": 3, "segments": 10 // each.attacks}
    values = {name: getattr(each, name) for name in ("ke", "te", "ve", "sfe")}
    return values | {"max_fp": each.fp, "max_ep": each.ep, "weapons": [weapon]}


def adnd_sheet(each):
    weapon = {"dice": f"1d{each.die}", "speed": each.speed, "attacks": sum(each.attacks) / 2}
    weapon["melee"] = True
    return {"thac0": each.thac0, "ac": each.ac, "full_hp": each.hp, "weapons": [weapon]}


@pytest.mark.parametrize(
    ("a", "b", "rulings"),
    [
        (Magus(22, 70, 95, 2, 4, attacks=1), Magus(20, 55, 100, 1, 5, attacks=2), {}),
        (
            Magus(20, 70, 80, 0, 2, attacks=1, excess_comes_off_ep=True),
            Magus(20, 45, 100, 0, 2, attacks=1, excess_comes_off_ep=True),
            {"magus.fp_runs_out": "spills"},
        ),
    ],
    ids=["armour and two attacks", "first blood, with a ruling switched"],
)
def test_magus(service, a, b, rulings):
    table = duel(service, "magus", magus_sheet(a), magus_sheet(b), rulings)
    found = forecast(table, fights=FIGHTS)
    ended = assert_agrees(found, a, b)
    assert_mean(found["A"]["dying_chance"], ended, lambda _, x, y: x[1] == 0)
    assert_mean(found["B"]["dying_chance"], ended, lambda _, x, y: y[1] == 0)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Adnd(15, 5, 6, speed=5, die=8, attacks=(1, 2)), Adnd(13, 6, 7, speed=7, die=6)),
        (Adnd(5, 10, 1, speed=3, die=4), Adnd(5, 10, 1, speed=5, die=4)),
    ],
    ids=["three attacks in two rounds", "first blood"],
)
def test_adnd(service, a, b):
    assert_agrees(
        forecast(duel(service, "adnd", adnd_sheet(a), adnd_sheet(b)), fights=FIGHTS), a, b
    )


def test_a_weapon_that_runs_out_and_a_poison(service):
    a = Magus(20, 60, 95, 0, 9, attacks=2, charges=3, spare_die=2)
    b = Magus(20, 55, 100, 0, 9, attacks=1, poison=(2, 2))
    charged = magus_sheet(a)["weapons"][0] | {"counter": "Charges"}
    figures = {"weapons": [charged, charged | {"dice": "1k2", "counter": ""}]}
    figures["counters"] = [{"name": "Charges", "most": 3}]
    table = duel(service, "magus", magus_sheet(a) | figures, magus_sheet(b))
    table.on("B", "add_effect", effect="Poison", rounds=2, each_round="2")
    assert_agrees(forecast(table, fights=FIGHTS), a, b)


def test_mana_that_runs_out_and_a_poison(service):
    a = Adnd(19, 8, 10, speed=4, die=2, spells=2, spell_die=6, poison=(1, 1, 1))
    b = Adnd(17, 4, 9, speed=5, die=4)
    mana = {"counters": [{"name": "Mana", "most": 11}], "spell_counter": "Mana", "spell_cost": 4}
    table = duel(service, "adnd", adnd_sheet(a) | mana | {"spell_dice": "1d6"}, adnd_sheet(b))
    table.on("A", "add_effect", effect="Poison", rounds=3, each_round="1")
    assert_agrees(forecast(table, fights=FIGHTS), a, b)


def test_a_fight_under_way_goes_on_from_its_wounds_and_counts_the_rounds_left(service):
    a, b = Adnd(12, 5, 6, speed=5, die=8), Adnd(12, 5, 12, speed=5, die=8)
    table = duel(service, "adnd", adnd_sheet(a), adnd_sheet(b))
    table.main()
    table.tap("renumber", round=7)
    table.on("B", "change_hit_points", damage=9)
    assert_agrees(forecast(table, fights=FIGHTS), a, b._replace(hp=3))


def test_the_margin_is_wilsons():
    """Its ends are the p for which (chance − p)² = 1.96² p (1 − p) / n."""
    assert estimate(0, 100)[1:] == pytest.approx((0, 3.8416 / 103.8416))
    for bound in estimate(30, 200)[1:]:
        assert (0.15 - bound) ** 2 == pytest.approx(3.8416 * bound * (1 - bound) / 200)
