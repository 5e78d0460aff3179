"""Nothing jumps, and nothing is lost on the way to a rule or back to the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.fight.screen import FightScreen
from tests.fights import BUNDLED_FIGHTS

# The room in the prompt that nothing stands in, and the fighters of whom the card hides nothing.
ROOM = """() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [prompt, card] = [box(".prompt"), box(".thumb")];
    const asked = box(".asked > :last-child").bottom - prompt.top;
    const rows = [...document.querySelectorAll("[data-combatant]")];
    return {
        empty: prompt.height - box(".folds").height - asked,
        fighters: rows.filter((row) => row.getBoundingClientRect().bottom <= card.top).length,
    };
}"""
# Whether each line of the text is on the screen, with nothing over it.
IS_UNCLIPPED = """(element) => [...element.getClientRects()].every(({left, top, right, bottom}) =>
    [[left + 2, top + 2], [right - 2, bottom - 2]].every(
        ([x, y]) => element.parentElement.contains(document.elementFromPoint(x, y))))"""


@pytest.mark.parametrize(
    ("game", "size"), [*((game, (360, 740)) for game in BUNDLED_FIGHTS), ("magus", (740, 360))]
)
def test_the_list_and_the_big_button_hold_still_and_no_room_is_empty(page, site_url, game, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    screen = FightScreen(page, site_url, game, "hu").open()
    main, actor = map(screen.widget.locator, ("[data-key=main]", "[aria-current]"))
    for _ in range(2):
        expect(main).to_be_in_viewport(ratio=1)
        screen.main()
    places, shown = set(), []
    for _ in range(14):
        screen.main()
        for each in (main, screen.title, *actor.all()):
            expect(each).to_be_in_viewport(ratio=0.99)
        top, button = screen.widget.locator(".roster").bounding_box()["y"], main.bounding_box()
        places.add(tuple(map(round, (top, button["y"], button["x"] + button["width"]))))
        room = page.evaluate(ROOM)
        assert room["empty"] < 10
        shown.append(room["fighters"])
    assert len(places) == 1
    assert size == (740, 360) or max(shown) >= 6


@pytest.mark.parametrize("pixels", [21, 32])
def test_large_text_clips_no_line_of_the_answer(page, site_url, pixels):
    # The browser's own setting, as media queries do not follow a style's font size.
    sizes = {"standard": pixels}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})
    screen = FightScreen(page, site_url, "magus", "hu").open()
    for _ in range(2):
        screen.main()
    screen.initiative({"Lovag": 99})
    line = screen.headline.get_by_text("Túlütés")
    assert line.evaluate(IS_UNCLIPPED)
    expect(screen.widget.locator("[data-key=main]")).to_be_in_viewport(ratio=1)

    page.goto(f"{site_url}calculators/magus-attack/")
    expect(page.locator("form[data-calculator]")).to_have_attribute("data-state", "ready")
    line = page.locator(".headline").get_by_text("Túlütés")
    line.scroll_into_view_if_needed()
    assert line.evaluate(IS_UNCLIPPED)


def test_only_what_is_lost_is_red(screen):
    def is_red(element, colour):
        rgb = element.evaluate("(each, name) => getComputedStyle(each)[name]", colour)
        red, green, _ = map(int, re.findall(r"\d+", rgb))
        return red > green

    bar = screen.row("Brann").locator(".gauge svg")
    assert not is_red(bar.locator("rect"), "fill")
    assert is_red(bar, "backgroundColor")
    screen.open_panel("Brann")
    screen.tap("change_hit_points")
    screen.fill(damage=23)
    assert is_red(bar.locator("rect"), "fill")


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
    assert order["x"] < 40
    menu = page.locator("#_menu")
    expect(menu).to_be_hidden()
    screen.tap(page.get_by_role("button", name="Menu"))
    expect(menu.get_by_role("link", name="Home")).to_be_in_viewport()
    page.keyboard.press("Escape")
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
    before, rule = screen.stored(), screen.widget.locator("[data-dialog=rule]")
    page.wait_for_selector("html[data-offline=ready]", timeout=120_000)
    page.context.set_offline(True)

    def closed():
        expect(rule).to_be_hidden()
        page.wait_for_function("() => !history.state?.rule")
        assert (page.url, screen.stored()) == (screen.url, before)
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

    # It is put back before the table is read, and goes again if that has moved on.
    stored.write(page, screen.game, {"fight": screen.fight() | {"round": 7}}, is_heard=False)
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.reload()
    expect(screen.widget).to_have_attribute("data-undrawn", "")
    expect(screen.title).to_be_hidden()
    expect(screen.fighters.first).to_be_hidden()


def test_the_board_fills_a_phones_width(page, site_url):
    screen = FightScreen(page, site_url, "magus", "hu").open()
    assert screen.widget.locator(".board").bounding_box()["width"] >= 360 - 2 * 16
