import pytest
from playwright.sync_api import expect

from tests.browser.calculators.forms import Form
from tests.browser.offline.device import follow

WIDE = {"width": 1280, "height": 800}
DRAWN = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
TO_READING_LINE = "place => scrollBy(0, place.getBoundingClientRect().top - innerHeight / 5)"


def read(page, url, anchor):
    page.goto(url, wait_until="networkidle")
    page.locator(f'[id="{anchor}"]').evaluate(TO_READING_LINE)
    expect(page.locator("[data-language-switch]")).to_have_js_property("hash", f"#{anchor}")


def arrives(page, anchor):
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(f'[id="{anchor}"]')).to_be_in_viewport()


@pytest.mark.parametrize(
    ("path", "anchor"), [("magus/book/", "magus/damage/maiming"), ("rulings/", "magus-riding")]
)
def test_the_language_switch_keeps_the_place_on_a_long_page(page, site_url, path, anchor):
    read(page, site_url + path, anchor)
    page.get_by_role("link", name="English").tap()
    arrives(page, anchor)


def test_the_keyboard_reaches_the_switch_and_the_menu(new_page, site_url):
    page = new_page(viewport=WIDE)
    read(page, site_url + "adnd/movement/", "withdrawal")
    page.locator("#withdrawal ~ p a").first.evaluate("link => link.focus({preventScroll: true})")
    switch = page.locator("[data-language-switch]")
    for _ in range(100):
        page.keyboard.press("Shift+Tab")
        page.evaluate(DRAWN)
        if switch.evaluate("link => link === document.activeElement"):
            break
    expect(page.locator("#withdrawal")).not_to_be_in_viewport()
    page.keyboard.press("Enter")
    arrives(page, "withdrawal")

    page.goto(site_url + "en/adnd/round/", wait_until="networkidle")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".site-menu [aria-current]")).to_be_focused()


def test_tab_goes_round_an_open_sheet(page, notes_url):
    page.goto(notes_url + "war/archery/", wait_until="networkidle")
    opener = page.get_by_role("button", name="Contents")
    opener.press("Enter")
    stops = page.locator(".page-contents a")
    for key, stop in (("Tab", 0), ("Shift+Tab", 2), ("Tab", 0), ("Tab", 1)):
        page.keyboard.press(key)
        expect(stops.nth(stop)).to_be_focused()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()

    page.get_by_role("button", name="Menu").press("Enter")
    for _ in range(12):
        page.keyboard.press("Tab")
        expect(page.locator(".site-menu :focus")).to_have_count(1)


@pytest.mark.parametrize("device", [{}, {"viewport": WIDE}], ids=["phone", "desktop"])
def test_back_and_a_reload_return_to_the_place_below_an_open_calculator(new_page, site_url, device):
    page = new_page(**device)
    heading = page.locator("#weather")

    def is_in_place():
        expect(page.locator(".opener")).to_have_attribute("open", "")
        expect(page.locator("form[data-calculator]")).to_have_attribute("data-state", "ready")
        page.evaluate(DRAWN)
        assert heading.bounding_box()["y"] == pytest.approx(top, abs=2)

    page.goto(site_url + "en/magus/aiming/")
    form = Form(page, "magus.aiming")
    form.unfold()
    form.fill(ce=35)
    form.ready()
    heading.evaluate(TO_READING_LINE)
    page.evaluate(DRAWN)
    top = heading.bounding_box()["y"]
    page.reload()
    is_in_place()

    form.unfold()
    heading.evaluate(TO_READING_LINE)
    follow(page, site_url + "en/about/")
    expect(heading).to_have_count(0)
    page.go_back()
    is_in_place()

    page.goto(site_url + "en/about/")
    page.go_back()
    is_in_place()


def test_tabbing_through_the_header_does_not_scroll(new_page, site_url):
    page = new_page(viewport=WIDE)
    read(page, site_url + "adnd/movement/", "withdrawal")
    before = page.evaluate("scrollY")
    page.locator(".brand").evaluate("link => link.focus({preventScroll: true})")
    for key in ["Tab"] * 4 + ["Shift+Tab"] * 4:
        page.keyboard.press(key)
        expect(page.locator(".site-header :focus")).to_have_count(1)
        assert page.evaluate("scrollY") == before
