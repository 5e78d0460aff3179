import pytest
from playwright.sync_api import expect

from tests.browser.offline import device


def clear_origin(page):
    """All that Safari deletes, apart from the open page."""
    origin = page.evaluate("location.origin")
    kinds = "cache_storage,service_workers,local_storage"
    session = page.context.new_cdp_session(page)
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds})


EVICTIONS = {
    "the caches": device.evict,
    "one kind of file": lambda page: device.evict(page, ".pf_meta"),
    "the worker too": clear_origin,
}


@pytest.mark.parametrize("evict", EVICTIONS.values(), ids=EVICTIONS)
def test_an_open_page_notices_eviction_and_repairs_it(troubled_page, notes_server, evict):
    page, server = troubled_page, notes_server
    device.store(page, server.url)
    device.go_offline(page, server)
    evict(page)
    device.come_back(page)
    device.reaches(page, "connection")

    server.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    device.reaches(page, "ready")
    device.go_offline(page, server)
    page.goto(server.url + "road/")
    expect(device.search(page, "coppers")).to_contain_text("Tavern")


def test_the_next_visit_stores_an_evicted_site_again(page, notes_server):
    server = notes_server
    device.store(page, server.url)
    device.evict(page)
    device.stop_worker(page)
    device.empty_http_cache(page)
    server.faults["/tavern/"] = "cut"
    page.goto(server.url + "road/")
    device.reaches(page, "connection")

    server.faults.clear()
    page.reload()
    device.reaches(page, "ready")
    device.go_offline(page, server)
    page.goto(server.url + "tavern/")
    expect(page.get_by_text("two coppers")).to_be_visible()


def test_a_repair_fetches_only_what_is_missing(page, notes_server):
    device.store(page, notes_server.url)
    device.empty_http_cache(page)
    notes_server.requests.clear()
    device.evict(page, ".css")
    device.come_back(page)
    device.until(page, lambda: any(path.endswith("site.css") for path in notes_server.requests))
    device.reaches(page, "ready")
    assert {path for path in notes_server.requests if ".css" not in path} == {
        "/repo/app/files.json"
    }


def test_an_evicted_page_of_an_old_edition_comes_from_the_server(new_page, notes, notes_server):
    page = new_page(service_workers="allow", allow_errors=True)
    device.store(page, notes_server.url)
    notes_server.faults["files.json"] = 503  # So that no check stores the new edition first.
    notes.publish({"tavern.md": "# Tavern\n\nAle is free."})
    device.empty_http_cache(page)
    device.evict(page, ".html")
    device.follow(page, notes_server.url + "tavern/")
    expect(page.get_by_text("Ale is free.")).to_be_visible()
