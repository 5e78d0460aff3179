"""A calculator while its runtime is slow, broken or impossible."""

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.forms import Form

WASM = "**/*.wasm"


@pytest.mark.pyodide
def test_what_is_typed_while_loading_is_kept(page, site_url):
    held = []
    page.context.route(WASM, lambda route: held.append(route))
    page.goto(site_url + "magus/aiming/")
    form = Form(page, "magus.aiming")
    form.fill(ce=35, distance=40)
    form.reaches("loading")
    expect(form.root.locator("progress")).to_be_visible()
    expect(form.root.locator("[data-output]")).to_have_count(0)
    form.tap("roll")
    while not held:
        page.wait_for_timeout(20)
    # The first request tries the browser's cache alone, and a second one follows it.
    page.context.route(WASM, lambda route: route.continue_())
    held[0].continue_()
    form.ready().shows(needed_roll=71)
    expect(form.control("roll")).not_to_have_value("")
    form.shows(hit=int(form.control("roll").input_value()) >= 71)


@pytest.mark.pyodide
def test_a_broken_download_can_be_tried_again(page, site_url):
    page.context.route(WASM, lambda route: route.abort())
    page.goto(site_url + "magus/aiming/")
    form = Form(page, "magus.aiming")
    form.fill(ce=35)
    form.reaches("failed")
    expect(form.root.locator("[data-reason=download]")).to_be_visible()
    expect(page.locator("#weather")).to_be_visible()
    form.fill(distance=40)
    expect(form.root.locator("[data-output]")).to_have_count(0)
    page.context.unroute(WASM)
    form.tap("retry")
    form.ready().shows(needed_roll=71)


def test_without_webassembly_there_is_a_message_and_no_retry(page, site_url):
    page.add_init_script("delete window.WebAssembly")
    page.goto(site_url + "calculators/magus-aiming/")
    form = Form(page, "magus.aiming").reaches("failed")
    expect(form.root.locator("[data-reason=unsupported]")).to_contain_text("WebAssembly")
    expect(form.root.locator("[data-action=retry]:visible")).to_have_count(0)
    form.shows(target_ve=30 + 20 + 35)


@pytest.mark.pyodide
def test_the_built_answer_never_stands_for_remembered_inputs(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    form.fill(ce=77)
    form.shows(needed_roll=9)
    page.add_init_script("if (location.host) localStorage.removeItem('harcrend:/repo/:last-shown')")

    for held in ("**/js/main.js", WASM):
        page.context.route(held, lambda route: None)
        for address in ("calculators/magus-aiming/", "magus/aiming/"):
            page.goto(site_url + address, wait_until="commit")
            if held == WASM:
                expect(form.control("ce")).to_have_value("77")
            expect(form.root.locator("[data-pending]")).to_have_text("Töltődik a kalkulátor…")
            expect(form.root.locator("[data-pending]")).to_be_visible()
            expect(form.headline).to_be_hidden()
        page.goto("about:blank")
        page.context.unroute(held)


def test_a_fault_in_drawing_the_answer_is_not_blamed_on_the_values(new_page, site_url):
    page = new_page(allow_errors=True)
    form = Form.open(page, site_url + "en/", "dice")
    form.headline.evaluate("""part => Object.defineProperty(part, "innerHTML", {
        set() { throw new Error("cannot draw"); }
    })""")
    form.fill(at_least=3)
    expect(form.root.locator("[data-pending]")).to_contain_text("the page failed to show it")
    expect(form.root.locator("[data-output]")).to_have_count(0)


def test_typing_before_the_scripts_come_keeps_the_focus_and_the_saved_list(page, site_url):
    form = Form.open(page, site_url, "magus.initiative")
    form.control("name").last.fill("Troll")
    page.wait_for_function("() => localStorage.length > 0")

    slow = page.context.new_page()
    held = []
    slow.route("**/calculator/connect.js", lambda route: held.append(route))
    with slow.expect_request("**/calculator/connect.js"):
        slow.goto(site_url + "calculators/magus-initiative/", wait_until="commit")
    early = Form(slow, "magus.initiative")
    early.control("ke").first.fill("4")
    held[0].continue_()
    early.ready()
    slow.keyboard.type("0")
    expect(early.control("ke").first).to_have_value("40")
    expect(early.notice("other_list")).to_be_visible()
    assert "Troll" in page.evaluate("JSON.stringify(localStorage)")
