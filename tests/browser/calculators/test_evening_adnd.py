"""An evening of AD&D on a phone: from real dice to the right hit points, again and again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.evening import follow
from tests.browser.calculators.forms import Form


@pytest.mark.pyodide
def test_a_shot_and_then_two_blows_at_one_foe(page, site_url):
    attack = Form.open(page, site_url, "adnd.attack")
    attack.unfold()
    attack.control("armour").select_option("chain_mail")
    attack.control("weapon").select_option("short_bow")
    attack.fill(thac0=16, target_dex_bonus=2, target_shield_bonus=1, distance=80, roll=16)
    attack.shows(target_ac=2, range="medium", needed_roll=16, hit=True)
    damage = follow(attack, "adnd.damage")
    damage.fill(hp=20, roll=5)
    damage.shows(hp=15)

    page.go_back()
    attack.ready().unfold()
    attack.control("weapon").select_option("spear")
    attack.control("from_behind").check()
    attack.fill(roll=9)
    attack.shows(target_ac=5, range="melee", needed_roll=9, hit=True)
    damage = follow(attack, "adnd.damage")
    damage.fill(roll=6)
    damage.shows(hp=9)
    damage.tap("carry")
    damage.fill(roll=4)
    damage.shows(hp=5)

    page.go_back()
    attack.ready().control("weapon").select_option("")
    attack.fill(roll=19)
    expect(attack.root.locator("[data-lead]")).not_to_have_attribute(
        "data-inputs", re.compile("spear")
    )
    damage = follow(attack, "adnd.damage")
    expect(damage.control("weapon")).to_have_value("")
    damage.fill(dice="1k4", roll=3)
    damage.shows(hp=2)


def test_the_next_round_brings_the_second_of_three_attacks_in_two(page, site_url):
    form = Form.open(page, site_url, "adnd.initiative")
    form.unfold()
    form.control("attacks").first.fill("1,5")
    first_actions = [["Mira"], ["Brann"], ["Goblin"]]
    for order in (first_actions, [*first_actions, ["Brann"]]):
        for box, roll in zip(form.control("roll").all(), "234", strict=True):
            box.fill(roll)
        form.shows(order=order)
        form.tap("carry")
        form.shows(waiting=["Brann", "Mira", "Goblin"])
    expect(form.control("round")).to_have_value("3")
