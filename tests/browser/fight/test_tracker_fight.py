"""A site's own game, from its `site.toml` to a fight on a phone."""

import pytest
from playwright.sync_api import expect

from harcrend.builder import Builder
from tests.browser.fight.screen import FightScreen
from tests.browser.pages_server import PagesServer

SITE = """
title = "Barrows"
languages = ["en"]

[games.barrow]
title = "Barrow"

[games.barrow.fight]
initiative = "1d6!"
first = "highest"
points = ["HP", "STR"]
"""


@pytest.fixture
def screen(page, tmp_path):
    pages = tmp_path / "source" / "pages" / "en"
    (pages / "barrow").mkdir(parents=True)
    (tmp_path / "source" / "site.toml").write_text(SITE, encoding="utf-8")
    (pages / "index.md").write_text("# Barrows\n", encoding="utf-8")
    (pages / "barrow" / "fight.md").write_text("# Fight\n\n::fight barrow\n", encoding="utf-8")
    Builder(tmp_path / "source", tmp_path / "site", base_url="/repo/").build()
    with PagesServer(tmp_path / "site") as server:
        yield FightScreen(page, server.url, "barrow", language=None).open()


def test_a_fight_from_real_dice_to_a_file(screen, tmp_path):
    acting = screen.widget.locator("[data-combatant][aria-current] .name")
    screen.create()
    screen.fill(name="Győző", full_0=4, full_1=12, modifier=1)
    screen.tap("add")
    screen.tap("add")
    screen.main()

    # A 6 is rolled again, with nothing but digits to type.
    hero = screen.row("Győző").locator("input")
    for name, roll in {"Győző": 6, "Foe": 3, "Foe 2": 3}.items():
        screen.widget.get_by_label(f"{name}: initiative roll", exact=True).fill(str(roll))
    screen.main()
    expect(screen.widget.locator(".not-final")).to_contain_text("Győző")
    expect(hero).to_be_focused()
    screen.page.keyboard.press("Backspace")
    expect(hero).to_have_value("6")
    expect(screen.widget.locator(".not-final")).to_have_count(0)
    screen.main()
    screen.open().type(hero, 2)
    expect(screen.row("Győző").locator(".kept")).to_have_text("6+")
    screen.main()
    expect(screen.row("Győző").locator(".score")).to_have_text("Initiative 9")
    expect(screen.widget.locator(".by-phone")).to_have_count(0)

    # An amount that was never saved does not wait for a later blow.
    expect(acting).to_have_text("Győző")
    screen.press("Foe 2")
    screen.widget.locator("dialog[open] [name=amount_1]").fill("5")
    screen.page.keyboard.press("Escape")
    screen.press("Foe")
    screen.fill(amount_0=3)
    screen.press("Foe 2")
    screen.fill(amount_0=12)
    screen.open_panel("Győző")
    screen.tap("add_effect")
    screen.fill(effect="<i>blessed</i>", rounds=1)
    expect(screen.row("Győző")).to_contain_text("<i>blessed</i>, 1 round")
    assert screen.gauges() == {"Győző": [4, 12], "Foe": [7, 10], "Foe 2": [0, 10]}

    screen.main()
    expect(screen.row("Foe 2").locator(".at-once")).to_be_visible()
    screen.tap("add")
    expect(acting).to_have_text("Foe")
    expect(screen.widget.locator(".latest .by-phone")).to_have_text("Rolled by the phone")
    screen.tap("undo")

    file = tmp_path / "fight.json"
    file.write_text(screen.download(), encoding="utf-8")
    screen.tap("new_fight")
    expect(screen.fighters).to_have_count(1)
    screen.load(file)
    for _ in range(3):
        screen.main()
    expect(screen.open().widget.locator("[data-part=round]")).to_contain_text("Round 2")
    expect(acting).to_have_text("Győző")
    expect(screen.row("Győző")).not_to_contain_text("blessed")
    assert screen.gauges() == {"Győző": [4, 12], "Foe": [7, 10], "Foe 2": [0, 10]}
