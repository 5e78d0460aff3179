"""A tap on the play page, with 200 characters on the device, beside a tap in a fight."""

import statistics
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.device import READY, open_with, stored_characters
from benchmarks.harness import PATIENCE_MS, Bench, Figure
from rules.service.games import bundled_games
from rules.table.history import Saved
from tests.browser.chromium import PHONE

CHARACTERS = 200
TAPS_TIMED = 80

# From a tap to the laid-out answer: Python, handing the step to storage, and drawing.
_TAPS = """async ([selectors, count]) => {
    const widget = document.querySelector("[data-characters], [data-fight]"), times = [];
    while (times.length < count) {
        await new Promise(resolve => setTimeout(resolve, 50));
        const button = widget.querySelector(selectors[times.length % selectors.length]);
        const box = button.parentElement.querySelector("[name=wounds]");
        if (box) Object.assign(box, {value: 4}).dispatchEvent(new Event("input", {bubbles: true}));
        const answered = new Promise(done => widget.addEventListener("answer", done, {once: true}));
        const start = performance.now();
        button.click();
        await answered;
        widget.offsetHeight;
        times.push(performance.now() - start);
    }
    return times;
}"""
_TAPS_OF = {
    "an attack": ["[data-do='attack:0']"],
    "a situation": ["[data-do^=toggle]"],
    "a blow or a healing": [".wound-keys .danger", ".wound-keys .heals"],
}


def measure(bench: Bench) -> Iterator[Figure]:
    for game in bundled_games():
        with bench.browser.new_context(**PHONE, service_workers="block") as context:
            yield from _measure_game(bench, context.new_page(), game)


def _measure_game(bench: Bench, page: Page, game: str) -> Iterator[Figure]:
    characters = stored_characters(game, CHARACTERS)
    listed, played = f"{game}/characters/", f"{game}/characters/#character=c0"
    page.goto(bench.site_url + listed)
    page.wait_for_selector(READY, timeout=PATIENCE_MS)

    def tap(address: str, selectors: list[str], count: int) -> float:
        open_with(
            page, bench.site_url, game, address, characters if address == played else Saved({})
        )
        return float(statistics.median(page.evaluate(_TAPS, [selectors, count])[count // 2 :]))

    in_fight, *taps = bench.medians(
        partial(tap, f"{game}/fight/", ["[data-key=main]"], 20),
        *(partial(tap, played, selectors, TAPS_TIMED) for selectors in _TAPS_OF.values()),
    )
    for name, time in zip(_TAPS_OF, taps, strict=True):
        yield Figure(f"{game}: {name}", time, "ms", 16, f"a step in a fight: {in_fight:.0f} ms")
