"""After a deployment, nobody sees two versions of a rule side by side, or an old one unwarned."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.offline import device
from tests.browser.theme.test_accessibility import violations

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
FILLER = "The fighters circle each other.\n\n" * 80
NO_WORKER = "delete Navigator.prototype.serviceWorker"


def rules(margin):
    return {
        "index.md": "# Notes\n\nSee [blows](blows.md).",
        "glossary.md": f"# Glossary\n\n## overstrike\n\nA hit by {margin} or more.",
        "blows.md": f"# Blows\n\n{FILLER}## Margin\n\nAn overstrike takes {margin}.\n\n{FILLER}",
        "shots.md": f"# Shots\n\nA shot needs {margin} for an overstrike. See [blows](blows.md).",
        "same.md": "# Same\n\nAn overstrike hurts.",
        "map.pdf": b"%PDF",
        "site.toml": 'publish = ["map.pdf"]',
    }


@pytest.fixture
def url(notes, notes_server):
    notes.publish(rules(50))
    return notes_server.url


@pytest.fixture
def bare_page(new_page):
    """Only the browser's own cache stands between it and the server."""
    page = new_page()
    page.add_init_script(NO_WORKER)
    return page


def previews(page, text):
    page.locator("a.term").first.tap()
    expect(page.locator(".preview")).to_contain_text(text)
    page.keyboard.press("Escape")


def reads(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def test_cached_pages_previews_and_search_give_way(bare_page, notes, url):
    page = bare_page
    for path in ("shots/", "blows/", "same/"):
        page.goto(url + path)
    previews(page, "by 50")
    expect(device.search(page, "margin")).to_contain_text("takes 50")
    page.keyboard.press("Escape")
    notes.publish(rules(40))

    previews(page, "by 40")
    expect(device.search(page, "margin")).to_contain_text("takes 40")
    expect(device.notice(page)).to_be_hidden()
    page.keyboard.press("Enter")
    reads(page, "takes 40")
    page.goto(url + "shots/")
    reads(page, "needs 40")
    expect(device.notice(page)).to_be_hidden()


def test_an_open_page_is_not_contradicted_and_says_that_it_is_old(bare_page, notes, url):
    page = bare_page
    page.goto(url + "blows/#margin")
    notes.publish(rules(40))
    previews(page, "The site has changed")
    expect(device.notice(page)).to_be_in_viewport(ratio=1)
    assert violations(page) == []

    hit = device.search(page, "margin")
    expect(page.locator(".search-outdated")).to_be_visible()
    hit.click()
    reads(page, "takes 40")
    expect(page.locator("#margin")).to_be_in_viewport()
    previews(page, "by 40")

    notes.publish(rules(30))
    device.come_back(page)
    expect(device.notice(page)).to_be_in_viewport(ratio=1)
    previews(page, "by 40")
    device.notice(page).get_by_role("button", name="Update").tap()
    reads(page, "takes 30")


def test_saving_from_an_old_page_does_not_pass_it_for_the_stored_one(
    page, notes, notes_server, url
):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.goto(url + "shots/", wait_until="networkidle")
    notes.publish(rules(40))
    device.button(page).click()
    device.reaches(page, "outdated")
    device.go_offline(page, notes_server)
    page.keyboard.press("Escape")
    previews(page, "The site has changed")
    device.notice(page).get_by_role("button", name="Update").tap()
    reads(page, "needs 40")
    device.reaches(page, "ready")


def test_a_section_of_a_stored_copy_has_the_notice_in_view(page, notes, url):
    device.store(page, url)
    notes.publish(rules(40))
    page.goto(url + "blows/#margin")
    expect(device.notice(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("takes 50")).to_be_in_viewport()
    previews(page, "by 50")
    device.notice(page).get_by_role("button", name="Update").tap()
    expect(page.get_by_text("takes 40")).to_be_in_viewport()
    expect(device.notice(page)).to_be_hidden()


def test_a_readers_text_follows_the_server(page, notes, notes_server, url):
    page.goto(url + "shots/")
    device.has_text(page)
    notes.publish(rules(40))
    previews(page, "by 50")
    device.come_back(page)
    expect(device.notice(page)).to_be_visible()
    device.go_offline(page, notes_server)
    page.get_by_role("main").get_by_role("link", name="blows", exact=True).tap()
    reads(page, "takes 40")
    assert "/repo/map.pdf" not in notes_server.requests


def test_a_copy_that_the_first_release_stored_stays_whole(page, notes, notes_server, url):
    device.store(page, url)
    edition = json.loads((notes.out / "app/files.json").read_bytes())["edition"]
    state = json.loads((FORMATS / "offline-state-1.json").read_bytes()) | {"current": edition}
    script = """async ([root, state]) => {
        localStorage.clear();
        const cache = await caches.open("harcrend:/repo/:state");
        await cache.put(root + "app/stored/state", Response.json(state));
    }"""
    page.goto(url + "404.html")  # This page does not speak to the worker.
    device.stop_worker(page)
    page.evaluate(script, [url, state])
    notes.publish(rules(40) | {"map.pdf": b"%PDF 2"})

    page.goto(url + "shots/")
    device.reaches(page, "outdated")
    device.go_offline(page, notes_server)
    page.reload()
    reads(page, "needs 40")
    assert page.evaluate("fetch('../map.pdf').then(response => response.text())") == "%PDF 2"


def test_half_an_update_is_never_shown_beside_the_stored_text(
    troubled_page, notes, notes_server, url
):
    page, server = troubled_page, notes_server
    page.goto(url + "shots/")
    device.has_text(page)
    notes.publish(rules(40))
    server.faults["/glossary/"] = "cut"
    page.goto(url + "blows/")
    device.go_offline(page, server)
    for _ in ("opened", "reloaded"):
        reads(page, "takes 50")
        expect(device.search(page, "margin")).to_contain_text("takes 50")
        expect(device.notice(page)).to_be_hidden()
        page.reload()

    server.faults.clear()
    server.start()
    page.reload()
    reads(page, "takes 40")
    device.go_offline(page, server)
    expect(device.search(page, "margin")).to_contain_text("takes 40")


def test_a_text_that_cannot_be_updated_gives_way_to_the_server(
    troubled_page, notes, notes_server, url
):
    page, server = troubled_page, notes_server
    page.goto(url + "shots/")
    device.has_text(page)
    notes.publish(rules(40))
    server.faults["/glossary/"] = 403
    page.reload()
    reads(page, "needs 40")
    device.go_offline(page, server)
    device.search(page, "margin")
    expect(page.locator("dialog.search [role=status]")).to_contain_text("did not load")


def test_a_new_page_from_the_server_gets_nothing_of_an_older_copy(
    troubled_page, notes, notes_server, url
):
    page, server = troubled_page, notes_server
    device.store(page, url)
    notes.publish(rules(40) | {"mill.md": "# Mill\n\nHere an overstrike takes 40."})
    server.faults["/glossary/"] = "cut"
    page.goto(url + "mill/")
    device.reaches(page, "ready")
    device.go_offline(page, server)
    device.search(page, "margin")
    expect(page.locator("dialog.search [role=status]")).to_contain_text("did not load")
    expect(device.notice(page)).to_be_hidden()
