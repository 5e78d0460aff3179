"""Two players, two phones."""

import io
import json

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.characters.screen import CharactersScreen

NOTES = '<b>Ork</b> & "Tsa"'


def held(page):
    return {game: stored.read(page, game)["records"] for game in ("magus", "adnd")}


def is_empty(page):
    return not any(held(page).values()) and "settings" not in stored.item_names(page)


def write_notes(screen, notes):
    screen.widget.locator("[data-notes]").fill(notes)


def scanned(screen):
    """The link, as a camera reads it off the screen."""
    screen.tap("share")
    picture = Image.open(io.BytesIO(screen.page.screenshot(scale="css")))
    (code,) = zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)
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
    assert is_empty(taker.page)
    taker.tap("accept")
    assert taker.stored() == {name: giver.stored()[name]}
    assert "#k=" not in taker.page.url

    write_notes(giver, NOTES)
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

    write_notes(giver, " ".join(str(7**n) for n in range(85)))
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
    expect(page.locator("[data-fight]:not([data-busy]) [data-combatant]")).to_have_count(1)
    page.goto(f"{site_url}en/magus/")
    settings = json.dumps(
        {"version": 1, "rulings": {"magus.reroll": "once"}}, separators=(",", ":")
    )
    page.evaluate("text => localStorage.setItem('harcrend:/repo/:settings', text)", settings)
    old = CharactersScreen(page, site_url, "magus").open()
    old.tap("samples")
    with page.expect_download() as download:
        old.tap("back-up")
    download.value.save_as(path := tmp_path / "backup.json")

    new = CharactersScreen(new_page(), site_url, "magus").open()
    stored.fill_storage(new.page)
    new.page.on("dialog", lambda leaving: leaving.accept())
    restore(new, path)
    new.tap("restore-backup")
    expect(new.widget.locator("[data-says=no_room]")).to_be_visible()
    assert is_empty(new.page)

    restore(new.reload(), path)
    expect(new.widget.locator("[data-plan='characters.new']")).to_contain_text("Knight")
    assert is_empty(new.page)
    new.tap("restore-backup")
    assert new.stored() == old.stored()
    expect(new.widget.locator("[data-action=restore-backup]")).to_be_hidden()
    new.tap("undo-restore")
    assert new.stored() == {}
    new.tap("close")
    restore(new, path)
    new.tap("restore-backup")
    assert held(new.page) == held(page)
    assert new.page.evaluate("localStorage['harcrend:/repo/:settings']") == settings
    new.tap("close")
    restore(new, path)
    expect(new.widget.locator("[data-part=plan]")).to_contain_text("nothing to add")


def test_the_reader_chooses_between_two_versions(page, site_url, tmp_path):
    screen = CharactersScreen(page, site_url, "adnd").open()
    screen.tap("samples")
    with page.expect_download() as download:
        screen.tap("back-up")
    download.value.save_as(path := tmp_path / "backup.json")
    screen.pick("Brann")
    screen.widget.locator("[data-field=wounds] input").fill("4")
    screen.tap(screen.widget.locator("[data-do=take_blow]"))
    screen.tap("list")

    for version, wounds in {"mine": [4], "saved": [0], "both": [0, 4]}.items():
        restore(screen, path)
        screen.tap(screen.widget.locator(f"label:has([data-choice][value={version}])"))
        screen.tap("restore-backup")
        versions = [each for name, each in screen.stored().items() if "Brann" in name]
        assert sorted(each["hp_lost"] for each in versions) == wounds
        assert len(screen.stored()) == 3 + len(wounds)
        screen.tap("undo-restore")
        screen.tap("close")


def test_pins_are_at_hand_in_a_fight_and_travel_in_the_backup(new_page, site_url, tmp_path):
    page = new_page()
    page.goto(f"{site_url}en/magus/damage/")
    page.locator("main > [data-pin-open]").tap()
    for name in ("Overstrike (Túlütés)", "Damage M.A.G.U.S. · Calculator"):
        page.locator(".pin-picker").get_by_role("button", name=name).first.tap()
    page.goto(f"{site_url}en/magus/fight/")
    pinned = page.locator("[data-fight][data-state=ready] [data-pins] a")
    expect(pinned.last).to_have_attribute("href", f"{site_url}en/calculators/magus-damage/")
    pinned.first.tap()
    expect(page.locator("[data-dialog=rule] [data-target]")).to_contain_text("Overstrike")

    old = CharactersScreen(page, site_url, "magus").open()
    with page.expect_download() as download:
        old.tap("back-up")
    download.value.save_as(path := tmp_path / "backup.json")
    new = CharactersScreen(new_page(), site_url, "magus").open()
    count = "JSON.parse(localStorage['harcrend:/repo/:pins']).pins.length"
    restore(new, path)
    expect(new.widget.locator("[data-plan='pins.new']")).to_contain_text("2 new pins: Overstrike")
    new.tap("restore-backup")
    assert new.page.evaluate(count) == 2
    new.tap("undo-restore")
    assert new.page.evaluate(count) == 0
