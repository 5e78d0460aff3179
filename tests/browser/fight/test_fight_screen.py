from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen
from tests.fights import BUNDLED_FIGHTS

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run("[data-fight]", {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
})).violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`))"""
MISFITS = """() => [
    ...[document.documentElement, ...document.querySelectorAll("dialog[open]")]
        .filter(box => box.scrollWidth > box.clientWidth)
        .map(box => `${box.tagName} scrolls sideways`),
    ...[...document.querySelectorAll("[data-fight] :is(button, input, select, summary)")]
        .filter(control => control.checkVisibility())
        .filter(({offsetWidth, offsetHeight}) => Math.min(offsetWidth, offsetHeight) < 42)
        .map(control => control.outerHTML),
    ...[...document.querySelectorAll("[data-fight] [style]")].map(each => each.outerHTML),
]"""
FAKE_WAKE_LOCK = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {value: {
    async request() {
        let isHeld = true;
        locks += 1;
        return {release() { locks -= isHeld; isHeld = false; }};
    },
}});"""


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_add_and_undo_stay_in_view_during_the_setup(page, site_url, game):
    screen = FightScreen(page, site_url, game, "hu").open()
    for count in range(1, 13):
        for action in ("add", "undo"):
            expect(screen.widget.locator(f"[data-action={action}]")).to_be_in_viewport(ratio=1)
        screen.tap("add")
        expect(screen.fighters).to_have_count(count)
    screen.tap("undo")
    expect(screen.fighters).to_have_count(11)


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
@pytest.mark.parametrize(("language", "scheme"), [("hu", "light"), ("en", "dark")])
def test_every_stage_fits_320_px_and_passes_axe(new_page, site_url, game, language, scheme):
    # Tall, because axe takes a row that is scrolled half under the bar for a small target.
    size = {"width": 320, "height": 2400}
    page = new_page(viewport=size, has_touch=True, color_scheme=scheme)
    screen = FightScreen(page, site_url, game, language).open()
    page.evaluate(AXE.read_text(encoding="utf-8"))

    def check():
        assert page.evaluate(MISFITS) == []
        assert page.evaluate(VIOLATIONS) == []

    for _ in range(3):
        screen.main()
        check()
    screen.tap(screen.fighters.last.locator("[data-panel]"))
    check()
    screen.tap("edit")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    check()
    screen.fill(name="W" * 100)
    for _ in range(6):
        screen.main()
    check()
    screen.tap("log")
    check()
    screen.tap("close")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(MISFITS) == []


def test_a_bad_roll_gets_a_message_and_the_other_rolls_stay(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    screen.main()
    screen.main()
    brann, ilka = (screen.row(name).locator("input") for name in ("Brann", "Ilka"))
    screen.type(brann, 7)
    page.keyboard.press("Enter")
    page.keyboard.type("11")
    screen.open_panel("Orc")
    screen.tap("remove")
    screen.main()
    expect(screen.row("Ilka").locator(".fault")).to_be_visible()
    expect(ilka).to_be_focused()
    expect(brann).to_have_value("7")
    ilka.fill("0")
    screen.main()
    expect(screen.row("Brann").locator(".score")).to_have_text("Initiative 12")
    expect(screen.row("Ilka").locator(".score")).to_have_text("Initiative 17")


def test_a_fighter_is_entered_with_presets_and_a_name_that_stays_text(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    name = '<b>Ork</b> & "Tsa"'
    screen.create()
    form = page.locator("dialog[open] form")
    form.locator("[name=armour]").select_option("plate_mail")
    form.locator("[name=weapon]").select_option("halberd")
    expect(form.locator("[name=dice]")).to_have_value("1d10")
    screen.fill(name=name, full_hp="many")
    expect(form.locator("[name=full_hp]")).to_have_attribute("aria-invalid", "true")
    screen.fill(full_hp=31)
    expect(screen.row(name)).to_contain_text("AC 3 THAC0 20 Halberd")
    assert screen.gauges() == {name: [31]}
    screen.tap("log")
    expect(page.locator("[data-part=log]")).to_have_text(f"{name} joins")


def test_the_keyboard_runs_an_attack_and_the_result_is_announced(screen):
    screen.box.focus()
    for roll, news in ((20, "rolled 20"), (1, "hp left")):
        screen.page.keyboard.type(str(roll))
        screen.page.keyboard.press("Enter")
        expect(screen.widget.locator("[data-announce]")).to_contain_text(news)
        expect(screen.box).to_be_focused()
        expect(screen.box).to_have_value("")


def test_the_screen_is_kept_awake_until_the_page_is_left(page, site_url):
    page.add_init_script(FAKE_WAKE_LOCK)
    screen = FightScreen(page, site_url, "adnd").open()
    screen.tap("awake")
    expect(screen.widget.locator("[data-action=awake]")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("locks") == 1
    page.locator("main").get_by_role("link", name="movement", exact=True).first.tap()
    expect(screen.widget).to_have_count(0)
    assert page.evaluate("locks") == 0


def test_a_calculator_loads_nothing_of_the_fight(page, site_url):
    page.goto(f"{site_url}calculators/adnd-attack/")
    expect(page.locator("form[data-calculator]")).to_have_attribute("data-state", "ready")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert loaded
    assert [url for url in loaded if "fight" in url] == []
