"""Time until the last screen is back, against the first answer of Pyodide as published."""

import json
import shutil
from collections.abc import Iterator
from functools import partial

from benchmarks.device import STORE, stored_characters
from benchmarks.harness import Bench, Figure
from benchmarks.startup import KEEP_NO_MACHINE_CODE, first_answer, published_variant
from benchmarks.unwatched import unwatched_chromium
from harcrend import bundled
from harcrend.calc import site_service
from tests.browser.stored import ITEM, rows_of
from tests.fights import Table

MOST_SHARE = 0.10
PAGES = {
    "A calculator's answer": "calculators/magus-aiming/",
    "The play page": "magus/characters/#character=c0",
    "The fight": "magus/fight/",
}

# Milliseconds from the start of the navigation until the frame with what was put back is drawn.
_PROBE = """delete Navigator.prototype.serviceWorker;
const tell = () => document.title = `back ${performance.now()}`;
const look = () => {
    if (!document.querySelector("[data-recalled]")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(tell));
};
const watcher = new MutationObserver(look);
watcher.observe(document, {subtree: true, attributeFilter: ["data-recalled"]});
look();  // It may have come back while this script was fetched.
const drawn = () => document.title.startsWith("back") || (document.title = "drawn");
addEventListener("answer", drawn, {capture: true});
"""


def measure(bench: Bench) -> Iterator[Figure]:
    published = published_variant(bench)
    url = _probed_site(bench)
    with unwatched_chromium(bench.folder(), KEEP_NO_MACHINE_CODE) as browser:

        def back(place: int) -> float:
            title = browser.title_of(f"{url}wait-{place}.html", starting="back ")
            return float(title.removeprefix("back "))

        browser.title_of(url + "seed.html", starting="seeded")
        for address in PAGES.values():
            browser.title_of(url + address, starting="drawn", linger_s=2)
        baseline, *times = bench.medians(
            partial(first_answer, browser, published),
            *(partial(back, place) for place in range(len(PAGES))),
        )
    for name, time in zip(PAGES, times, strict=True):
        note = f"{time:,.0f} ms; as published, the first answer takes {baseline:,.0f} ms"
        yield Figure(f"{name}, as a share of the published", time / baseline, "", MOST_SHARE, note)


def _probed_site(bench: Bench) -> str:
    """A copy whose pages report their times, with a page that fills the device's storage."""
    site = shutil.copytree(bench.site, bench.folder() / "site")
    for place, address in enumerate(PAGES.values()):
        page = site / address.partition("#")[0] / "index.html"
        html = page.read_text("utf-8")
        page.write_text(html.replace("</head>", '<script defer src="probe.js"></script>'), "utf-8")
        page.with_name("probe.js").write_text(_PROBE, "utf-8")
        refresh = f'<meta http-equiv="refresh" content="1; {address}">'
        (site / f"wait-{place}.html").write_text(refresh, "utf-8")
    (site / "seed.js").write_text(_seed(), "utf-8")
    main = next(site.rglob("js/main.js")).relative_to(site).as_posix()
    scripts = f'<script type="unused" src="{main}"></script><script type="module" src="seed.js">'
    (site / "seed.html").write_text(f"{scripts}</script>", "utf-8")
    return bench.serve(site).url


def _seed() -> str:
    table = Table(site_service(bundled.SITE), "magus")
    for _ in range(6):
        table.tap(table.prompt.main.id)
    rows = rows_of({**table.state, **stored_characters("magus", 4).records}, table.done)
    inputs = {f"{ITEM}inputs:magus.aiming": json.dumps({"version": 2, "inputs": {"ce": "77"}})}
    return f"""await ({STORE})("magus", {json.dumps(rows)});
        Object.assign(localStorage, {json.dumps(inputs)});
        document.title = "seeded";"""
