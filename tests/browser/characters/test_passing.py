"""Two players, two phones."""

import io
import json

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.characters.screen import CharactersScreen

NOTES = '<b>Ork</b> & "Tsa"'
_NOT_THE_USERS = (":last-shown", ":offline")


def stored(page):
    items = page.evaluate("({...localStorage})")
    return {key: text for key, text in items.items() if not key.endswith(_NOT_THE_USERS)}


def edit(screen, name, **changes):
    record = screen.stored()[name] | changes
    item = [screen.prefix + record["uid"], json.dumps(record)]
    screen.page.evaluate("([key, text]) => localStorage.setItem(key, text)", item)


def scanned(screen):
    """The link, as a camera reads it off the screen."""
    screen.tap("share")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.page.screenshot(scale="css"))))
    assert code.text == screen.widget.locator("a[data-share-link]").get_attribute("href")
    screen.tap("close")
    return code.text


def paste(screen, text):
    screen.tap("paste")
    screen.widget.locator("[data-pasted]").fill(text)
    screen.tap("read-link")


def restore(screen, path):
    screen.widget.locator("[data-backup-file]").set_input_files(path)
    screen.widget.locator("[data-dialog=restore]").wait_for()
    screen.wait()


@pytest.mark.parametrize(
    ("game", "name", "theme"), [("magus", "Knight", "dark"), ("adnd", "Brann", "light")]
)
@pytest.mark.pyodide
def test_a_character_is_scanned_accepted_and_updated(new_page, site_url, game, name, theme):
    fetched = []
    giver = CharactersScreen(new_page(color_scheme=theme), site_url, game)
    giver.page.context.on("request", lambda request: fetched.append(request.url))
    giver.open().tap("samples")
    giver.pick(name)
    assert not [url for url in fetched if url.endswith("qr.zip.zlib")]
    link = scanned(giver)
    assert len(link) <= 1000
    assert [url for url in fetched if url.endswith("qr.zip.zlib")]

    taker = CharactersScreen(new_page(), site_url, game)
    taker.page.goto(link)
    offer = taker.wait().widget.locator("[data-dialog=offer]")
    expect(offer).to_contain_text(name)
    taker.reload()
    expect(offer).to_be_visible()
    assert stored(taker.page) == {}
    taker.tap("accept")
    assert taker.stored() == {name: giver.stored()[name]}
    assert "#k=" not in taker.page.url

    edit(giver, name, notes=NOTES)
    link = scanned(giver)
    taker.tap("list")
    paste(taker, link[:-20])
    expect(taker.widget.locator("[data-dialog=paste]")).to_contain_text("damaged or cut short")
    taker.tap("close")
    paste(taker, f"Here (<{link[:90]}\n> {link[90:]}>).")
    expect(offer.locator("table").first.locator("tbody tr")).to_have_text([f"Notes–{NOTES}"])
    taker.tap("accept")
    assert [each["notes"] for each in taker.stored().values()] == [NOTES]
    taker.tap("undo")
    assert taker.stored()[name]["notes"] == ""

    taker.page.goto(link)
    offer.wait_for()
    taker.tap("close")
    taker.page.wait_for_url(taker.url)
    assert taker.stored()[name]["notes"] == ""

    edit(giver, name, notes=" ".join(str(7**n) for n in range(85)))
    giver.tap("share")
    expect(giver.widget.locator("[data-says=too_long]")).to_be_visible()


def test_the_first_code_is_drawn_offline(new_page, server):
    screen = CharactersScreen(new_page(service_workers="allow"), server.url, "magus").open()
    screen.page.wait_for_selector("html[data-offline=ready]", timeout=120_000)
    server.stop()
    screen.reload().tap("samples")
    screen.pick("Knight")
    assert "#k=1." in scanned(screen)


@pytest.mark.pyodide
def test_a_backup_is_restored_whole_or_not_at_all(new_page, site_url, tmp_path):
    page = new_page()
    page.goto(f"{site_url}en/adnd/fight/")
    page.locator("[data-fight][data-state=ready] [data-action=add]").first.tap(timeout=60_000)
    expect(page.locator("[data-combatant]")).to_have_count(1)
    page.goto(f"{site_url}en/magus/")
    settings = json.dumps({"version": 1, "rulings": {"magus.reroll": "once"}})
    page.evaluate("text => localStorage.setItem('harcrend:/repo/:settings', text)", settings)
    old = CharactersScreen(page, site_url, "magus").open()
    old.tap("samples")
    with page.expect_download() as download:
        old.tap("back-up")
    download.value.save_as(path := tmp_path / "backup.json")

    new = CharactersScreen(new_page(), site_url, "magus").open()
    new.page.evaluate(
        """() => {
          const { setItem } = Storage.prototype;
          Storage.prototype.setItem = function (key, text) {
            if (key.includes(":fight:")) throw new DOMException("", "QuotaExceededError");
            setItem.call(this, key, text);
          };
        }"""
    )
    restore(new, path)
    new.tap("restore")
    expect(new.widget.locator("[data-says=no_room]")).to_be_visible()
    assert stored(new.page) == {}

    restore(new.reload(), path)
    expect(new.widget.locator("[data-plan='characters.new']")).to_contain_text("Knight")
    assert stored(new.page) == {}
    new.tap("restore")
    assert new.stored() == old.stored()
    expect(new.widget.locator("[data-action=restore]")).to_be_hidden()
    new.tap("undo-restore")
    assert new.stored() == {}
    new.tap("close")
    restore(new, path)
    new.tap("restore")
    for name in ("settings", "fight:adnd"):
        key = f"harcrend:/repo/:{name}"
        assert json.loads(stored(new.page)[key]) == json.loads(stored(page)[key])
    new.tap("close")
    restore(new, path)
    expect(new.widget.locator("[data-part=plan]")).to_contain_text("nothing to add")
