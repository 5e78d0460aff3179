import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.characters.screen import CharactersScreen, follow
from tests.browser.fight.screen import FightScreen
from tests.browser.stored import FORMATS, keep_as_released


def rename(screen, name):
    screen.tap("edit")
    screen.box("name").fill(name)
    screen.tap("save")


def test_a_released_roster_becomes_characters_once(page, site_url):
    text = (FORMATS / "fight-adnd-1.json").read_text("utf-8")
    state = json.loads(text)["state"]
    names = sorted(each["name"] for each in state["fighters"] + state["reserve"])
    keep_as_released(page, site_url, {"fight:adnd": text})
    screen = CharactersScreen(page, site_url, "adnd").open()
    assert sorted(screen.rows.locator(".name").all_text_contents()) == names
    screen.pick(names[0])
    screen.remove()
    expect(screen.reload().rows).to_have_count(len(names) - 1)
    assert "fight:adnd" not in stored.item_names(page)


def test_a_stored_evening_goes_on_where_it_was_left(page, site_url):
    """A knight was hit for 10 and charged with a 68. His damage and a note are half typed."""
    areas = json.loads((FORMATS / "characters-in-play-1.json").read_text("utf-8"))
    areas["localStorage"]["fight:adnd"] = (FORMATS / "fight-adnd-1.json").read_text("utf-8")
    for area, items in areas.items():
        keep_as_released(page, site_url, items, area)
    page.goto(site_url + "en/")
    page.locator(".resume").get_by_role("link", name="Knight").tap()
    screen = CharactersScreen(page, site_url, "magus").wait()
    expect(screen.widget.locator("[data-part=in-force]")).to_contain_text("Charge")
    expect(screen.widget.locator("[data-part=answer]")).to_contain_text(f"Total {62 + 20 + 68}")
    expect(screen.widget.locator("[data-field=damage] input")).to_have_value("7")
    assert screen.stored()["Knight"]["notes"] == "owes 5 gold"
    assert screen.stored()["Knight"]["fp_lost"] == 10 - 3
    for _ in range(4):
        if screen.stored()["Knight"]["fp_lost"]:
            screen.tap("undo")
    assert (screen.stored()["Knight"]["fp_lost"], screen.stored()["Knight"]["notes"]) == (0, "")

    # The fight's roster has been made into characters, and is not made so again.
    screen = CharactersScreen(page, site_url, "adnd")
    follow(page, screen.url)
    expect(screen.wait().rows).to_have_count(8)
    screen.tap("create")
    expect(screen.box("name")).to_have_value("Half Done")


@pytest.mark.pyodide
def test_all_that_release_0_2_0_stored_opens(page, site_url):
    """The figures are those of the fixture's README."""
    areas = json.loads((FORMATS / "0.2.0" / "storage.json").read_text("utf-8"))
    for area, items in areas.items():
        keep_as_released(page, site_url, items, area)
    page.goto(site_url + "en/")
    expect(page.locator(".resume a:visible")).to_contain_text(["Bíborka", "round 2", "round 2"])

    expected = {
        "magus": {"Árpád": [28, 11], "Bíborka": [24, 11], "Vén Ogár": [60, 20]},
        "adnd": {"Dömötör": [14], "Emőke": [22], "Vén Ogár": [26]},
    }
    for game, points in expected.items():
        fight = FightScreen(page, site_url, game)
        follow(page, fight.url)
        expect(fight.row(next(iter(points)))).to_be_visible(timeout=60_000)
        assert points.items() <= fight.wait().gauges().items()
        expect(fight.box).to_have_value("1")
        expect(fight.widget.locator("[data-notice]:visible")).to_have_count(0)
        before = fight.gauges()
        fight.tap("redo")
        assert fight.gauges() != before
        for _ in range(2):
            fight.tap("undo")
        fight.tap("redo")
        assert fight.gauges() == before
        assert len(fight.stored()["done"]) >= 33

    screen = CharactersScreen(page, site_url, "magus")
    follow(page, screen.url)
    expect(screen.rows.locator(".name")).to_have_text(["Árpád", "Bíborka", "Csongor", "Vén Ogár"])
    screen.pick("Bíborka")
    expect(screen.widget.locator(".kept")).to_have_text("6+")
    kinds = {name.partition(":")[0] for name in stored.item_names(page)}
    assert not kinds & {"character", "character-scene", "encounter", "fight"}


def test_a_fight_from_a_tab_of_the_old_release_replaces_none_in_silence(page, site_url):
    fight = FightScreen(page, site_url, "adnd").open()
    fight.tap("add")
    own = fight.stored()["records"]
    text = (FORMATS / "fight-adnd-1.json").read_text("utf-8")
    keep_as_released(page, site_url, {"fight:adnd": text})
    expect(fight.open().notice("old_tab")).to_be_visible()
    assert fight.fighters.count() > 1
    fight.tap("restore")
    expect(fight.fighters).to_have_count(1)
    assert fight.stored()["records"] == own


def test_released_items_stay_until_they_are_stored_anew(page, site_url):
    good = json.loads((FORMATS / "characters-magus-1.json").read_text("utf-8"))[0]
    name = f"character:magus:{good['uid']}"
    keep_as_released(page, site_url, {name: json.dumps(good)})
    stored.fill_storage(page)
    screen = CharactersScreen(page, site_url, "magus")
    follow(page, screen.url)
    expect(screen.notice("unsaved")).to_be_visible()
    expect(screen.rows).to_have_count(1)
    assert name in stored.item_names(page)
    stored.free_storage(page)
    screen.tap("save-again")
    assert [*screen.stored()] == [good["fighter"]["name"]]
    assert name not in stored.item_names(page)


@pytest.mark.pyodide
def test_notes_typed_as_the_tab_closes_are_kept_and_are_one_step(page, site_url):
    screen = CharactersScreen(page, site_url, "adnd").open()
    screen.tap("samples")
    screen.pick("Brann")
    other = CharactersScreen(page.context.new_page(), site_url, "adnd")
    other.page.goto(page.url)
    notes = other.widget.locator("[data-notes]")
    screen.widget.locator("[data-notes]").press_sequentially("owes 5 gold")
    page.close()
    expect(notes).to_have_value("owes 5 gold")
    assert other.wait().stored()["Brann"]["notes"] == "owes 5 gold"
    other.tap("undo")
    expect(notes).to_have_value("")
    expect(other.widget.locator("[data-part=answer]")).to_contain_text("Undone: Notes")

    # A tab that has missed newer notes does not write over them.
    key = f"sheet:{other.stored()['Brann']['uid']}"
    sheet = stored.read(other.page, "adnd")["records"][key]
    stored.write(other.page, "adnd", {key: sheet | {"notes": "paid"}}, is_heard=False)
    notes.press("x")
    expect(other.notice("overtaken")).to_be_visible()
    expect(notes).to_have_value("paid")
    assert other.stored()["Brann"]["notes"] == "paid"


def test_damaged_and_newer_records_are_kept_aside(page, site_url):
    good, newer, hollow = json.loads((FORMATS / "characters-magus-1.json").read_text("utf-8"))
    hollow["fighter"]["te"] = "high"
    records = (good, newer | {"version": 2}, hollow)
    items = {f"character:magus:{each['uid']}": json.dumps(each) for each in records}
    items["character:magus:cut"] = json.dumps(good)[:200]
    unreadable = set([*items.values()][1:])
    keep_as_released(page, site_url, items)
    screen = CharactersScreen(page, site_url, "magus").open()
    expect(screen.rows).to_have_count(1)
    expect(screen.notice("unreadable")).to_be_visible()
    with page.expect_download() as saved:
        screen.tap("export-unreadable")
    assert set(Path(saved.value.path()).read_text().splitlines()) == unreadable

    screen.tap("discard-unreadable")
    expect(screen.notice("unreadable")).to_be_hidden()
    screen.tap("restore")
    records = stored.read(page, "magus")["records"]
    assert set(stored.of_kind(records, "unreadable").values()) == unreadable

    # One that only Python can tell is damaged, while its page is open.
    screen.pick(good["fighter"]["name"])
    key = f"sheet:{good['uid']}"
    stored.write(page, "magus", {key: records[key] | {"te": "high"}})
    expect(screen.widget.locator("[data-empty]")).to_be_visible()
    assert stored.read(page, "magus")["records"][key]["te"] == "high"


def test_two_tabs_and_full_storage_lose_nothing(page, site_url):
    one = CharactersScreen(page, site_url, "adnd").open()
    other = CharactersScreen(page.context.new_page(), site_url, "adnd").open()
    one.tap("samples")
    for screen in (one, other):
        screen.pick("Brann")
    rename(one, "Bran")
    expect(other.widget.locator(".character-head h2")).to_have_text("Bran")
    rename(other, "Bronn")
    expect(one.widget.locator(".character-head h2")).to_have_text("Bronn")
    one.tap("undo")
    expect(other.widget.locator(".character-head h2")).to_have_text("Bran")

    stored.fill_storage(page)
    rename(one, "Brann the Long-Named")
    expect(one.notice("unsaved")).to_be_visible()
    expect(one.widget.locator(".character-head h2")).to_have_text("Brann the Long-Named")
    stored.free_storage(page)
    one.tap("save-again")
    expect(one.notice("unsaved")).to_be_hidden()
    expect(other.widget.locator(".character-head h2")).to_have_text("Brann the Long-Named")

    stored.fill_storage(page)
    rename(one, "Brann the Even Longer-Named")
    stored.free_storage(page)
    rename(other, "Bo")
    expect(one.notice("conflict")).to_be_visible()
    assert "Bo" in one.stored()
    one.tap("adopt")
    expect(one.widget.locator(".character-head h2")).to_have_text("Bo")
    one.tap("restore")
    expect(one.widget.locator(".character-head h2")).to_have_text("Brann the Even Longer-Named")


def test_with_storage_blocked_characters_last_as_long_as_the_tab(page, site_url):
    page.add_init_script(stored.BLOCK_STORAGE)
    screen = CharactersScreen(page, site_url, "magus").open()
    screen.tap("samples")
    expect(screen.notice("unsaved")).to_be_visible()
    screen.pick("Knight")
    rename(screen, "Dame")
    screen.tap("list")
    expect(screen.rows.first).to_contain_text("Archer")
    expect(screen.rows.nth(1)).to_contain_text("Dame")
    screen.tap("undo")
    screen.tap("undo")
    expect(screen.rows).to_have_count(0)
