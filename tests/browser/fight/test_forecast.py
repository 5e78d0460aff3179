"""The forecast on the fight screen, with the real Python."""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen

PATIENCE = {"timeout": 120_000}
# Notes each moment at which a figure is in view though the rows are not those that it was about.
WATCH = """() => {
    const widget = document.querySelector("[data-fight]");
    const rows = () => widget.querySelectorAll("[data-combatant]").length;
    const figure = () => widget.querySelector("[data-output=win_chance]");
    const before = [rows(), widget.querySelector("[data-played]").dataset.played];
    window.outdated = 0;
    const look = () => {
        const played = widget.querySelector("[data-played]")?.dataset.played;
        const isSeen = figure()?.checkVisibility({visibilityProperty: true});
        if (rows() !== before[0] && played === before[1] && isSeen) window.outdated += 1;
        if (rows() === before[0] || played === before[1]) requestAnimationFrame(look);
    };
    look();
}"""


@pytest.mark.pyodide
def test_it_follows_the_foes_stops_and_waits_to_be_asked_in_a_fight(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    forecast = page.locator("[data-forecast]").first
    win, button = forecast.locator("[data-output=win_chance]"), forecast.locator("button")
    expect(forecast).to_be_hidden()

    screen.main()
    expect(forecast).to_have_attribute("data-forecast", "done", **PATIENCE)
    easy, height = float(win.get_attribute("data-value")), forecast.bounding_box()["height"]
    brief = screen.widget.locator(".thumb .brief")
    expect(brief).to_have_text(forecast.locator(".forecast-verdict").text_content())
    expect(brief).to_be_in_viewport()
    assert forecast.locator("tbody th").all_inner_texts() == ["Brann", "Ilka", "Vesk", "Mira"]

    page.evaluate(WATCH)
    for _ in range(8):
        screen.tap("add")
    assert page.evaluate("outdated") == 0
    expect(win).to_be_visible(**PATIENCE)
    screen.tap(button)
    expect(forecast).to_have_attribute("data-forecast", "stopped")
    assert float(win.get_attribute("data-value")) < easy - 0.2
    assert forecast.bounding_box()["height"] == height
    screen.tap(button)
    expect(forecast).to_have_attribute("data-forecast", "running")

    screen.main()
    expect(button).to_have_text("Will they survive?")
    expect(win).to_have_count(0)
    screen.tap(button)
    expect(win).to_be_visible(**PATIENCE)
    screen.main()
    expect(forecast).to_have_attribute("data-forecast", "idle")
    expect(win).to_have_count(0)
