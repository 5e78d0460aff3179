"""No tap, key or reload destroys what was typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen

# Makes Python raise, as a bug would, when it is asked to show a fight.
BREAK_DRAWING = """const send = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    if (message.request && sessionStorage.getItem("bug")) {
        message.request = message.request.replace('"command":"show"', '"command":"bug"');
    }
    send.call(this, message, ...rest);
};"""


def revisions(screen):
    return len(screen.stored()["done"])


def test_a_double_tap_is_one_step_and_two_taps_are_two(screen):
    main, add, undo = (
        screen.widget.locator(each)
        for each in ("[data-key=main]", "[data-action=add]", "[data-action=undo]")
    )
    before = revisions(screen)
    screen.type(screen.box, 1)
    screen.tap_twice(main, gap_ms=200)
    assert revisions(screen) == before + 1
    assert "by_phone" not in screen.stored()["done"][-1]
    screen.tap_twice(add, gap_ms=200)
    expect(screen.fighters).to_have_count(9)
    screen.tap_twice(undo, gap_ms=200)
    assert revisions(screen) == before + 1
    screen.tap_twice(undo, gap_ms=400)
    assert revisions(screen) == before - 1

    # The second half lands on whatever the first has put under the finger.
    stored = screen.stored()
    screen.tap_twice(screen.row("Orc").locator("[data-panel]"), gap_ms=200)
    expect(screen.widget.locator("[data-dialog=panel]")).to_be_visible()
    assert screen.stored() == stored
    screen.tap_twice(screen.widget.locator("dialog[open] [data-action=remove]"), gap_ms=200)
    expect(screen.fighters).to_have_count(7)
    expect(screen.widget.locator("dialog[open]")).to_have_count(0)
    assert revisions(screen) == before

    # However slow the phone, a tap made before the answer has come does not answer the next prompt.
    main.evaluate("button => { button.click(); button.click(); }")
    assert revisions(screen.wait()) == before + 1


def test_typed_rolls_outlast_a_reload_an_undo_and_changes_to_others(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    screen.main()
    screen.main()
    brann, ilka, vesk = (screen.row(name).locator("input") for name in ("Brann", "Ilka", "Vesk"))
    screen.type(brann, 7)
    screen.type(ilka, 2)
    screen.open()
    expect(brann).to_have_value("7")
    screen.main()
    expect(screen.widget.locator(".latest")).to_contain_text("The phone rolled for: Vesk, Mira")
    screen.type(screen.box, 14)
    title = screen.title.inner_text()
    screen.open().tap("undo")
    for box, value in ((brann, "7"), (ilka, "2"), (vesk, "")):
        expect(box).to_have_value(value)
    screen.tap("redo")
    screen.tap("add")
    expect(screen.title).to_have_text(title)
    expect(screen.box).to_have_value("14")
    screen.tap(screen.widget.locator("[aria-current] [data-panel]"))
    screen.tap("skip")
    expect(screen.box).to_have_value("")


def test_a_half_filled_form_is_kept_until_it_is_saved_or_cancelled(screen):
    page, dialog = screen.page, screen.widget.locator("dialog[open]:has(form)")
    name = dialog.locator("[name=name]").first
    screen.open_panel("Orc")
    screen.tap("edit")
    name.fill("Győző")
    page.touchscreen.tap(180, 5)
    expect(name).to_have_value("Győző")
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    screen.tap("edit")
    expect(name).to_have_value("Győző")
    expect(dialog.locator("[data-restored]")).to_be_visible()
    screen.open()
    expect(name).to_have_value("Győző")
    page.goto(f"{screen.url}../../about/")
    page.go_back()
    screen.wait()
    expect(name).to_have_value("Győző")

    screen.tap("cancel")
    screen.tap("close")
    screen.tap("restore")
    expect(name).to_have_value("Győző")
    screen.fill()
    expect(screen.row("Győző")).to_be_visible()

    screen.create()
    expect(name).to_have_value("")
    name.fill("Nobody")
    screen.tap("cancel")
    screen.open().create()
    expect(name).to_have_value("")


@pytest.mark.pyodide
def test_a_bug_in_drawing_is_called_one_and_the_fight_stays_saved(new_page, site_url):
    page = new_page(allow_errors=True)
    page.add_init_script(BREAK_DRAWING)
    screen = FightScreen(page, site_url, "adnd").open()
    screen.main()
    stored = screen.stored()
    page.evaluate("sessionStorage.setItem('bug', 'yes')")
    page.reload()
    expect(screen.notice("undrawn")).to_be_visible(timeout=60_000)
    expect(screen.notice("unreadable")).to_be_hidden()
    expect(screen.title).to_be_hidden()
    assert screen.stored() == stored
    page.evaluate("sessionStorage.removeItem('bug')")
    screen.tap("clear")
    expect(screen.fighters).to_have_count(0)
    expect(screen.notice("undrawn")).to_be_hidden()
    screen.tap("undo")
    assert screen.fight() == stored["records"]["fight"]
