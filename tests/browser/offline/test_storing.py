import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.forms import Form
from tests.browser.offline import device

PYTHON = ("/repo/runtime/", "/repo/core/")


def test_a_reader_gets_the_text_and_a_calculator_adds_the_runtime(page, server):
    page.goto(server.url + "magus/round/")
    device.has_text(page)
    expect(device.button(page)).to_have_text("Offline mentés")
    assert [path for path in server.requests if path.startswith(PYTHON)] == []

    device.go_offline(page, server)
    device.stop_worker(page)
    page.goto(server.url + "en/magus/damage/?fbclid=x")
    page.locator("a.term").first.tap()
    expect(page.locator(".preview")).to_contain_text("See")
    expect(device.search(page, "overstrike")).to_contain_text("Overstrike")
    device.has_text(page)

    server.start()
    Form.open(page, server.url, "dice")
    device.reaches(page, "ready")


def test_save_data_stores_nothing_unasked(page, notes_server):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.clock.install()
    device.visit(page, notes_server.url)
    page.clock.run_for(60_000)
    expect(device.search(page, "coppers")).to_contain_text("Tavern")
    assert [path for path in notes_server.requests if "copy.js" in path or "worker" in path] == []
    page.keyboard.press("Escape")
    device.button(page).click()
    device.reaches(page, "ready")


def test_a_large_text_is_not_stored_unasked(page, notes, notes_server):
    notes.publish({"theme/js/heavy.bin": bytes(11 * 1024 * 1024)})
    page.add_init_script("navigator.serviceWorker.onmessage = ({data}) => window.told = data")
    page.goto(notes_server.url)
    page.wait_for_function("window.told?.obstacle === 'unasked'")
    assert "/repo/tavern/" not in notes_server.requests
    assert page.locator("html").get_attribute("data-offline") is None
    device.button(page).click()
    device.reaches(page, "ready")


def test_a_file_that_the_host_withholds_blocks_nothing(troubled_page, notes, notes_server):
    page, server = troubled_page, notes_server
    files = {"_redirects": "/inn /tavern", "map.pdf": b"%PDF", "plan.txt": "north"}
    notes.publish(files | {"site.toml": 'publish = ["*"]'})
    server.faults |= {"/_redirects": 404, "/map.pdf": 403}
    device.store(page, server.url)
    device.button(page).click()
    note = device.panel(page).get_by_text("the server does not give out")
    expect(note).to_be_visible()

    del server.faults["/map.pdf"]
    device.come_back(page)
    expect(note).to_be_hidden()
    device.go_offline(page, server)
    script = "path => fetch(path).then(response => response.text())"
    assert [page.evaluate(script, path) for path in ("map.pdf", "plan.txt")] == ["%PDF", "north"]


def test_a_calculator_stores_the_site_after_its_answer_and_with_one_download(page, server):
    Form.open(page, server.url, "magus.aiming")
    device.reaches(page, "ready")
    runtime = Counter(path for path in server.requests if path.startswith(PYTHON))
    assert any(path.endswith(".wasm") for path in runtime)
    assert set(runtime.values()) == {1}
    needed = [
        server.requests.index(path)
        for path in runtime
        if not path.endswith((".txt", "qr.zip.zlib", "rest.zip.zlib"))
    ]
    assert max(needed) < server.requests.index("/repo/service-worker.js")


def test_everything_works_with_the_server_stopped(page, server, built_site):
    device.store(page, server.url + "magus/initiative/")
    device.go_offline(page, server)
    device.stop_worker(page)

    device.mark_document(page)
    device.follow(page, server.url + "en/adnd/movement/")
    expect(page.locator("h1")).to_contain_text("Movement")
    device.reaches(page, "ready")
    assert device.is_same_document(page)

    page.close()
    page = page.context.new_page()
    for address in ("?fbclid=x", "", "index.html"):
        page.goto(f"{server.url}magus/aiming/{address}")
        expect(page.locator("h1")).to_contain_text("Célzás")
    page.goto(server.url + "magus/damage?fbclid=x#overstrike")
    assert page.url == server.url + "magus/damage/?fbclid=x#overstrike"
    expect(device.search(page, "tulutes")).to_contain_text("Túlütés")
    page.goto(server.url + "en/")
    expect(device.search(page, "overstrike")).to_contain_text("Overstrike")

    form = Form.open(page, server.url, "dice")
    form.fill(expression="3k6")
    form.shows(mean=10.5)
    page.goto(server.url + "adnd/fight/")
    expect(page.locator("[data-fight]")).to_have_attribute("data-state", "ready")
    device.reaches(page, "ready")

    files = (path for path in built_site.rglob("*") if path.is_file())
    sizes = {path.relative_to(built_site).as_posix(): path.stat().st_size for path in files}
    for name in (".nojekyll", "harcrend-files.json", "service-worker.js", "app/files.json"):
        del sizes[name]
    script = """([root, paths]) => Promise.all(paths.map(
        async path => (await (await fetch(root + path)).blob()).size))"""
    assert page.evaluate(script, [server.url, list(sizes)]) == list(sizes.values())


def test_progress_is_shown_and_moves_nothing(page, server):
    device.visit(page, server.url + "about/")
    before = device.button(page).bounding_box()
    page.evaluate("""() => {
        const button = document.querySelector("[data-offline-button]");
        window.seen = [];
        const html = document.documentElement;
        const note = () => seen.push([button.textContent, html.dataset.offline]);
        new MutationObserver(note).observe(button, {childList: true});
    }""")
    device.button(page).click()
    device.reaches(page, "ready")
    storing = [(text, state) for text, state in page.evaluate("seen") if text.endswith("%")]
    percents = [int(text.split()[-1][:-1]) for text, _ in storing]
    assert len(set(percents)) > 10
    assert percents == sorted(percents)
    assert {state for _, state in storing} == {"storing"}
    assert device.button(page).bounding_box() == before
    expect(device.panel(page).get_by_text("térerő nélkül is működik")).to_be_visible()


@pytest.mark.parametrize(("fault", "state"), [("cut", "connection"), (404, "changing")])
def test_a_failed_download_is_reported_and_resumed(troubled_page, notes_server, fault, state):
    page, server = troubled_page, notes_server
    server.faults["/tavern/"] = fault
    device.visit(page, server.url)
    device.button(page).click()
    device.reaches(page, state)
    expect(device.panel(page).get_by_role("button", name="Try again")).to_be_visible()

    device.empty_http_cache(page)
    server.faults.clear()
    server.requests.clear()
    device.reaches(page, "ready")
    assert "/repo/tavern/" in server.requests
    assert "/repo/404.html" not in server.requests


def test_a_full_device_is_reported(troubled_page, server):
    page = troubled_page
    page.goto(server.url + "about/", wait_until="networkidle")
    session = page.context.new_cdp_session(page)
    origin = server.url.removesuffix("/repo/")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 3_000_000})
    device.button(page).click()
    device.reaches(page, "space")


def test_a_browser_without_service_workers_says_so(page, notes_server):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    device.visit(page, notes_server.url)
    device.button(page).click()
    device.reaches(page, "unsupported")
    expect(device.panel(page).get_by_text("cannot save the site")).to_be_visible()


def test_attachments_and_odd_names_are_stored(troubled_page, notes, notes_server):
    page, server = troubled_page, notes_server
    files = {"Sötét erdő.md": "# Erdő", "hang #1 100%.mp3": b"0123456789", "empty.txt": b""}
    notes.publish(files | {"site.toml": 'publish = ["*"]'})
    device.store(page, server.url)
    device.go_offline(page, server)

    paths = json.loads((notes.out / "app/files.json").read_bytes())["files"]
    [forest] = [path for path in paths if "erd" in path]
    page.goto(server.url + forest.removesuffix("/index.html"))
    expect(page.locator("h1")).to_have_text("Erdő")

    script = """async ([url, range]) => {
        const response = await fetch(url, {headers: {Range: range}});
        return [response.status, response.headers.get("Content-Type"), await response.text()];
    }"""
    sound = server.url + "hang%20%231%20100%25.mp3"
    for wanted, text in {"2-4": "234", "7-": "789", "-2": "89", "8-99": "89"}.items():
        assert page.evaluate(script, [sound, f"bytes={wanted}"]) == [206, "audio/mpeg", text]
    assert page.evaluate(script, [sound, "bytes=10-"])[0] == 416

    assert page.goto(server.url + "no/such/page/").status == 404
    expect(page.locator("a[data-from-root]")).to_have_attribute("href", server.url)


def test_a_large_download_waits_for_the_reader(page, notes, notes_server):
    notes.publish({"site.toml": 'publish = ["*"]', "map.bin": bytes(51 * 1024 * 1024)})
    device.visit(page, notes_server.url)
    page.evaluate("dispatchEvent(new Event('python-answered'))")
    device.reaches(page, "large")
    device.button(page).click()
    expect(device.panel(page).get_by_text("up to 52 MB").first).to_be_visible()
    expect(device.panel(page).get_by_text("rules and search are already here")).to_be_visible()
    assert "/repo/map.bin" not in notes_server.requests
    device.panel(page).get_by_role("button", name="Download").click()
    device.reaches(page, "ready")
