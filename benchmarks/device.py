"""What a device has stored, and opening a page with it while Python is running."""

import json

from playwright.sync_api import Page

from harcrend import bundled
from harcrend.calc import site_service
from rules.records.codec import encode
from rules.table.history import Saved
from tests.browser.stored import DATABASE_MODULE, rows_of

READY = "main [data-state=ready]:not([data-busy])"

# Leaves the device with one game's rows, as if another tab had written them.
STORE = """async (game, rows) => {
    const {connect, write} = {module}, database = await connect();
    const transaction = database.transaction(database.objectStoreNames, "readwrite");
    for (const name of database.objectStoreNames) transaction.objectStore(name).clear();
    await write([{game, rows, known: "", stamp: `${Math.random()}`}]);
    if (rows.some(({name}) => /^sheet:/.test(name))) {
        localStorage[`harcrend:/repo/:has-characters:${game}`] = '{"version": 1}';
    }
}""".replace("{module}", DATABASE_MODULE)
_OPEN = """async ([game, rows, away, href, ready]) => {
    const follow = async (href, selector) => {
        const link = Object.assign(document.createElement("a"), {href});
        document.querySelector("main").append(link);
        link.click();
        while (!document.querySelector(selector)) await new Promise(resolve => setTimeout(resolve));
    };
    await follow(away, "body:not(.kind-characters, .kind-fight, .kind-calculator)");
    localStorage.clear();
    sessionStorage.clear();
    await ({store})(game, JSON.parse(rows));
    const start = performance.now();
    await follow(href, ready);
    document.body.offsetHeight;
    return performance.now() - start;
}""".replace("{store}", STORE)


def open_with(page: Page, site_url: str, game: str, address: str, saved: Saved) -> float:
    """Milliseconds from a link to the laid-out page. Python's start would only add noise."""
    rows = json.dumps(rows_of(saved.records, saved.done))
    return float(page.evaluate(_OPEN, [game, rows, f"{site_url}about/", site_url + address, READY]))


def stored_characters(game: str, number: int, prefix: str = "c") -> Saved:
    """The sample party over and over, with the uids `c0`, `c1` and so on."""
    table = site_service(bundled.SITE).table(game, None, "hu")
    assert table
    samples = table.game.samples(table.rules, table.wording)
    party = [encode(each) for each in samples if each.side == "party"]
    return Saved({f"sheet:{prefix}{n}": party[n % len(party)] for n in range(number)})
