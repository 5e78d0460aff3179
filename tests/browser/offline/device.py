"""What the offline tests do to a page, and look for in it."""

import time

from playwright.sync_api import expect

STORING_TIMEOUT_MS = 90_000
# A page lets a second or more pass before it stores, checks or retries. No test is about how long.
HURRY = """for (const name of ["setTimeout", "setInterval"]) {
    const real = window[name];
    window[name] = (call, ms, ...rest) => real(call, ms >= 1000 ? ms / 10 : ms, ...rest);
}"""
_MOUNTED = """async () => {
    const main = document.querySelector('script[src$="/js/main.js"]').src;
    await import(new URL("offline/mount.js", main));
}"""


def _wait_for(page, selector):
    """Sooner than `expect`, which looks ever less often."""
    script = "selector => document.querySelector(selector) !== null"
    page.wait_for_function(script, arg=selector, polling=20, timeout=STORING_TIMEOUT_MS)


def until(page, is_true):
    """Waits for something outside the page."""
    deadline = time.monotonic() + STORING_TIMEOUT_MS / 1000
    while not is_true():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def visit(page, url):
    """Opens a page, and waits until its offline button works."""
    page.goto(url)
    page.evaluate(_MOUNTED)


def button(page):
    return page.locator("[data-offline-button]")


def panel(page):
    return page.locator("dialog.offline")


def reaches(page, state):
    """Waits for a state of the header's button, such as "ready" or "connection"."""
    _wait_for(page, f"[data-offline-button={state}]")
    if state in ("ready", "outdated"):
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    else:
        expect(page.locator("html")).not_to_have_attribute("data-offline", "ready")


def has_text(page):
    _wait_for(page, "html[data-offline=text]")


def notice(page):
    return page.locator(".new-version")


def store(page, url):
    """Opens a page, and asks for a copy of its site."""
    visit(page, url)
    button(page).click()
    reaches(page, "ready")
    page.keyboard.press("Escape")


def come_back(page):
    """As when a phone is unlocked."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def follow(page, url):
    """Follows a link as a tap would."""
    script = """url => {
        const link = Object.assign(document.createElement("a"), {href: url});
        document.body.append(link);
        link.click();
    }"""
    page.evaluate(script, url)
    page.wait_for_url(url)


def mark_document(page):
    page.evaluate("window.marked = true")


def is_same_document(page):
    return page.evaluate("window.marked === true")


def cached(page):
    """The addresses in each cache of the origin."""
    return page.evaluate("""async () => Object.fromEntries(await Promise.all(
        (await caches.keys()).map(async name =>
            [name, (await (await caches.open(name)).keys()).map(request => request.url)])))""")


def evict(page, ending=""):
    """Deletes the cached entries whose names end so, or else the caches themselves."""
    script = """async ending => {
        for (const name of await caches.keys()) {
            const cache = await caches.open(name);
            const doomed = (await cache.keys()).filter(key => key.url.endsWith(ending));
            if (ending) await Promise.all(doomed.map(key => cache.delete(key)));
            else await caches.delete(name);
        }
    }"""
    page.evaluate(script, ending)


def devtools(page, *commands):
    session = page.context.new_cdp_session(page)
    for command in commands:
        session.send(command)
    session.detach()


def empty_http_cache(page):
    """So that only the stored copy can be what answers."""
    devtools(page, "Network.clearBrowserCache")


def stop_worker(page):
    """As the browser does to an idle service worker."""
    devtools(page, "ServiceWorker.enable", "ServiceWorker.stopAllWorkers")


def go_offline(page, server):
    server.stop()
    empty_http_cache(page)


def search(page, words):
    page.locator("[data-search-open]").click()
    page.locator("dialog.search input[type=search]").fill(words)
    return page.locator("dialog.search li a").first
