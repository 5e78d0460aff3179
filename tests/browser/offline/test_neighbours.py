"""Other sites on the same origin, and `serve` on the same port."""

import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harcrend.serve.live import LiveSite
from harcrend.serve.server import open_server
from tests.browser.calculators.forms import Form
from tests.browser.offline import device
from tests.browser.pages_server import PagesServer


@pytest.mark.parametrize("prefix", ["/repo-2/", "/"])
def test_two_sites_keep_out_of_each_others_caches(page, server, notes, prefix):
    server.deploy(notes.out, prefix)
    notes_url = server.url.replace("/repo/", prefix)
    device.store(page, notes_url)
    page.evaluate("caches.open('foreign').then(cache => cache.put('/x', new Response()))")

    rules = page.context.new_page()
    device.visit(rules, server.url + "about/")
    device.come_back(page)
    device.has_text(rules)
    device.store(rules, server.url + "about/")

    def others():
        kept = ("foreign", "harcrend:/repo/:files", "harcrend:/repo/:editions")
        return [device.cached(page)[name] for name in kept]

    before = others()
    notes.publish({"road.md": "# Road\n\nFlooded."})
    device.come_back(page)
    device.reaches(page, "outdated")
    assert others() == before
    device.reaches(rules, "ready")

    device.go_offline(page, server)
    page.goto(notes_url + "road/")
    expect(page.get_by_text("Flooded.")).to_be_visible()
    Form.open(page, server.url, "dice")


def test_two_sites_keep_their_own_saved_data(new_page, server, built_site):
    server.deploy(built_site, "/repo-2/")
    page = new_page()

    def open_fight(url):
        page.goto(url + "adnd/fight/")
        expect(page.locator("[data-fight]")).to_have_attribute("data-state", "ready")
        return page.locator("[data-combatant]")

    Form.open(page, server.url, "magus.aiming").fill(ce=123)
    fighters = open_fight(server.url)
    page.locator("[data-action=add]").click()
    expect(fighters).to_have_count(1)

    other = server.url.replace("/repo/", "/repo-2/")
    expect(Form.open(page, other, "magus.aiming").control("ce")).not_to_have_value("123")
    expect(open_fight(other)).to_have_count(0)
    expect(Form.open(page, server.url, "magus.aiming").control("ce")).to_have_value("123")
    expect(open_fight(server.url)).to_have_count(1)


def test_serve_is_never_stale_under_an_earlier_worker(page, notes):
    with PagesServer(notes.out, "/") as static:
        url = static.url
        device.store(page, url)
    earlier_tab = page.context.new_page()
    earlier_tab.goto(url)

    with open_server(LiveSite(notes.builder), "127.0.0.1", urlsplit(url).port) as live:
        threading.Thread(target=live.serve_forever, daemon=True).start()
        try:
            for tab, text in (
                (page, "First draft."),
                (page, "Second try."),
                (earlier_tab, "Done."),
            ):
                notes.write({"tavern.md": f"# Tavern\n\n{text}"})
                if tab is page:
                    tab.goto(url + "tavern/")
                else:
                    device.follow(tab, url + "tavern/")
                expect(tab.get_by_text(text)).to_be_visible()
        finally:
            live.shutdown()
    page.goto(url + "road/")
    expect(page.get_by_text("Bandits")).to_be_visible()


def test_another_project_on_the_same_port_shows(troubled_page, notes_server, tmp_path):
    device.store(troubled_page, notes_server.url)
    (tmp_path / "index.html").write_text("<h1>Another project</h1>")
    notes_server.deploy(tmp_path)
    device.empty_http_cache(troubled_page)
    troubled_page.goto(notes_server.url + "?x")
    expect(troubled_page.locator("h1")).to_have_text("Another project")


def test_the_server_notices_a_service_worker_that_asks_another(troubled_page, notes, notes_server):
    with (notes.out / "service-worker.js").open("a", encoding="utf-8") as script:
        script.write(f"\nfetch('{notes_server.url}');")
    with pytest.raises(AssertionError, match=notes_server.url), PagesServer(notes.out) as server:
        device.store(troubled_page, server.url)
