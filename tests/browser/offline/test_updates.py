import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.forms import Form
from tests.browser.offline import device

B_TEXT = "Második kiadás."
OF_THE_WORKER = re.compile("/offline/worker/|/watched-fetch")
ALWAYS_ASKED = {"/repo/app/files.json", "/repo/service-worker.js"}


def build_of(html):
    """The scripts' folder and the core's setup, which both differ between A and B."""
    return re.search(r"assets/\w+/js/main", html)[0], re.search(r"core/\w+\.json", html)[0]


def shows_edition(page, site, is_b):
    """Text, scripts and core must all be of one build. The page is about/."""
    expect(page.get_by_text(B_TEXT)).to_have_count(int(is_b))
    expect(page.locator("html[data-edition=B]")).to_have_count(int(is_b))
    assert build_of(page.content()) == build_of((site / "index.html").read_text("utf-8"))


def contents_of(site):
    return {path.read_bytes() for path in site.rglob("*") if path.is_file()}


def test_b_arrives_beside_an_open_page_of_a(page, server, built_site, site_b):
    device.store(page, server.url + "about/")
    device.mark_document(page)
    server.deploy(site_b)
    server.requests.clear()

    other = page.context.new_page()
    other.goto(server.url + "about/")
    shows_edition(other, built_site, is_b=False)
    device.reaches(other, "outdated")
    old = contents_of(built_site)
    # The browser fetches the new worker's own modules for itself.
    for path in {path for path in server.requests if not OF_THE_WORKER.search(path)}:
        file = site_b / (path.removeprefix("/repo/") + "index.html" * path.endswith("/"))
        assert file.read_bytes() not in old, path

    device.go_offline(other, server)
    device.follow(other, server.url + "about/?again")
    shows_edition(other, site_b, is_b=True)
    device.reaches(other, "ready")
    Form.open(other, server.url, "dice")

    device.stop_worker(page)
    assert device.is_same_document(page)
    assert B_TEXT not in page.evaluate("fetch('./').then(response => response.text())")
    expect(device.search(page, "tulutes")).to_contain_text("Túlütés")


def test_an_open_page_of_a_starts_its_own_calculator(page, server, built_site, site_b):
    device.store(page, server.url + "magus/aiming/")
    device.mark_document(page)
    server.deploy(site_b)
    device.come_back(page)
    device.reaches(page, "outdated")
    device.empty_http_cache(page)
    device.stop_worker(page)

    form = Form(page, "magus.aiming")
    form.fill(ce=123)
    form.ready().shows(total_ce=123)
    assert device.is_same_document(page)

    device.button(page).click()
    device.panel(page).get_by_role("button", name="Frissítés").click()
    expect(page.locator("html")).to_have_attribute("data-edition", "B")
    form.ready().shows(total_ce=123)


@pytest.mark.parametrize("stored", ["nothing", "the text"])
def test_with_no_whole_copy_an_open_page_of_a_offers_a_reload(new_page, server, site_b, stored):
    page = new_page(service_workers="allow", allow_errors=True)
    if stored == "nothing":
        page.add_init_script("delete Navigator.prototype.serviceWorker")
    device.visit(page, server.url + "magus/aiming/")
    if stored == "the text":
        device.has_text(page)
    server.deploy(site_b)
    form = Form(page, "magus.aiming")
    form.fill(ce=123)
    form.reaches("failed").tap("reload")
    expect(page.locator("html")).to_have_attribute("data-edition", "B")
    form.ready().shows(total_ce=123)


def test_an_update_leaves_a_fight_alone(page, server, built_site, site_b):
    page.goto(server.url + "adnd/fight/")
    device.reaches(page, "ready")
    page.locator("[data-fight] [data-action=add]").click()
    expect(page.locator("[data-combatant]")).to_have_count(1)
    device.mark_document(page)
    server.deploy(site_b)
    device.come_back(page)
    device.reaches(page, "outdated")

    device.follow(page, server.url + "about/")
    shows_edition(page, built_site, is_b=False)
    page.go_back()
    page.locator("[data-fight][data-state=ready] [data-action=add]").click()
    expect(page.locator("[data-combatant]")).to_have_count(2)
    assert device.is_same_document(page)

    page.reload()
    expect(page.locator("html")).to_have_attribute("data-edition", "B")
    expect(page.locator("[data-combatant]")).to_have_count(2)


def test_one_edit_fetches_one_page_and_shows_on_reload(page, notes, notes_server):
    device.store(page, notes_server.url + "tavern/")
    notes.publish({"tavern.md": "# Tavern\n\nAle costs two coppers.\n\nWine costs ten."})
    notes_server.requests.clear()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    if not page.get_by_text("Wine costs ten.").count():  # A reload waits only so long.
        device.reaches(page, "outdated")
        page.reload()
    expect(page.get_by_text("Wine costs ten.")).to_be_visible()
    fetched = {path for path in notes_server.requests if not OF_THE_WORKER.search(path)}
    fetched = {path for path in fetched if "/search/" not in path}
    assert fetched - ALWAYS_ASKED == {"/repo/tavern/"}


def test_a_half_finished_deployment_is_not_taken(page, notes, notes_server, tmp_path):
    server = notes_server
    device.store(page, server.url)
    half = shutil.copytree(notes.out, tmp_path / "half", copy_function=shutil.copyfile)
    notes.publish({"tavern.md": "# Tavern\n\nClosed.", "road.md": "# Road\n\nFlooded."})
    shutil.copytree(notes.out, half, dirs_exist_ok=True, ignore=shutil.ignore_patterns("road"))
    server.deploy(half)
    with page.context.expect_event("console", lambda message: "/road/ is not" in message.text):
        device.come_back(page)

    device.go_offline(page, server)
    page.goto(server.url + "tavern/")
    expect(page.get_by_text("two coppers")).to_be_visible()
    device.reaches(page, "ready")

    server.deploy(notes.out)
    server.start()
    device.reaches(page, "outdated")
    device.follow(page, server.url + "road/")
    expect(page.get_by_text("Flooded.")).to_be_visible()


def test_a_page_that_only_the_server_has_opens(page, notes, notes_server):
    device.store(page, notes_server.url)
    notes.publish({"mill.md": "# Mill\n\nThe miller is a spy."})
    page.goto(notes_server.url + "mill/")
    expect(device.search(page, "spy")).to_contain_text("Mill")


def test_an_edition_is_deleted_once_no_page_uses_it(page, notes, notes_server):
    def old_page_is_stored():
        return any(old_hash in url for urls in device.cached(page).values() for url in urls)

    device.store(page, notes_server.url)
    listed = json.loads((notes.out / "app/files.json").read_bytes())
    old_hash = listed["files"]["tavern/index.html"][0]
    notes.publish({"tavern.md": "# Tavern\n\nClosed."})
    device.come_back(page)
    device.reaches(page, "outdated")
    [worker] = page.context.service_workers
    worker.evaluate("() => { const now = Date.now; Date.now = () => now() + 864e5; }")
    other = page.context.new_page()
    other.goto(notes_server.url)
    other.wait_for_load_state("networkidle")
    assert old_page_is_stored()

    page.reload()
    device.reaches(page, "ready")
    worker.evaluate("() => { const now = Date.now; Date.now = () => now() + 864e5; }")
    device.come_back(page)
    device.until(page, lambda: not old_page_is_stored())
    device.reaches(page, "ready")
