"""Lists, dice, random tables and pins, in a book that needs no Python."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harcrend.builder import Builder
from harcrend.reference.dice import dice_json
from rules.dice.notation import parse_dice
from rules.dice.rolling import roll_dice
from tests.browser.pages_server import PagesServer
from tests.browser.theme.conftest import FILLER
from tests.browser.theme.test_accessibility import DESKTOP, violations

PINS = "harcrend:/repo/:pins"
FIRST_FORMAT = Path(__file__).parents[2] / "fixtures/formats/pins-1.json"
SPELLS = {
    "Fireball": "level: 3\nschool: Evocation\nclasses: [wizard, sorcerer]\ncost: 1/4",
    "Lightning Bolt": "level: 3\nschool: evocation\nclasses: wizard, druid\ncost: 2",
    "Daylight": "level: 3\nschool: Evocation\nclasses: [cleric]\ncost: 1/2\nritual: true",
    "Meteor": "level: 13\nschool: Evocation\nclasses: [wizard]\ncost: 3 gems",
    "Tűzfal": "level: 4\nschool: Abjuration\nclasses: [wizard]\ncost: 1/8\nritual: false",
    **{f"Cantrip {letter}{other}": "level: 0" for letter in "abcdefgh" for other in "abcdefghij"},
}
WEAPONS = ["Hosszú kard", "Lovagkard", *(f"Bot {letter}" for letter in "abcdefghijklmnop"), "Tőr"]
BOOK = {
    "site.toml": 'languages = ["en"]',
    "spells/index.md": "# Spells\n\n::list level school classes cost ritual",
    "index.md": "# Grimoire\n\nSpells and tables.\n\n::pages\n",
    "beasts/index.md": "# Beasts\n\n::list kind",
    **{
        f"beasts/{n}.md": f"---\nkind: {kind}{' pack' * (n % 20)}\n---\n# No {n}"
        for n, kind in enumerate(["bear", "wolf", "rat", "bat", "elk"] * 81)
    },
    "travel.md": (
        "# Travel\n\nA fall deals 2d6 + 1 damage, or `dice: 4d6kh3`.\n\n## Weather\n\n"
        "| d100 | Sky |\n|---|---|\n| 01–50 | Clear |\n| 51-98 | Rain for 1d4 hours |\n"
        f"| 99-00 | Storm |\n\n{FILLER}## Arms\n\n| Weapon | Price |\n|---|--:|\n"
        + "".join(f"| {name} | {20 - place} |\n" for place, name in enumerate(WEAPONS))
        + f"\nThey are no [spells](spells/).\n\n{FILLER}"
    ),
    **{
        f"spells/{name.lower().replace(' ', '-')}.md": f"---\n{keys}\n---\n# {name}\n\nIt is 8d6."
        for name, keys in SPELLS.items()
    },
}
# An init script. The page's dice show what the test has put in `draws`.
LOADED_DICE = """window.draws = []; const { random } = Math;
    Math.random = () => draws.shift() ?? random();"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    source, out = tmp_path_factory.mktemp("grimoire"), tmp_path_factory.mktemp("built-grimoire")
    for name, text in BOOK.items():
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")
    assert Builder(source, out).build().warnings == []
    return out


@pytest.fixture(scope="module")
def url(book):
    with PagesServer(book) as server:
        yield server.url


def names(page):
    return page.locator("[data-list] tbody tr:visible > th")


def load_dice(page, sides, *faces):
    page.evaluate("next => draws.push(...next)", [(face - 0.5) / sides for face in faces])


def test_a_list_is_filtered_sorted_and_found_again(page, url):
    page.goto(url + "spells/")
    box = page.locator("[data-list] input[type=search]")
    expect(names(page)).to_have_count(len(SPELLS))
    assert names(page).last.inner_text() == "Tűzfal"
    for typed, found in {
        "wizard 3 evocation": ["Fireball", "Lightning Bolt"],
        "3rd-level wizard": ["Fireball", "Lightning Bolt"],
        "3 gems": ["Meteor"],
        "cost 3": ["Meteor"],
        "level 2": [],
        "level 4": ["Tűzfal"],
        "1/4": ["Fireball"],
        "ritual": ["Daylight"],
        "TUZFAL": ["Tűzfal"],
        "lightningbolt": ["Lightning Bolt"],
        "(": sorted(SPELLS),
        "dragon": [],
    }.items():
        box.fill(typed)
        expect(names(page)).to_have_text(found)
    expect(page.get_by_text("No row matches.")).to_be_visible()

    page.get_by_role("button", name="Clear").tap()
    page.get_by_text("Filters").tap()
    for chip in ("wizard", "cleric"):
        page.get_by_role("checkbox", name=chip).check()
    page.get_by_role("button", name="Cost").tap()
    by_cost = ["Tűzfal", "Fireball", "Daylight", "Lightning Bolt", "Meteor"]
    expect(names(page)).to_have_text(by_cost)
    page.get_by_role("checkbox", name="3", exact=True).check()
    expect(names(page)).to_have_text(by_cost[1:4])
    assert violations(page) == []

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(names(other_tab)).to_have_text(by_cost[1:4])
    expect(other_tab.locator("[data-list] summary")).to_contain_text("classes cleric")
    other_tab.emulate_media(media="print")
    expect(names(other_tab)).to_have_count(len(SPELLS))


@pytest.mark.parametrize("reloads", [False, True])
def test_back_returns_to_the_same_row(page, url, reloads):
    """In a list so large that rows out of view are not laid out, and rows of unequal heights."""
    page.goto(url + "beasts/#q=bear&sort=-1")
    expect(names(page)).to_have_count(81)
    link = page.locator("[data-list] a[href$='/100/']")
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    link.hover()
    top = link.bounding_box()["y"]
    link.tap()
    expect(page.locator(".entry-keys")).to_have_text("Kind bear")
    if reloads:
        page.reload(wait_until="networkidle")
    page.go_back()
    expect(names(page)).to_have_count(81)
    expect(link).to_be_focused()
    page.wait_for_function(
        "top => Math.abs(document.activeElement.getBoundingClientRect().top - top) < 3", arg=top
    )


def test_on_a_wide_screen_an_entry_opens_beside_the_list(new_page, url):
    page = new_page(**DESKTOP)
    page.goto(url + "spells/#q=wizard")
    expect(names(page)).to_have_count(4)
    page.locator("[data-list] tr", has_text="Tűzfal").click()
    entry = page.locator(".list-entry")
    expect(entry).to_contain_text("Abjuration")
    page.reload()
    entry.locator("[data-dice]").click()
    expect(page.locator(".dice-tray kbd")).to_have_count(8)
    assert violations(page) == []
    entry.get_by_role("link", name="Tűzfal").click()
    expect(page).to_have_title(re.compile("^Tűzfal"))
    page.go_back()
    expect(entry).to_contain_text("Abjuration")
    expect(names(page)).to_have_count(4)


def test_with_scripts_off_all_is_readable(new_page, url):
    page = new_page(java_script_enabled=False)
    page.goto(url + "spells/")
    expect(names(page)).to_have_count(len(SPELLS))
    expect(page.locator("main input:visible, main .pin:visible")).to_have_count(0)
    page.goto(url + "travel/")
    expect(page.locator(".lead")).to_have_text("A fall deals 2d6 + 1 damage, or 4d6kh3.")
    expect(page.locator("main input:visible")).to_have_count(0)


def test_dice_and_a_table_are_rolled_by_scripts_that_come_when_needed(page, url):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.add_init_script(LOADED_DICE)
    page.goto(url + "travel/", wait_until="networkidle")
    assert not [each for each in fetched if re.search("/js/(dice|tables|pins)/", each)]
    tray = page.locator(".dice-tray")
    load_dice(page, 6, 4, 2)
    page.get_by_role("button", name="2d6 + 1").tap()
    expect(tray.get_by_role("status")).to_have_text("7 4 2 + 1")
    load_dice(page, 6, 5, 1, 6, 3)
    page.get_by_role("button", name="4d6kh3").press("Enter")
    expect(tray.get_by_role("status")).to_have_text("14 5 1 6 3")
    expect(tray.locator("del")).to_have_text("1")
    expect(tray.locator("small")).to_have_text("2d6 + 1: 7")

    marked = page.locator("table[data-roll] tr[aria-current]")
    button, box = page.locator("[data-action=roll-table]"), page.get_by_placeholder("d100")
    load_dice(page, 100, 100)
    button.tap()
    expect(marked).to_contain_text("Storm")
    expect(tray).to_contain_text("Storm")
    for typed, sky in {"51": "Rain", "00": "Storm", "05": "Clear"}.items():
        box.fill(typed)
        expect(marked).to_contain_text(sky)
    button.tap()
    expect(tray.get_by_role("status")).to_have_text("5 Clear")
    box.fill("00")
    button.tap()
    expect(tray.get_by_role("status")).to_have_text("100 Storm")
    assert violations(page) == []
    box.fill("101")
    box.press("Enter")
    expect(box).to_have_js_property("validationMessage", "No row has this number.")
    expect(marked).to_have_count(0)
    page.keyboard.press("Escape")
    expect(tray).to_have_count(0)


def test_the_script_comes_to_the_cores_total_for_the_same_faces(page, url):
    class Recorded(random.Random):
        def randint(self, lowest, highest):
            draws.append(self.random())
            return lowest + int(draws[-1] * highest)

    cases, generator = [], Recorded(1)
    notations = "2d6+1 1d10-1d4-2 4d6kh3 2d20kl1 4dF 3d4! 3d6*10+d6 5d10>=8 4d6<3 d8-2d4kh1*2"
    for dice in map(parse_dice, notations.split() * 20):
        draws = []
        cases.append([dice_json(dice), draws, roll_dice(dice, generator)])
    page.add_init_script(LOADED_DICE)
    page.goto(url)
    totals = page.evaluate(
        """async cases => {
          const main = document.querySelector("script[src$='main.js']").src;
          const { roll } = await import(new URL("dice/rolling.js", main));
          return cases.map(([dice, next]) => (draws = next, roll(JSON.parse(dice)).total));
        }""",
        cases,
    )
    assert totals == [total for _, _, total in cases]


def test_a_long_table_keeps_its_filter_and_prints_whole(page, url):
    page.goto(url + "travel/#arms")
    rows = page.locator("table:not([data-roll]) tbody tr:visible > :first-child")
    box = page.locator(".table-filter input")
    for typed in ("hosszukard", "KARD hosszú"):
        box.fill(typed)
        expect(rows).to_have_text(["Hosszú kard"])
    box.fill("kard")
    price = page.get_by_role("button", name="Price")
    assert min(price.bounding_box()[side] for side in ("width", "height")) >= 44
    price.tap()
    expect(rows).to_have_text(["Lovagkard", "Hosszú kard"])
    link = page.get_by_role("article").get_by_role("link", name="spells")
    top = link.bounding_box()["y"]
    link.tap()
    expect(names(page).first).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(rows).to_have_text(["Lovagkard", "Hosszú kard"])
        expect(box).to_have_value("kard")
        page.wait_for_function(
            "([link, top]) => Math.abs(link.getBoundingClientRect().top - top) < 3",
            arg=[link.element_handle(), top],
        )
    page.emulate_media(media="print")
    expect(rows).to_have_count(len(WEAPONS))


def test_search_finds_an_entry_by_its_keys_and_lands_on_a_row(page, url):
    def search(words):
        page.get_by_role("button", name="Search", exact=True).tap()
        page.keyboard.type(words)
        page.keyboard.press("Enter")

    page.goto(url)
    search("druid evocation")
    expect(page.locator("h1")).to_have_text("Lightning Bolt")
    search("tor")
    expect(page.locator("tr[data-target]")).to_contain_text("Tőr")
    expect(page.locator("tr[data-target]")).to_be_in_viewport()


def test_pins_are_on_the_home_page_and_in_the_empty_search_box(page, url):
    home = page.context.new_page()
    home.goto(url)
    page.bring_to_front()
    page.goto(url + "travel/?fbclid=x#arms")
    page.get_by_role("button", name="Contents").tap()
    page.locator("#_contents [data-pin-open]").tap()
    picker = page.locator(".pin-picker")
    expect(picker.get_by_role("button", name="Arms Travel")).to_be_focused()
    picker.get_by_role("button", name="Arms Travel").tap()
    picker.get_by_role("button", name="Weather Table: d100, Sky").tap()
    assert violations(page) == []
    picker.get_by_role("button", name="Close").tap()
    stored = page.evaluate("key => localStorage[key]", PINS)
    assert json.loads(stored) == json.loads(FIRST_FORMAT.read_text("utf-8"))
    expect(home.locator("main [data-pins] b")).to_have_text(["Arms", "Weather"])
    home.close()

    page.get_by_role("button", name="Search", exact=True).tap()
    pinned = page.locator(".search [data-pins] a:visible")
    expect(pinned).to_have_count(2)
    page.keyboard.type("x")
    expect(pinned).to_have_count(0)
    page.keyboard.press("Backspace")
    pinned.last.tap()
    expect(page.locator("table[data-roll]")).to_be_in_viewport()

    page.locator(".brand").tap()
    unpin = page.locator("main").get_by_role("button", name="Pin: Arms")
    unpin.tap()
    expect(unpin).to_have_attribute("aria-pressed", "false")
    assert violations(page) == []
    page.reload()
    expect(page.locator("main [data-pins] b")).to_have_text(["Weather"])


def test_damaged_pins_are_kept_aside_and_full_storage_is_told(page, url):
    sound = {"link": "travel/", "title": "<b>Ork</b>", "place": "", "game": ""}
    elsewhere = [sound | {"link": link} for link in ("../x/", "//x/", "mailto:x", "http://[")]
    put = "([key, text]) => localStorage.setItem(key, text)"
    page.goto(url)
    page.evaluate(put, [PINS, json.dumps({"version": 1, "pins": [None, *elsewhere, sound]})])
    page.reload()
    expect(page.locator("main [data-pins] a")).to_have_text(["<b>Ork</b>"])

    page.evaluate(put, [PINS, "{cut"])
    page.goto(url + "spells/fireball/")
    page.locator("[data-pin-open]").tap()
    toggle = page.locator(".pin-picker li button")
    toggle.tap()
    assert page.evaluate("key => localStorage[key]", f"{PINS}:unreadable") == "{cut"
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException(); }; }")
    toggle.tap()
    expect(page.locator(".pin-picker [role=alert]")).to_be_visible()


def test_all_of_it_works_offline_at_its_first_use(new_page, book):
    with PagesServer(book) as server:
        page = new_page(service_workers="allow", **DESKTOP)
        page.goto(server.url)
        page.wait_for_selector("html:is([data-offline=text], [data-offline=ready])")
        server.stop()
        page.goto(server.url + "travel/")
        page.locator("[data-action=roll-table]").click()
        expect(page.locator(".dice-tray")).to_have_css("position", "fixed")
        page.locator("main > [data-pin-open]").click()
        expect(page.locator(".pin-picker")).to_be_visible()
        page.goto(server.url + "spells/#q=meteor&open=meteor/")
        expect(names(page)).to_have_text(["Meteor"])
        expect(page.locator(".list-entry")).to_contain_text("8d6")
