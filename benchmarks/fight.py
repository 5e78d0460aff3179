"""A step and loading in a fight of 30 with 1,000 events, beside a fight of 8 with none."""

import json
import statistics
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page, ViewportSize

from benchmarks.device import READY, open_with
from benchmarks.harness import PATIENCE_MS, Bench, Figure
from harcrend import bundled
from harcrend.calc import site_service
from rules.table.history import Saved
from tests.browser.chromium import PHONE
from tests.fights import BUNDLED_FIGHTS, Table

FIGHTERS = 30
EVENTS = 1000
STEPS_TIMED = 20
# The log is open, and so drawn at every step.
WIDE: ViewportSize = {"width": 1280, "height": 800}

# From a tap to the laid-out answer: Python, saving and drawing.
STEPS = """async ([selector, count]) => {
    const widget = document.querySelector("[data-fight]"), times = [];
    while (times.length < count) {
        await new Promise(resolve => setTimeout(resolve, 50));
        const answered = new Promise(done => widget.addEventListener("answer", done, {once: true}));
        const start = performance.now();
        widget.querySelector(selector).click();
        await answered;
        widget.offsetHeight;
        times.push(performance.now() - start);
    }
    return times;
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    for game in BUNDLED_FIGHTS:
        with bench.browser.new_context(**PHONE, service_workers="block") as context:
            yield from _measure_game(bench, context.new_page(), game)


def _measure_game(bench: Bench, page: Page, game: str) -> Iterator[Figure]:
    page.goto(f"{bench.site_url}{game}/fight/")
    page.wait_for_selector(READY, timeout=PATIENCE_MS)
    load = partial(open_with, page, bench.site_url, game, f"{game}/fight/")
    small, large = _saved_fight(game, 8, 0), _saved_fight(game, FIGHTERS, EVENTS)

    def step(saved: Saved, selector: str) -> float:
        load(saved)
        return float(statistics.median(page.evaluate(STEPS, [selector, STEPS_TIMED])))

    small_load, large_load, small_step, large_step, undo = bench.medians(
        partial(load, small),
        partial(load, large),
        partial(step, small, "[data-key=main]"),
        partial(step, large, "[data-key=main]"),
        partial(step, large, "[data-action=undo]"),
    )
    name = f"{game}, {FIGHTERS} fighters and {EVENTS:,} events"
    yield Figure(f"{name}: a step", large_step, "ms", 50, f"8 fighters: {small_step:.0f} ms")
    yield Figure(f"{name}: undo", undo, "ms", 50)
    page.set_viewport_size(WIDE)
    [wide_step] = bench.medians(partial(step, large, "[data-key=main]"))
    yield Figure(f"{name}: a step on a wide screen", wide_step, "ms", 50)
    size = len(json.dumps(large, ensure_ascii=False, separators=(",", ":"))) // 1000
    note = f"{large_load:.0f} ms against {small_load:.0f} ms; {size:,} KB saved"
    yield Figure(f"{name}: added to loading", large_load - small_load, "ms", 200, note)


def _saved_fight(game: str, fighters: int, events: int) -> Saved:
    """The samples and their clones fight on, and whoever falls is healed."""
    table = Table(site_service(bundled.SITE), game)
    table.tap("add_samples")
    for model in range(fighters - 8):
        table.tap(f"clone:{model % 8 + 1}", model % 8 + 1)
    while len(table.done) < events:
        offers = table.offers()
        fallen = next((each.id for each in offers.fight.fighters if each.is_down), None)
        table.tap(f"heal:{fallen}" if fallen else offers.prompt.main.id, fallen)
    return Saved(table.state, table.done)
