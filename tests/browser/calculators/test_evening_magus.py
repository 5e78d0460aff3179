"""An evening of M.A.G.U.S. on a phone: from real dice to the right Fp and Ép, again and again."""

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.evening import follow
from tests.browser.calculators.forms import Form


def type_dice(form, *faces):
    """Each face goes into the box that the form opens for it, with the digit keys alone."""
    for face in faces:
        box = form.boxes("roll").last
        expect(box).to_have_value("")
        box.press_sequentially(str(face))


def test_two_shots_at_one_victim(page, site_url):
    aiming = Form.open(page, site_url, "magus.aiming")
    aiming.unfold()
    aiming.control("weapon").select_option("long_bow")
    aiming.fill(ce=45, distance=20, roll=60)  # 105 against a VÉ of 85
    aiming.shows(hit=True, margin=20)

    damage = follow(aiming, "magus.damage")
    damage.fill(sfe=2, fp=40, ep=12)
    type_dice(damage, 4, 6)
    damage.holds("roll", "4", "6", "")
    expect(damage.headline.locator(".awaited")).to_contain_text("1k6")
    expect(damage.output("fp_lost")).to_have_count(0)
    type_dice(damage, 3)
    damage.shows(damage=14, fp=28, ep=12)  # 2k6+1: 4, and 6 and 3, and 1

    page.go_back()
    aiming.ready().fill(roll=95)
    aiming.shows(overstrike=True, margin=55)
    damage = follow(aiming, "magus.damage")
    expect(damage.control("fp")).to_have_value("28")
    type_dice(damage, 2, 3)
    damage.shows(ep_lost=4, fp=20, ep=8)

    page.reload()
    damage.ready().shows(fp=20, ep=8)


@pytest.mark.pyodide
def test_two_blows_and_then_an_arrow_that_severs_nothing(page, site_url):
    attack = Form.open(page, site_url, "magus.attack")
    attack.unfold()
    attack.control("weapon").select_option("long_sword")
    attack.fill(te=60, ve=105, roll=50)
    attack.shows(hit=True, margin=5)

    damage = follow(attack, "magus.damage")
    damage.fill(sfe=1, fp=50, ep=30, roll=13)
    expect(damage.control("roll")).to_have_attribute("aria-invalid", "true")
    damage.fill(roll=7)
    damage.shows(fp=44, ep=30)
    damage.tap("carry")
    expect(damage.control("fp")).to_have_value("44")
    expect(damage.control("roll")).to_have_value("")
    damage.unfold()
    damage.pick("body_part", "arm")
    damage.fill(margin=50, roll=8)
    damage.shows(fp=30, ep=23, maiming="severed")

    aiming = Form.open(page, site_url, "magus.aiming")
    aiming.unfold()
    aiming.pick("called_shot", "limb")
    aiming.fill(ce=200, roll=50)
    aiming.shows(overstrike=True)
    damage = follow(aiming, "magus.damage", "Kar")
    expect(damage.control("weapon")).to_have_value("")
    damage.fill(damage=10)
    damage.shows(fp=12, ep=14, maiming="paralysed")


def test_an_open_ten_holds_up_the_round(page, site_url):
    form = Form.open(page, site_url, "magus.initiative")
    for box, roll in zip(form.control("roll").all(), ("9", "10", "3"), strict=True):
        box.fill(roll)
    expect(form.headline.locator(".awaited")).to_contain_text("Morgen")
    expect(form.headline).not_to_contain_text("kezd")
    form.holds("roll", "10", "", row=1)
    form.boxes("roll", row=1).last.fill("4")
    form.shows(order=[["Morgen"], ["Alyr"], ["Ork"]], totals=[33, 35, 25])
    form.tap("carry")
    form.shows(waiting=["Alyr", "Morgen", "Ork"])


def test_nothing_is_left_of_a_shield_or_of_the_last_fight(page, site_url):
    attack = Form.open(page, site_url, "magus.attack")
    attack.unfold()
    attack.pick("situations", "charge")
    attack.pick("defender_situations", "blind")
    attack.shows(needed_roll=2)

    values = Form.open(page, site_url, "magus.combat_values")
    values.unfold()
    values.fill(strength=10, speed=10, dexterity=10)
    values.shows(te=46, ve=101)  # Base, HM and a long sword: 20 + 16 + 10, and 75 + 16 + 10.
    values.control("shield").select_option("large")
    expect(values.control("shield_ve")).to_have_value("50")
    values.control("shield").select_option("")
    expect(values.control("shield_mgt")).to_have_value("0")
    values.shows(te=46, ve=101)
    follow(values, "magus.attack").shows(total_te=46, target_ve=105, needed_roll=60)
