"""Real dice and the phone's: asked for die by die, never replaced, and never misapplied."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules.magus.sheet import Weapon
from tests.browser.calculators.forms import Form
from tests.browser.characters.screen import CharactersScreen
from tests.browser.characters.test_play_page import HEROES, PlayScreen
from tests.browser.fight.screen import FightScreen

ANY_ROLL = re.compile(r"^\d+$")


def double_tap(page, button):
    """Two touches on one spot, stamped together however slow the machine is."""
    button.evaluate("""button => {
        button.scrollIntoView({block: "center", behavior: "instant"});
        const {x, y, width, height} = button.getBoundingClientRect();
        const [clientX, clientY] = [x + width / 2, y + height / 2];
        const touch = {clientX, clientY, bubbles: true, cancelable: true, detail: 1};
        const taps = [0, 1].map(() => new MouseEvent("click", touch));
        dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
        for (const tap of taps) document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
    }""")
    page.keyboard.press("Shift")


def test_a_bow_asks_for_its_reroll_with_digits_alone(page, site_url):
    form = Form.open(page, site_url, "magus.damage")
    form.unfold()
    form.pick("attack_kind", "bow")
    form.fill(dice="1k6+1", sfe=2)
    expect(form.field("roll").locator("[data-notation]")).to_have_text("1k6")
    form.control("roll").press_sequentially("6")
    expect(form.headline.locator(".awaited")).to_have_text("Dobj rá: 1k6")
    expect(form.output("fp_lost")).to_have_count(0)
    expect(form.boxes("roll").nth(1)).to_be_focused()
    page.keyboard.type("3")
    form.shows(fp_lost=6 + 3 + 1 - 2)

    page.reload()
    form.ready().holds("roll", "6", "3")
    form.shows(fp_lost=8)

    form.fill(dice="1k4")
    form.holds("roll", "")
    expect(form.news("cleared")).to_be_visible()
    form.root.locator(".news [data-action=undo]").click()
    form.holds("roll", "6", "3")
    form.shows(fp_lost=8)

    form.control("roll").fill("2")
    expect(form.field("roll").locator(".fault")).to_contain_text("több kocka")
    form.boxes("roll").last.fill("")
    form.control("roll").focus()
    form.shows(fp_lost=2 + 1 - 2)

    form.control("roll").fill("6")
    form.holds("roll", "6", "")
    form.tap("roll")
    expect(form.boxes("roll").nth(1)).to_have_class("by-phone")
    expect(form.control("roll")).to_have_value("6")
    expect(form.control("damage")).to_have_value("")


def test_a_die_that_is_typed_after_the_phones_is_not_rolled_again(page, site_url):
    form = Form.open(page, site_url, "magus.damage")
    form.unfold()
    form.fill(dice="1k2")
    while form.control("roll").input_value() != "2":
        form.fill(roll="")
        page.keyboard.press("Shift")  # Or it would count as a double tap.
        form.tap("roll")
        expect(form.control("roll")).to_have_value(ANY_ROLL)
    form.pick("attack_kind", "bow")
    form.holds("roll", "2", "")
    form.boxes("roll").last.fill("1")
    form.shows(damage=2 + 1)
    form.tap("roll")
    expect(form.news("all_typed")).to_be_visible()
    form.holds("roll", "2", "1")


def test_a_longbows_boxes_take_one_die_each_and_keep_the_others(page, site_url):
    form = Form.open(page, site_url, "magus.damage")
    form.control("weapon").select_option("long_bow")
    expect(form.field("roll").locator("[data-notation]")).to_have_text("2k6, egyenként")
    form.control("roll").press_sequentially("1")
    form.holds("roll", "1", "")
    page.keyboard.type("1")
    expect(form.field("roll").locator(".fault")).to_contain_text("ne az összeget")
    expect(form.output("damage")).to_have_count(0)

    form.control("roll").fill("1")
    form.holds("roll", "1", "")
    page.keyboard.press("Enter")
    page.keyboard.type("6")
    form.holds("roll", "1", "6", "")
    page.keyboard.type("3")
    form.shows(damage=1 + 6 + 3 + 1)
    form.control("roll").press("Backspace")
    form.control("roll").fill("4")
    form.shows(damage=4 + 6 + 3 + 1)
    form.holds("roll", "4", "6", "3")


def test_a_longbows_box_takes_one_die_on_the_play_page_and_in_the_fight(new_page, site_url):
    def shoot(screen, roll):
        for total in (9, 11, 12):
            roll(total)
            expect(screen.widget).to_contain_text("Type one die at a time")
        for face in (6, 3):  # The 6 is rolled again, and the 3 is added to it.
            roll(face)
            expect(screen.widget).to_contain_text("Not final yet")
        roll(2)

    bow = Weapon(id="bow", name="Longbow", kind="bow", dice="2k6+1")
    play = PlayScreen(new_page(), site_url, "magus", replace(HEROES["magus"], weapons=(bow,)))
    play.do("attack:0", attack=68)
    shoot(play, lambda face: play.do("damage", damage=face))
    expect(play.answer).to_contain_text(f"{6 + 3 + 2 + 1} Sp")

    fight = FightScreen(new_page(), site_url, "magus").open()
    fight.main()
    fight.main()
    fight.press("Goblin")
    others = ("Knight", "Thief", "Wizard", "Orc chief", "Orc", "Orc 2", "Goblin")
    fight.initiative({"Archer": 9} | dict.fromkeys(others, 1))
    fight.attack("Archer", "Orc chief", 36, 40, pick=True)
    shoot(fight, lambda face: (fight.box.fill(str(face)), fight.main()))
    assert fight.gauges()["Orc chief"][0] == 36 - (12 - 3)


def test_the_phone_rolls_one_side_and_replaces_only_its_own_rolls(page, site_url):
    form = Form.open(page, site_url, "magus.spell_race")
    caster, fighter = form.field("caster_roll"), form.field("fighter_roll")
    caster.locator("[data-action=roll]").click()
    expect(form.control("caster_roll")).to_have_value(ANY_ROLL)
    expect(caster.locator(".phone-mark")).to_be_visible()
    form.holds("fighter_roll", "")

    form.fill(fighter_roll=4)
    fighter.locator("[data-action=roll]").click()
    expect(form.news("all_typed")).to_be_visible()
    form.holds("fighter_roll", "4")
    expect(fighter.locator(".phone-mark")).to_be_hidden()

    page.reload()
    expect(caster.locator(".phone-mark")).to_be_visible()
    form.fill(caster_roll=3)
    expect(caster.locator(".phone-mark")).to_be_hidden()


def test_a_list_awaits_a_reroll_and_a_double_tap_is_one_step(page, site_url):
    form = Form.open(page, site_url, "magus.initiative")
    for row, roll in enumerate(("9", "10", "3")):
        form.control("roll").nth(row).fill(roll)
    expect(form.headline.locator(".awaited")).to_contain_text("Morgen")
    form.holds("roll", "10", "", row=1)
    form.boxes("roll", 1).last.fill("5")
    form.shows(totals=[24 + 9, 21 + 15, 22 + 3])

    rows = form.root.locator(".rows > li")
    double_tap(page, rows.first.locator("[data-action=remove-row]"))
    form.shows(totals=[36, 25])
    form.tap("undo")
    form.shows(totals=[33, 36, 25])
    double_tap(page, form.root.locator("[data-action=add-row]"))
    expect(rows).to_have_count(4)
    double_tap(page, form.root.locator("[data-action=reset]"))
    expect(rows).to_have_count(3)
    form.holds("roll", "", row=1)


def test_what_a_hit_leaves_is_carried_on_by_a_tap_or_by_the_next_lead(page, site_url):
    def shoot():
        attack = Form(page, "magus.attack").ready()
        attack.fill(te=50, ve=100, roll=60)
        attack.root.locator("[data-lead]").first.click()
        return Form(page, "magus.damage").ready()

    Form.open(page, site_url, "magus.attack")
    damage = shoot()
    damage.fill(fp=30, ep=12, damage=4)
    damage.shows(fp=26)
    damage.tap("carry")
    expect(damage.control("fp")).to_have_value("26")
    expect(damage.control("damage")).to_have_value("")
    damage.fill(damage=3)
    damage.shows(fp=23)

    page.go_back()
    shoot()
    expect(damage.control("fp")).to_have_value("23")
    expect(damage.control("damage")).to_have_value("")
    expect(damage.news("carried")).to_be_visible()
    page.reload()
    expect(damage.ready().control("fp")).to_have_value("23")


@pytest.mark.pyodide
def test_the_dice_roller_judges_a_roll_only_against_its_own_dice(page, site_url):
    form = Form.open(page, site_url, "dice")
    form.fill(roll=99)
    expect(form.field("roll").locator(".fault")).to_contain_text("2k6+1")
    form.fill(roll=11)
    form.tap("roll")
    expect(form.news("all_typed")).to_be_visible()
    form.shows(roll=11)
    form.fill(expression="1k4")
    form.shows(highest=4)
    expect(form.output("roll")).to_have_count(0)


def test_every_quick_tap_on_a_stepper_counts(page, site_url):
    screen = CharactersScreen(page, site_url, "magus").open()
    screen.tap("samples")
    screen.pick("Archer")
    screen.tap("edit")
    screen.tap(screen.form.locator("summary", has_text="Counters"))
    counters = screen.form.locator("[data-field=counters]")
    screen.tap(counters.locator("[data-action=add-row]"))
    counters.locator("[name=name]").last.fill("Arrows")
    counters.locator("[name=most]").last.fill("20")
    screen.tap("save")

    arrows = screen.widget.locator(".tally").last
    double_tap(page, arrows.get_by_role("button").filter(has_text="−"))
    expect(arrows.locator("[data-value]")).to_have_attribute("data-value", "18")
    steppers = screen.widget.locator("button").filter(has_text=re.compile("^[−+]$"))
    expect(steppers.and_(page.locator(":not([data-step])"))).to_have_count(0)
