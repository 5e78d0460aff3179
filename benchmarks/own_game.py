"""A step and a forecast in the game of docs/your-own-game.md, beside the bundled games."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.device import READY
from benchmarks.fight import STEPS, STEPS_TIMED
from benchmarks.harness import PATIENCE_MS, Bench, Figure
from harcrend.builder import Builder
from tests.browser.chromium import PHONE
from tests.fights import BUNDLED_FIGHTS
from tests.manual import follow

GAME = "lantern"

# From the tap that adds the samples.
_FORECAST = """async () => {
    const widget = document.querySelector("[data-fight]"), start = performance.now();
    widget.querySelector("[data-key=main]").click();
    while (Number(widget.querySelector("[data-played]")?.dataset.played ?? 0) < 400) {
        await new Promise(resolve => setTimeout(resolve, 10));
    }
    return performance.now() - start;
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    source = bench.folder()
    follow("your-own-game.md", source)
    for game in BUNDLED_FIGHTS:
        (source / f"pages/{game}").mkdir()
        (source / f"pages/{game}/fight.md").write_text(f"# Fight\n\n::fight {game}")
    Builder(source, source / "dist", base_url="/repo/").build()
    url = bench.serve(source / "dist").url

    def played(game: str) -> tuple[float, float]:
        with bench.browser.new_context(**PHONE, service_workers="block") as context:
            return _played(context.new_page(), f"{url}{game}/fight/")

    games = [GAME, *BUNDLED_FIGHTS]
    rounds = [[*map(played, games)] for _ in range(bench.rounds)]
    for game, runs in zip(games, zip(*rounds, strict=True), strict=True):
        forecast, step = map(statistics.median, zip(*runs, strict=True))
        yield Figure(f"{game}: a step", step, "ms", 50)
        yield Figure(f"{game}: 400 fights", forecast, "ms", 5000 if game == GAME else None)


def _played(page: Page, url: str) -> tuple[float, float]:
    page.goto(url)
    page.wait_for_selector(READY, timeout=PATIENCE_MS)
    forecast = page.evaluate(_FORECAST)
    return forecast, statistics.median(page.evaluate(STEPS, ["[data-key=main]", STEPS_TIMED]))
