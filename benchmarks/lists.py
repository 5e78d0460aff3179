"""Filtering and sorting a list of 2,000 entries, on a phone and on a wide screen."""

import random
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.generated_book import front_matter
from benchmarks.harness import Bench, Figure
from harcrend.builder import Builder
from tests.browser.chromium import NO_SERVICE_WORKER, PHONE

ENTRIES = 2000
_MOST_MS = 50
_QUERY = "varázsló 3 tűz"
# From an event until the frame that shows its result has been laid out and painted. The event
# comes just before a frame, so that no idle wait for one is counted.
_TIME = """async ([query, rounds]) => {
    const box = document.querySelector("[data-list] input");
    const table = document.querySelector("[data-list] table");
    const frame = () => new Promise(requestAnimationFrame);
    // Once the rows are in place, the page keeps the view in the history.
    let kept = () => {};
    const keep = history.replaceState.bind(history);
    history.replaceState = (...given) => (keep(...given), kept());
    async function time(act) {
        for (let idle = 0; idle < 5; idle++) await frame();
        const started = performance.now();
        const shown = new Promise(done => (kept = done));
        act();
        await shown;
        await frame();
        await new Promise(done => setTimeout(done));
        return performance.now() - started;
    }
    const type = text => time(() => {
        box.value = text;
        box.dispatchEvent(new Event("input", {bubbles: true}));
    });
    const tap = selector => time(() => document.querySelector(`[data-list] ${selector}`).click());
    const all = [];
    box.focus();
    for (let round = 0; round < rounds; round++) {
        const letters = [];
        for (let end = 1; end <= query.length; end++) letters.push(await type(query.slice(0, end)));
        const left = table.querySelectorAll("tbody tr:not([data-out])").length;
        const cleared = await type("");
        const chips = [await tap(".chip input"), await tap(".chip input")];
        const sorts = [];
        for (let turn = 0; turn < 3; turn++) sorts.push(await tap("th button"));
        all.push({left, filters: [...letters, cleared, ...chips], sorts});
    }
    return all;
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    url = bench.serve(_site(bench)).url
    devices = {"phone": PHONE, "1280 px": {"viewport": {"width": 1280, "height": 800}}}
    for name, device in devices.items():
        with bench.browser.new_context(**device, **NO_SERVICE_WORKER) as context:
            page = context.new_page()
            page.goto(url, wait_until="networkidle")
            rounds = page.evaluate(_TIME, [_QUERY, bench.rounds])
        if not all(0 < each["left"] < ENTRIES / 10 for each in rounds):
            raise RuntimeError("The list was not filtered.")
        filters, sorts = (
            [statistics.median(step) for step in zip(*(each[kind] for each in rounds), strict=True)]
            for kind in ("filters", "sorts")
        )
        note = f"median {statistics.median(filters):.0f} ms; first {rounds[0]['filters'][0]:.0f} ms"
        yield Figure(f"Slowest change of the filter, {name}", max(filters), "ms", _MOST_MS, note)
        yield Figure(f"Slowest sort, {name}", max(sorts), "ms")


def _site(bench: Bench) -> Path:
    source, out, generator = bench.folder(), bench.folder() / "dist", random.Random(1)
    (source / "site.toml").write_text('languages = ["hu"]\n', "utf-8")
    (source / "index.md").write_text("# Varázslatok\n\n::list szint iskola kaszt\n", "utf-8")
    for number in range(ENTRIES):
        name = "".join(generator.choices("aábdeéfgiklmnorstuvz", k=12)).capitalize()
        (source / f"{number}.md").write_text(f"{front_matter(generator)}# {name}\n", "utf-8")
    Builder(source, out).build(keep_index=True)
    return out
