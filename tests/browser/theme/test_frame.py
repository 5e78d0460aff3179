"""The frame around the bundled rules, and around a plain folder of notes."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("home", "names"),
    [("", ("Célzás", "Sebzés", "Kezdeményezés")), ("en/", ("Aiming", "Damage", "Initiative"))],
)
def test_the_common_calculators_are_one_tap_from_home(page, site_url, home, names):
    page.goto(site_url + home)
    aiming, damage, initiative = names
    for game, name, calculator in [
        ("magus", aiming, "aiming"),
        ("magus", damage, "damage"),
        ("magus", initiative, "initiative"),
        ("adnd", initiative, "initiative"),
    ]:
        link = page.locator(f".shortcuts[data-game={game}]").get_by_role("link", name=name)
        expect(link).to_be_in_viewport(ratio=1)
        assert link.evaluate("a => a.href") == f"{site_url}{home}calculators/{game}-{calculator}/"


@pytest.mark.parametrize("game", ["magus", "adnd"])
def test_a_fight_is_one_tap_from_home(page, site_url, game):
    page.goto(site_url)
    button = page.locator(f".shortcuts[data-game={game}] .button.primary")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    fight = page.locator(f"[data-fight={game}]")
    expect(fight).to_have_attribute("data-state", "ready", timeout=60_000)


def test_python_starts_once_for_many_pages(page, site_url):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(site_url)
    for name in ("Célzás", "Sebzés"):
        page.locator(".shortcuts[data-game=magus]").get_by_role("link", name=name).click()
        expect(page.locator("form[data-calculator]")).to_have_attribute(
            "data-state", "ready", timeout=60_000
        )
        page.go_back()
    assert len(workers) == 1


def test_the_language_switch_keeps_the_section_being_read(page, site_url):
    page.goto(site_url + "magus/damage/#sfe")
    page.locator("#maiming").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator(".page-contents [aria-current]")).to_have_attribute("href", "#maiming")
    page.get_by_role("link", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert page.url == site_url + "en/magus/damage/#maiming"
    expect(page.locator("#maiming")).to_be_in_viewport()


def test_the_language_switch_carries_a_fragment_that_names_nothing(page, site_url):
    page.goto(site_url + "adnd/round/#c=inputs")
    switch = page.get_by_role("link", name="English")
    expect(switch).to_have_js_property("href", site_url + "en/adnd/round/#c=inputs")


def test_the_accent_follows_the_game(page, site_url):
    accent = "getComputedStyle(document.documentElement).getPropertyValue('--accent')"
    page.goto(site_url + "adnd/")
    loaded = page.evaluate(accent)
    page.locator(".brand").click()
    expect(page.locator(".shortcuts").first).to_be_visible()
    assert page.evaluate(accent) != loaded
    page.go_back()
    expect(page.locator(".shortcuts")).to_have_count(0)
    assert page.evaluate(accent) == loaded


def test_a_wide_table_scrolls_in_its_box_with_its_first_column_pinned(page, site_url):
    page.set_viewport_size({"width": 240, "height": 740})
    page.goto(site_url + "adnd/equipment/")
    box = page.locator(".table-box").nth(1)
    first, second = (box.locator("thead th").nth(column) for column in (0, 1))
    before = first.bounding_box()["x"], second.bounding_box()["x"]
    box.evaluate("box => { box.scrollLeft = 10; }")
    assert (first.bounding_box()["x"], second.bounding_box()["x"]) == (before[0], before[1] - 10)


def test_a_widget_that_fails_is_reported_and_spares_the_rest(new_page, site_url):
    page = new_page(allow_errors=True)
    page.route("**/calculator/mount.js", lambda route: route.abort())
    page.goto(site_url + "en/magus/damage/#maiming")
    expect(page.locator("form[data-calculator]").first).to_have_attribute("data-state", "failed")
    expect(page.get_by_text("Part of this page did not load")).to_be_visible()
    expect(page.locator(".page-contents [aria-current]")).to_have_attribute("href", "#maiming")


def test_no_page_scrolls_sideways_at_320_px_even_with_doubled_text(new_page, built_site, site_url):
    page = new_page(viewport={"width": 320, "height": 640}, java_script_enabled=False)
    too_wide = []
    for file in sorted(built_site.rglob("index.html")):
        path = file.relative_to(built_site).as_posix()
        page.goto(site_url + path)
        for size in ("100%", "200%"):
            page.evaluate("size => { document.documentElement.style.fontSize = size; }", size)
            if page.evaluate("document.documentElement.scrollWidth") > 320:
                too_wide.append((path, size))
    assert too_wide == []


def test_a_tap_beside_a_sheet_only_closes_it(page, notes_url):
    page.goto(notes_url + "war/archery/")
    link = page.get_by_role("main").get_by_role("link", name="melee", exact=True).bounding_box()
    page.evaluate("addEventListener('click', e => { window.pressed = !!e.target.closest('a'); })")
    page.get_by_role("button", name="Contents").tap()
    page.touchscreen.tap(link["x"] + 5, link["y"] + 5)
    expect(page.locator(".page-contents")).to_be_hidden()
    assert page.evaluate("window.pressed") is False


def test_plain_notes_get_no_game_filter_or_language_switch(page, notes_url):
    page.goto(notes_url)
    expect(page.locator(".tools > *:visible")).to_have_text(["Menu", "Search/"])
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.locator(".search ol")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_role("radio")).to_have_count(0)


def test_a_site_overrides_colours_and_templates(page, notes_url):
    page.goto(notes_url)
    expect(page.get_by_role("link", name="melee", exact=True)).to_have_css(
        "color", "rgb(91, 58, 140)"
    )
    expect(page.get_by_text("Played on Fridays")).to_be_visible()
