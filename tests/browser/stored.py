"""What a page's device has stored of a game, read and written behind the page's back."""

import json
from pathlib import Path

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
ITEM = "harcrend:/repo/:"
DATABASE = f"{ITEM}tables"

DATABASE_MODULE = """await import(new URL(
    "core/database.js", document.querySelector('script[src$="/js/main.js"]').src))"""
TABLE_MODULE = DATABASE_MODULE.replace("database.js", "table.js")
READ = f"async game => JSON.stringify(await ({DATABASE_MODULE}).read(game))"
WRITE = f"""async ([game, text, isHeard]) => {{
    const database = {DATABASE_MODULE};
    const known = await database.readStamp(game);
    await database.write([{{game, known, stamp: `${{Math.random()}}`, rows: JSON.parse(text)}}]);
    if (isHeard) new BroadcastChannel("{DATABASE}").postMessage("");
}}"""
# A transaction fails at its end, when all of its rows have been put.
_FILL = """isFull => {
    const {prototype} = IDBDatabase;
    window.realTransaction ??= prototype.transaction;
    prototype.transaction = function (stores, mode) {
        const transaction = realTransaction.call(this, stores, mode);
        if (isFull && mode === "readwrite") queueMicrotask(() => transaction.abort());
        return transaction;
    };
}"""
# A transaction that is kept busy makes every other wait, as a slow disk does.
HOLD_DATABASE = f"""window.isDatabaseHeld = true;
indexedDB.open("{DATABASE}").onsuccess = ({{target: {{result: database}}}}) => {{
    const store = database.transaction("stamps", "readwrite").objectStore("stamps");
    const keepBusy = () => isDatabaseHeld ? store.count().onsuccess = keepBusy : database.close();
    keepBusy();
}}"""
BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, area, {get() { throw new DOMException("", "SecurityError"); }});
}"""


def read(page, game):
    found = json.loads(page.evaluate(READ, game))
    stacks = {name: [revision for _, revision in found[name]] for name in ("done", "undone")}
    return {"records": dict(found["records"]), **stacks}


def rows_of(records, done=()):
    rows = [("records", key, record) for key, record in records.items()]
    rows += [("done", -number, revision) for number, revision in enumerate(done, 1)]
    return [{"store": store, "name": name, "value": value} for store, name, value in rows]


def write(page, game, records, done=(), *, is_heard=True):
    """As another tab would. A frozen tab does not hear of it."""
    page.evaluate(WRITE, [game, json.dumps(rows_of(records, done)), is_heard])


def catch_up(page, game):
    """Waits until the page has heard what other tabs have written."""
    page.evaluate(f"async game => void await ({TABLE_MODULE}).openTable(game)", game)


def of_kind(records, kind):
    return {key: record for key, record in records.items() if key.startswith(f"{kind}:")}


def characters(page, game):
    """Each one's uid, sheet and condition as one flat dict, by name."""
    records = read(page, game)["records"]
    fresh = {"fp_lost": 0, "ep_lost": 0, "hp_lost": 0, "spent": {}}
    found = {}
    for key, sheet in of_kind(records, "sheet").items():
        uid = key.removeprefix("sheet:")
        found[sheet["name"]] = fresh | records.get(f"condition:{uid}", {}) | sheet | {"uid": uid}
    return found


def fill_storage(page):
    page.evaluate(_FILL, True)


def free_storage(page):
    page.evaluate(_FILL, False)


def keep_as_released(page, site_url, items, area="localStorage"):
    """Items as releases 0.1.0 and 0.2.0 kept them, by their names."""
    page.goto(site_url + "about/")
    items = {name if name.startswith(ITEM) else ITEM + name: text for name, text in items.items()}
    page.evaluate(f"items => Object.assign({area}, items) && null", items)


def item_names(page):
    return {key.removeprefix(ITEM) for key in page.evaluate("Object.keys(localStorage)")}
