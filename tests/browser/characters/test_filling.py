"""Calculators filled from the sample party. Totals are the sheet's figure plus the weapon's."""

import pytest
from playwright.sync_api import expect

from tests.browser.characters.screen import CharactersScreen, follow


class Form:
    def __init__(self, page, site_url, game):
        self.page, self.url = page, f"{site_url}en/calculators/{game}-"
        self.characters = CharactersScreen(page, site_url, game).open()
        self.characters.tap("samples")
        self.form = page.locator("form[data-calculator]")

    def open(self, name):
        follow(self.page, f"{self.url}{name}/")
        self.wait(name.replace("-", "_"))

    def wait(self, name=""):
        ready = f"[data-calculator*='.{name}'][data-state=ready]:not([data-filling])"
        self.page.wait_for_selector(ready, timeout=60_000)

    def picker(self, slot):
        return self.form.locator(f"[data-slot={slot}] select[data-character-picker]")

    def pick(self, slot, name):
        self.picker(slot).select_option(label=name)
        self.wait()

    def tap(self, text):
        self.page.keyboard.press("Shift")
        self.form.get_by_role("button", name=text).locator("visible=true").first.tap()
        self.wait()

    def box(self, name):
        return self.form.locator(f"[name={name}]").first

    def holds(self, **values):
        for name, value in values.items():
            expect(self.box(name)).to_have_value(str(value))

    def says(self, slot, name):
        expect(self.picker(slot).locator("option:checked")).to_have_text(name)

    def mark(self):
        return self.form.locator("[data-mark]:visible")


@pytest.mark.pyodide
def test_a_blow_goes_from_one_character_to_another(page, site_url):
    form = Form(page, site_url, "magus")
    form.characters.pick("Thief")
    form.open("attack")
    expect(form.picker("attacker").locator("option").nth(1)).to_have_text("Thief")
    form.pick("attacker", "Knight")
    form.pick("defender", "Knight")
    form.holds(te=52 + 10, ve=90 + 10 + 20, shield_ve=20, battle_experience=9)
    form.pick("defender", "Archer")
    form.holds(shield_ve=0, shield="", battle_experience=0)
    charge = form.form.locator("[name=situations][value=charge]").first
    charge.evaluate("box => box.click()")
    form.tap("Dagger")
    form.holds(te=52 + 10, weapon="dagger")
    expect(charge).to_be_checked()
    charge.evaluate("box => box.click()")

    form.box("te").fill("70")
    expect(form.mark()).to_contain_text("no longer Knight")
    form.tap("Fill again")
    expect(form.mark()).to_have_count(0)
    page.reload()
    form.wait()
    form.says("attacker", "Knight")
    form.holds(te=62)

    form.box("roll").fill("60")
    expect(form.form.locator("[data-output=hit]")).to_have_attribute("data-value", "true")
    form.form.locator("[data-lead]").first.tap()
    form.wait("damage")
    form.says("attacker", "Knight")
    form.says("defender", "Archer")
    form.holds(dice="1d10", fp=32, ep=11, sfe=1)
    form.box("roll").fill("5")
    form.tap("Write it down")
    assert form.characters.stored()["Archer"]["fp_lost"] == 5 - 1
    form.holds(fp=28, roll="")
    expect(form.mark()).to_have_count(0)
    form.tap("Undo")
    assert form.characters.stored()["Archer"]["fp_lost"] == 0
    form.holds(fp=32, roll=5)
    form.tap("Write it down")

    follow(page, form.characters.url)
    form.characters.wait().tap("undo")
    form.open("damage")
    form.holds(fp=32)
    form.pick("defender", "Typed in")
    form.holds(fp="", sfe=0)

    form.open("initiative")
    form.tap("The party")
    form.tap("The party")
    names = form.form.locator("ol [name=name]")
    assert [each.input_value() for each in names.all()] == ["Archer", "Knight", "Thief", "Wizard"]
    form.tap("Dagger")
    expect(form.form.locator("ol [name=ke]").nth(1)).to_have_value(str(16 + 6))

    form.open("compare")
    form.pick("attacker", "Knight")
    form.holds(te=52, weapon_value=10)
    expect(form.form.locator("thead").first).to_contain_text("Dagger")
    expect(form.mark()).to_have_count(0)
    form.open("combat-values")
    form.pick("attacker", "Knight")
    expect(form.form).to_contain_text("entered as totals")
    form.says("attacker", "Typed in")


def test_adnd_takes_the_same_way(page, site_url):
    form = Form(page, site_url, "adnd")
    brann, mira = (form.characters.stored()[name] for name in ("Brann", "Mira"))
    form.open("attack")
    form.pick("attacker", "Brann")
    form.pick("defender", "Mira")
    form.holds(thac0=brann["thac0"], modifier=brann["weapons"][0]["modifier"], ac=mira["ac"])
    form.box("roll").fill("20")
    expect(form.form.locator("[data-output=hit]")).to_have_attribute("data-value", "true")
    form.form.locator("[data-lead]").first.tap()
    form.wait("damage")
    form.holds(hp=mira["full_hp"], bonus=brann["weapons"][0]["bonus"])
    form.box("roll").fill("4")
    form.tap("Write it down")
    wounds = form.characters.stored()["Mira"]["hp_lost"]
    assert wounds == 4 + brann["weapons"][0]["bonus"]
    form.open("initiative")
    form.box("speed").fill("19")  # Brann's sample row is now the user's own, and he takes it.
    form.tap("The party")
    expect(form.form.locator("ol.rows > li")).to_have_count(4)
    form.holds(name="Brann", speed=brann["weapons"][0]["speed"])


def test_a_reader_with_no_characters_loads_none_of_this(page, site_url):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site_url}en/calculators/magus-attack/")
    page.wait_for_selector("[data-calculator][data-state=ready]", timeout=60_000)
    expect(page.locator("[data-character-picker]").first).to_be_hidden()
    assert not [url for url in fetched if "pick" in url or "/js/core/" in url]


def test_a_folded_calculator_names_whose_answer_it_shows(page, site_url):
    form = Form(page, site_url, "magus")
    form.open("attack")
    form.pick("defender", "Archer")
    form.pick("attacker", "Knight")
    form.box("te").fill("70")
    follow(page, f"{site_url}en/magus/attack/")
    names = page.locator("[data-calculator='magus.attack'] [data-names]")
    expect(names).to_have_text("Knight (edited) · Archer")
    expect(names).to_be_visible()
