"""A round's marks last a round, and a blow lands once."""

from playwright.sync_api import expect

from tests.browser.calculators.evening import follow
from tests.browser.calculators.forms import Form


def roll_all(form, rolls):
    for box, roll in zip(form.control("roll").all(), rolls, strict=True):
        box.fill(roll)


def switch_language(form):
    language = form.page.locator("html").get_attribute("lang")
    form.page.locator("a[data-language-switch]").first.dispatch_event("click")
    expect(form.page.locator("html")).not_to_have_attribute("lang", language)
    return form.ready()


def test_the_next_round_clears_its_marks_and_leaves_what_lasts(page, site_url):
    form = Form.open(page, site_url, "magus.initiative")
    form.unfold()
    form.control("wounded").first.check()
    form.control("yields").first.check()
    form.control("other_action").nth(1).check()
    form.control("size_bonus").nth(1).fill("4")
    for situation in ("surprise", "higher"):
        form.root.locator(f"[name=situations][value={situation}]").last.check()
    roll_all(form, "921")
    form.shows(order=[["Ork"], ["Morgen"], ["Alyr"]])

    form.tap("carry")
    roll_all(form, "921")
    form.shows(order=[["Alyr"], ["Ork"], ["Morgen"]], totals=[24 + 9, 21 + 2, 22 + 2 + 1])
    expect(form.root.locator(".rows :checked")).to_have_count(1)


def test_a_round_outlasts_another_language_and_another_page(page, site_url):
    form = Form.open(page, site_url, "adnd.initiative")
    roll_all(form, "234")
    order = [["Mira"], ["Brann"], ["Goblin"], ["Brann"]]
    form.shows(order=order)
    switch_language(form).shows(order=order)
    Form.open(page, site_url, "dice")
    Form.open(page, site_url, "adnd.initiative").shows(order=order)
    expect(form.control("round")).to_have_value("1")


def test_the_same_hit_comes_off_once_and_the_same_roll_again_twice(page, site_url):
    attack = Form.open(page, site_url, "magus.attack")
    attack.fill(te=50, ve=100, roll=60)
    attack.shows(margin=10)
    damage = follow(attack, "magus.damage")
    damage.fill(fp=30, ep=12, roll=4)
    damage.shows(fp=26)

    def back_and_on(margin, **corrections):
        page.go_back()
        attack.ready().fill(**corrections)
        attack.shows(margin=margin)
        follow(attack, "magus.damage")
        expect(damage.control("margin")).to_have_value(str(margin))

    for margin, corrections in ((10, {}), (15, {"te": 55})):
        back_and_on(margin, **corrections)
        damage.holds("roll", "4")
        expect(damage.control("fp")).to_have_value("30")
        damage.shows(fp=26)

    switch_language(damage).shows(fp=26)
    damage.holds("roll", "4")
    page.go_back()
    damage.ready().tap("carry")
    back_and_on(15)
    expect(damage.control("fp")).to_have_value("26")
    expect(damage.notice("landed")).to_be_visible()

    damage.fill(roll=2)
    damage.shows(fp=24)
    page.go_back()
    attack.ready().fill(roll=6)
    attack.shows(hit=False)
    attack.fill(roll=60)
    follow(attack, "magus.damage").holds("roll", "")
    expect(damage.control("fp")).to_have_value("24")
    expect(damage.notice("landed")).to_be_hidden()

    damage.fill(roll=3)
    damage.shows(fp=21)
    page.go_back()
    page.go_forward()
    damage.ready().shows(fp=21)
    page.goto(site_url + "magus/damage/")
    expect(damage.control("fp")).to_have_value("21")
    expect(damage.control("margin")).to_have_value("0")
    damage.holds("roll", "")
