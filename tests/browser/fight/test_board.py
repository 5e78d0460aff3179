"""Nothing jumps, and nothing is lost on the way to a rule or back to the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen
from tests.fights import BUNDLED_FIGHTS


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_the_prompt_and_the_big_button_hold_still_and_the_actor_is_in_view(page, site_url, game):
    screen = FightScreen(page, site_url, game, "hu").open()
    prompt, main, actor = map(
        screen.widget.locator, (".prompt", "[data-key=main]", "[aria-current]")
    )
    screen.main()
    screen.main()
    places = set()
    for _ in range(14):
        screen.main()
        box, button = prompt.bounding_box(), main.bounding_box()
        edges = box["y"], box["height"], button["y"], button["x"] + button["width"]
        places.add(tuple(map(round, edges)))
        if actor.count():
            expect(actor).to_be_in_viewport(ratio=0.99)
    assert len(places) == 1


def test_a_wide_screen_has_the_order_the_prompt_and_the_log_side_by_side(new_page, site_url):
    page = new_page(viewport={"width": 1280, "height": 800}, has_touch=True)
    screen = FightScreen(page, site_url, "adnd").open()
    for _ in range(3):
        screen.main()
    screen.roll(20)
    screen.roll(1)
    parts = [screen.widget.locator(f"[data-part={name}]") for name in ("fighters", "prompt", "log")]
    order, prompt, log = (part.bounding_box() for part in parts)
    assert order["x"] + order["width"] < prompt["x"] < prompt["x"] + prompt["width"] < log["x"]
    newest = parts[2].locator("summary").first
    expect(newest).to_be_in_viewport()
    expect(newest.locator(".told")).to_contain_text(["rolled 20", "deals"])
    screen.tap("undo")
    expect(newest.locator(".told")).to_have_count(1)


def test_a_rule_opens_over_the_fight_and_closes_back_to_it_offline_too(new_page, server):
    page = new_page(service_workers="allow")
    screen = FightScreen(page, server.url, "adnd").open()
    for _ in range(3):
        screen.main()
    screen.roll(20)
    screen.type(screen.box, 4)
    stored, rule = screen.stored(), screen.widget.locator("[data-dialog=rule]")
    page.wait_for_selector("html[data-offline=ready]", timeout=120_000)
    page.context.set_offline(True)

    def closed():
        expect(rule).to_be_hidden()
        page.wait_for_function("() => !history.state?.rule")
        assert (page.url, screen.stored()) == (screen.url, stored)
        expect(screen.box).to_have_value("4")

    screen.tap("log")
    screen.tap(screen.widget.locator("[data-part=log] summary").first)
    link = screen.widget.locator("[data-part=log]").get_by_role("link", name="THAC0").first
    for leave in (page.go_back, lambda: screen.tap(rule.locator("[data-action=close]"))):
        screen.tap(link)
        expect(rule.locator("[data-target]")).to_contain_text("THAC0")
        expect(rule.locator("[data-target]")).to_be_in_viewport()
        leave()
        closed()
    screen.tap("close")

    screen.tap("search")
    page.keyboard.type("parrying")
    page.keyboard.press("Enter")
    expect(rule.locator("[data-target]")).to_contain_text("Parry")
    page.reload()
    expect(rule.locator("[data-target]")).to_contain_text("Parry")
    screen.wait().tap(rule.locator(".closing a"))
    expect(screen.widget).to_have_count(0)
    expect(page.locator("main [data-target]")).to_contain_text("Parry")
    page.go_back()
    screen.wait()
    closed()


@pytest.mark.pyodide
def test_the_fight_is_back_before_python_and_a_tap_made_meanwhile_counts_once(screen):
    page, held = screen.page, []
    shown, steps = (screen.title.inner_text(), screen.gauges()), len(screen.stored()["done"])
    page.context.route("**/*.wasm", lambda route: held.append(route))
    with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        page.reload()
    expect(screen.widget).to_have_attribute("data-recalled", "")
    expect(screen.title).to_be_visible()
    assert (screen.title.inner_text(), screen.gauges()) == shown
    screen.type(screen.box, 20)
    for _ in range(2):
        screen.pause()
        screen.widget.locator("[data-key=main]").tap()
    assert screen.widget.get_attribute("data-state") != "ready"
    # The first request tries the browser's cache alone, and a second one follows it.
    page.context.route("**/*.wasm", lambda route: route.continue_())
    held[0].continue_()
    expect(screen.widget.locator(".latest")).to_contain_text("rolled 20", timeout=60_000)
    assert len(screen.wait().stored()["done"]) == steps + 1
