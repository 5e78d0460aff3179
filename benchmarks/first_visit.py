"""First visits over 4G, each beside the same visit to the `--baseline` site."""

import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.harness import Bench, Figure
from benchmarks.slow_link import slow_link
from tests.browser.chromium import PHONE

MOST_SHARE = 0.65
LINK = Path(__file__).parents[1] / "tests/fixtures/formats/0.2.0/link-magus-armed.txt"

# Shifts that follow an input count too: the browser's own score would excuse them.
OBSERVE = """
window.shifted = 0;
new PerformanceObserver(list => list.getEntries().forEach(each => { shifted += each.value; }))
    .observe({type: "layout-shift", buffered: true});
window.readable = new Promise(done => new PerformanceObserver(list => done(
    list.getEntries()[0].startTime)).observe({type: "largest-contentful-paint", buffered: true}));
"""
# Milliseconds from the start of the navigation until the selector's element shows.
SHOWN = "selector => document.querySelector(selector)?.checkVisibility() && performance.now()"
# A tap that comes before the page's scripts is lost, so the reader taps again.
OPEN_SEARCH = """() => {
    document.querySelector("[data-search-open]").click();
    return document.querySelector("dialog.search").open;
}"""


def _calculator(page: Page, url: str) -> str:
    """The reader changes the distance as soon as the page shows."""
    _open(page, url + "magus/aiming/")
    page.fill("[name=distance]", "25")
    return "form[data-state=ready]"


def _fight(page: Page, url: str) -> str:
    _open(page, url + "magus/fight/")
    return "[data-fight][data-state=ready]"


def _character(page: Page, url: str) -> str:
    _open(page, url + "magus/characters/" + LINK.read_text("utf-8").strip())
    return "[data-action=accept]"


def _search(page: Page, url: str) -> str:
    _open(page, url + "magus/round/")
    page.wait_for_function(OPEN_SEARCH)
    page.fill("dialog.search [type=search]", "tulutes")
    return "dialog.search li"


Visit = Callable[[Page, str], str]  # Gives the selector of what the visitor waits for.
VISITS: dict[str, Visit] = {
    "A rule page's first answer": _calculator,
    "The fight": _fight,
    "A character's link": _character,
    "The first search result": _search,
}


def measure(bench: Bench) -> Iterator[Figure]:
    urls = [bench.serve(site).url for site in (bench.site, bench.baseline) if site]
    slow_urls = [bench.enter_context(slow_link(url)) for url in urls]
    for name, visit in VISITS.items():
        for url in urls:
            _time(bench, visit, url)  # Lets the server compress its files once.
        rounds = [[_time(bench, visit, url) for url in slow_urls] for _ in range(bench.rounds)]
        (readable, shown, shifted), *baselines = (
            [statistics.median(values) for values in zip(*times, strict=True)]
            for times in zip(*rounds, strict=True)
        )
        yield Figure(name, shown, "ms", note=f"readable after {readable:,.0f} ms")
        for readable_before, shown_before, _ in baselines:
            note = f"baseline: {shown_before:,.0f} ms, readable after {readable_before:,.0f} ms"
            at_most = MOST_SHARE if visit is _calculator else None
            yield Figure("As a share of the baseline", shown / shown_before, "", at_most, note)
        if visit is _calculator:
            yield Figure("Layout shift as the runtime arrives", shifted, "", 0)


def _open(page: Page, url: str) -> None:
    page.goto(url, wait_until="commit")
    page.evaluate("readable")


def _time(bench: Bench, visit: Visit, url: str) -> tuple[float, float, float]:
    with bench.browser.new_context(**PHONE) as context:
        context.add_init_script(OBSERVE)
        page = context.new_page()
        shown = page.wait_for_function(SHOWN, arg=visit(page, url), polling=10).json_value()
        page.wait_for_timeout(200)
        return page.evaluate("readable"), shown, page.evaluate("shifted")
