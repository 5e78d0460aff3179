import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.characters.screen import CharactersScreen, follow

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
# No item may grow. Real filling would leave gaps, as the last screen is stored after a delay.
FILL_STORAGE = """() => {
  const store = (window.storeItem ??= Storage.prototype.setItem);
  Storage.prototype.setItem = function (key, text) {
    if (this === localStorage && text.length > (this.getItem(key) ?? "").length) {
      throw new DOMException("full", "QuotaExceededError");
    }
    store.call(this, key, text);
  };
}"""
EMPTY_STORAGE = "() => { Storage.prototype.setItem = storeItem; }"


def store(page, site_url, items, area="localStorage"):
    page.goto(site_url + "about/")
    page.evaluate(f"items => Object.assign({area}, items) && null", items)


def rename(screen, name):
    screen.tap("edit")
    screen.box("name").fill(name)
    screen.tap("save")


def test_a_released_roster_becomes_characters_once(page, site_url):
    text = (FORMATS / "fight-adnd-1.json").read_text("utf-8")
    state = json.loads(text)["state"]
    names = sorted(each["name"] for each in state["fighters"] + state["reserve"])
    store(page, site_url, {"harcrend:/repo/:fight:adnd": text})
    screen = CharactersScreen(page, site_url, "adnd").open()
    assert sorted(screen.rows.locator(".name").all_text_contents()) == names
    screen.pick(names[0])
    screen.tap("remove")
    expect(screen.reload().rows).to_have_count(len(names) - 1)
    assert page.evaluate("localStorage['harcrend:/repo/:fight:adnd']") == text


def test_a_stored_evening_goes_on_where_it_was_left(page, site_url):
    """A knight was hit for 10 and charged with a 68. His damage and a note are half typed."""
    areas = json.loads((FORMATS / "characters-in-play-1.json").read_text("utf-8"))
    areas["localStorage"]["fight:adnd"] = (FORMATS / "fight-adnd-1.json").read_text("utf-8")
    for area, items in areas.items():
        store(page, site_url, {f"harcrend:/repo/:{k}": text for k, text in items.items()}, area)
    page.goto(site_url + "en/")
    page.locator(".resume").get_by_role("link", name="Knight").tap()
    screen = CharactersScreen(page, site_url, "magus").wait()
    expect(screen.widget.locator("[data-part=in-force]")).to_contain_text("Charge")
    expect(screen.widget.locator("[data-part=answer]")).to_contain_text(f"Total {62 + 20 + 68}")
    expect(screen.widget.locator("[data-field=damage] input")).to_have_value("7")
    assert screen.stored()["Knight"]["notes"] == "owes 5 gold"
    for _ in ("the note", "the attack", "the charge"):
        screen.tap("undo")
    expect(screen.widget.locator("[data-field=attack-0] input")).to_have_value("68")
    assert screen.stored()["Knight"]["fighter"]["fp"] == 44 - (10 - 3)
    screen.tap("undo")
    assert screen.stored()["Knight"]["fighter"]["fp"] == 44

    # The fight's roster has been made into characters, and is not made so again.
    screen = CharactersScreen(page, site_url, "adnd")
    follow(page, screen.url)
    expect(screen.wait().rows).to_have_count(8)
    screen.tap("create")
    expect(screen.box("name")).to_have_value("Half Done")


def test_the_undo_is_stored_as_soon_as_the_tab_is_hidden(page, site_url):
    screen = CharactersScreen(page, site_url, "adnd").open()
    stored = screen.widget.evaluate(
        """async (widget) => {
          widget.querySelector("[data-action=samples]").click();
          await new Promise((done) => widget.addEventListener("answer", done));
          document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
          return sessionStorage["harcrend:/repo/:character-history:adnd"];
        }"""
    )
    assert [step["label"] for step in json.loads(stored)["done"]] == ["Sample party added"]


def test_damaged_and_newer_records_are_kept_aside(page, site_url):
    screen = CharactersScreen(page, site_url, "magus")
    good, newer, hollow = json.loads((FORMATS / "characters-magus-1.json").read_text("utf-8"))
    hollow["fighter"]["te"] = "high"
    records = (good, newer | {"version": 2}, hollow)
    items = {screen.prefix + each["uid"]: json.dumps(each) for each in records}
    items[screen.prefix + "cut"] = json.dumps(good)[:200]
    store(page, site_url, items)
    screen.open()
    expect(screen.rows).to_have_count(1)
    expect(screen.notice("unreadable")).to_be_visible()
    with page.expect_download() as saved:
        screen.tap("export-unreadable")
    assert set(Path(saved.value.path()).read_text().splitlines()) == set([*items.values()][1:])

    screen.tap("discard-unreadable")
    expect(screen.notice("unreadable")).to_be_hidden()
    screen.tap("bring-back")
    assert items.items() <= page.evaluate("({...localStorage})").items()

    # The same character comes again, as from a backup.
    page.evaluate(
        """async (record) => {
          const main = document.querySelector("script[src$='/js/main.js']").src;
          (await import(new URL("characters/store.js", main))).charactersOf("magus").put(record);
        }""",
        newer,
    )
    expect(screen.rows).to_have_count(2)
    assert set(items.values()) <= set(page.evaluate("Object.values(localStorage)"))


def test_two_tabs_and_full_storage_lose_nothing(page, site_url):
    one = CharactersScreen(page, site_url, "adnd").open()
    other = CharactersScreen(page.context.new_page(), site_url, "adnd").open()
    one.tap("samples")
    for screen in (one, other):
        screen.pick("Brann")
    rename(one, "Bran")
    expect(other.widget.locator(".character-head h2")).to_have_text("Bran")
    rename(other, "Bronn")
    one.tap("undo")
    expect(one.notice("outrun")).to_be_visible()
    assert "Bronn" in one.stored()

    page.evaluate(FILL_STORAGE)
    rename(one, "Brann the Long-Named")
    expect(one.notice("unsaved")).to_be_visible()
    expect(one.widget.locator(".character-head h2")).to_have_text("Brann the Long-Named")
    page.evaluate(EMPTY_STORAGE)
    one.tap("save-again")
    expect(one.notice("unsaved")).to_be_hidden()
    expect(other.widget.locator(".character-head h2")).to_have_text("Brann the Long-Named")

    page.evaluate(FILL_STORAGE)
    rename(one, "Brann the Even Longer-Named")
    page.evaluate(EMPTY_STORAGE)
    rename(other, "Bo")
    expect(one.notice("conflict")).to_be_visible()
    assert "Bo" in one.stored()
    one.tap("adopt")
    expect(one.widget.locator(".character-head h2")).to_have_text("Bo")
    one.tap("bring-back")
    expect(one.widget.locator(".character-head h2")).to_have_text("Brann the Even Longer-Named")


def test_with_storage_blocked_characters_last_as_long_as_the_tab(page, site_url):
    page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, area, {get() { throw new DOMException("blocked"); }});
        }"""
    )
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
    expect(screen.notice("unsaved")).to_be_hidden()
