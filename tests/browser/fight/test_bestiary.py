"""From the bestiary into the fight."""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen


def take(page, name):
    page.get_by_role("link", name=f"To the fight: {name}", exact=True).tap()


@pytest.mark.pyodide
def test_a_foe_joins_once_in_one_tap(page, site_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site_url}en/magus/foes/")
    page.locator(".table-filter input").fill("bandit")
    expect(page.locator("[data-bestiary] tbody tr:visible")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [url for url in asked if "/runtime/" in url or "/core/" in url] == []

    screen = FightScreen(page, site_url, "magus")
    take(page, "Bandit")
    expect(screen.fighters).to_have_count(1, timeout=60_000)
    expect(screen.widget.locator("[data-part=latest]")).to_contain_text("Bandit")
    screen.wait()
    page.go_back()
    expect(page.locator("[data-bestiary] tbody tr:visible")).to_have_count(2)
    page.go_forward()
    assert screen.wait().gauges() == {"Bandit": [20, 10]}
    page.reload()
    assert screen.wait().gauges() == {"Bandit": [20, 10]}

    page.go_back()
    take(page, "Bandit")
    expect(screen.fighters.locator(".name")).to_have_text(["Bandit", "Bandit 2"])
    screen.wait().tap("undo")
    expect(screen.fighters.locator(".name")).to_have_text(["Bandit"])


def test_a_foe_joins_a_fight_under_way_and_an_unknown_one_is_named(screen, site_url):
    page, before = screen.page, screen.gauges()
    page.goto(f"{site_url}en/adnd/foes/")
    take(page, "Troll")
    expect(screen.row("Troll")).to_be_visible()
    assert screen.wait().gauges() == before | {"Troll": [36]}
    assert screen.fight()["round"] == 1

    page.goto(f"{screen.url}#foe=dragon")
    expect(screen.notice("refused")).to_contain_text("dragon")
    assert screen.wait().gauges() == before | {"Troll": [36]}
