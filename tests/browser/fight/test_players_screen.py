import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen


@pytest.mark.pyodide
def test_the_players_window_follows_the_fight_offline_and_through_a_reload(page, site_url):
    gm = FightScreen(page, site_url, "magus").open()
    gm.main()
    page.context.set_offline(True)
    with page.expect_popup() as opened:
        gm.tap("players-screen")
    window = opened.value
    rows = window.locator("[data-players-screen] li")
    expect(rows).to_have_count(8)
    expect(rows.filter(has_text="Knight")).to_contain_text("44/44 Fp")

    gm.tap(gm.fighters.filter(has_text="Goblin").locator("[data-panel]"))
    gm.press("Hidden from the players")
    gm.tap("close")
    gm.main()
    expect(window.locator("h1")).to_have_text("Round 1")
    expect(rows).to_have_count(7)
    assert "Goblin" not in window.content()
    assert (window.workers, window.locator("script").count()) == ([], 0)

    page.context.set_offline(False)
    page.reload()
    gm.wait().tap("undo")
    expect(window.locator("h1")).to_have_text("Setting up")
    assert len(page.context.pages) == 2
