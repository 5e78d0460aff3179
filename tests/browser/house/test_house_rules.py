"""A site of one's own, in the browser."""

import pytest
from playwright.sync_api import expect

from harcrend.builder import Builder
from harcrend.new.creating import create_site
from tests.browser.calculators.forms import Form
from tests.browser.fight.screen import FightScreen
from tests.browser.pages_server import PagesServer

NAME = '<b>Ősi</b> & "kard"'
FILES = {
    "tables/magus.melee_weapons.csv": (
        'Fegyver;Sebzés;KÉ;TÉ;VÉ;MRT;Vágó\r\n"<b>Ősi</b> & ""kard""";3k6+2;7;16;12;3;IGAZ\r\n'
        "Moonblade;2k6+2;7;16;12;3;IGAZ\r\n"  # The starter's foe carries it.
    ).encode("cp1250"),
    "calculators/_shares.py": b"LEADER = 2",
    "calculators/loot.py": b"""
import statistics
from fractions import Fraction

from calculators._shares import LEADER
from rules.house import Integer, Roll, calculator


@calculator("Loot")
def loot(gold=Integer(0, 1000, start=100), party=Integer(1, 9, start=3), luck=Roll(6)):
    share = Fraction(gold, party - 1 + LEADER)
    return {
        "share": str(share),
        "<i>median</i>": statistics.median([gold, party, 10]),
        "odd": 1 / (gold - 13),
    }
""",
    "pages/loot.md": b"# Loot\n\n::calculator loot\n\n::calculator magus.damage",
    "pages/magus/fight.md": b"# Fight\n\n::fight magus",
    "theme/templates/parts/footer.html": b"<footer>Fridays at seven</footer>",
}


@pytest.fixture(scope="module")
def own_url(tmp_path_factory):
    site = tmp_path_factory.mktemp("own")
    create_site(site, language="en")
    for name, content in FILES.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    Builder(site, site / "dist", base_url="/repo/").build()
    with PagesServer(site / "dist") as server:
        yield server.url


def test_a_changed_number_and_an_added_weapon_reach_page_form_and_fight(page, own_url):
    page.goto(own_url + "weapons/")
    expect(page.locator("article")).to_contain_text("by at least 40 is")
    expect(page.get_by_role("row", name=NAME)).to_contain_text("3d6+2")

    attack = Form.open(page, own_url, "magus.attack")
    attack.fill(te=60, ve=100)
    attack.shows(overstrike_roll=80)

    damage = Form.open(page, own_url, "magus.damage")
    damage.unfold()
    damage.control("weapon").select_option(label=NAME)
    expect(damage.control("dice")).to_have_value("3d6+2")
    expect(damage.control("cutting")).to_be_checked()

    fight = FightScreen(page, own_url, "magus", language=None).open()
    fight.tap("add")
    fight.tap(fight.fighters.locator("[data-panel]"))
    fight.press("Edit figures")
    form = fight.widget.locator("dialog[open] form")
    form.locator("[name=preset]").first.select_option(label=NAME)
    expect(form.locator("[name=dice]").first).to_have_value("3d6+2")
    fight.fill()
    assert "3k6+2" in str(fight.fight()).replace("3d6", "3k6")


def test_an_own_calculator_runs_with_its_imports(page, own_url):
    form = Form.open(page, own_url, "loot")
    form.fill(gold=7, party=4)
    form.shows(share="7/5")
    expect(form.root.locator("[data-part=headline]")).to_contain_text("<i>median</i>: 7")
    form.tap("roll")
    expect(form.control("luck")).not_to_have_value("")

    form.fill(gold=13)
    expect(form.root).to_contain_text("ZeroDivisionError")
    form.fill(gold=15)
    form.shows(share="3", odd=0.5)


def test_own_terms_colours_and_templates(page, own_url):
    page.goto(own_url + "falling/")
    expect(page.locator("footer")).to_have_text("Fridays at seven")
    expect(page.locator(".calculator-title a")).to_have_css("color", "rgb(91, 58, 140)")
    page.locator("a.term", has_text="Soft ground").first.tap()
    expect(page.get_by_text("Hay, deep snow")).to_be_visible()
