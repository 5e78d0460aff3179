"""The forecast of the sample fights, beside pressing the big button through them."""

import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random

from playwright.sync_api import Page

from benchmarks.harness import PATIENCE_MS, Bench, Figure
from harcrend import bundled
from harcrend.calc import site_service
from rules.table.forecast import Run
from tests.browser.chromium import PHONE
from tests.fights import BUNDLED_FIGHTS, Table

FIGHTS = 40
FIRST_RELEASE = "df99b60"
CHECKOUT = Path(__file__).parents[1]

# Each tap builds its prompt and logs its event. Nothing is saved or drawn. It prints ms a fight.
_AS_RELEASED = """
from importlib import import_module
from rules.fight.context import Context
from rules.fight.offers import Offers
from rules.fight.state import Fight

game = import_module(f"rules.{name}.fight.game").FIGHT
rules, wording = service.rules(name), service.wording()

def tap(fight):
    main = Offers(game, rules, wording, fight).prompt.main
    context = Context(rules, dice, {}, wording)
    return game.settle(main.event(fight, context, *main.arguments), context)

def stands(fighter):
    return fighter.can_act if name == "magus" else not fighter.is_down

samples = tap(Fight())
"""
_AS_IT_IS = """
from rules.screen.context import Context
from rules.table.gm.offers import Offers
from tests.fights import Table

screen = Table(service, name)
screen.tap("add_samples")
table, samples = screen.device.table, screen.fight

def tap(fight):
    offers, context = Offers(table, {}), Context(table.rules, table.wording, dice, {}, {})
    offers.fight = fight
    return table.course.after(fight, offers.prompt.main, context)

def stands(fighter):
    return not fighter.is_down
"""
_BIG_BUTTON = """
import random, sys, time
from harcrend import bundled
from harcrend.calc import site_service

name, fights = sys.argv[1], int(sys.argv[2])
service, dice = site_service(bundled.SITE), random.Random(1)
{tapping}
def play(fight):
    while len({{each.side for each in fight.fighters if stands(each)}}) > 1:
        fight = tap(fight)

play(samples)
start = time.process_time()
for _ in range(fights):
    play(samples)
print((time.process_time() - start) * 1000 / fights)
"""

# From the tap that adds the samples. Meanwhile another question is put to Python now and then.
_WATCH = """async client => {
    const {ask} = await import(client);
    const widget = document.querySelector("[data-fight]"), waits = [];
    const played = () => Number(widget.querySelector("[data-played]")?.dataset.played ?? 0);
    const question = {calculator: "dice", inputs: {expression: "1k6"}};
    await ask(question);
    const start = performance.now();
    widget.querySelector("[data-key=main]").click();
    let first;
    while (played() < 200) {
        await new Promise(resolve => setTimeout(resolve, 50));
        if (widget.querySelector("[data-output=win_chance]")) first ??= performance.now() - start;
        const asked = performance.now();
        await ask(question);
        waits.push(performance.now() - asked);
    }
    return [first, performance.now() - start, waits.sort((a, b) => a - b)[waits.length * 0.95 | 0]];
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    released = _released_code(bench)
    for game in BUNDLED_FIGHTS:
        yield from _in_cpython(bench, game, released)
    for game in BUNDLED_FIGHTS:
        yield from _in_the_browser(bench, game)


def _in_cpython(bench: Bench, game: str, released: Path) -> Iterator[Figure]:
    table = Table(site_service(bundled.SITE), game)
    table.tap("add_samples")

    def forecast() -> float:
        run = Run(table.device.table, FIGHTS, Random(1))
        start = time.process_time()
        run.finish()
        return (time.process_time() - start) * 1000 / FIGHTS

    def big_button(tapping: str, code: Path) -> float:
        program = _BIG_BUTTON.format(tapping=tapping)
        command = [sys.executable, "-c", program, game, str(FIGHTS)]
        return float(subprocess.check_output(command, cwd=code))

    own, then, now = bench.medians(
        forecast,
        partial(big_button, _AS_RELEASED, released),
        partial(big_button, _AS_IT_IS, CHECKOUT),
    )
    yield Figure(f"{game}: a sample fight in the forecast, CPython", own, "ms")
    # The target was set for the slower game, before the tuning that sped up the button as well.
    target = 1 / 3 if game == BUNDLED_FIGHTS[0] else None
    for name, baseline, most in (("as first released", then, target), ("today", now, None)):
        note = f"{baseline:.0f} ms; {baseline / own:.1f} times faster"
        yield Figure(f"{game}: as a share of the big button {name}", own / baseline, "", most, note)


def _in_the_browser(bench: Bench, game: str) -> Iterator[Figure]:
    def watch() -> list[float]:
        with bench.browser.new_context(**PHONE, service_workers="block") as context:
            return _watched(context.new_page(), f"{bench.site_url}{game}/fight/")

    runs = [watch() for _ in range(bench.rounds)]
    first, all_200, wait = map(statistics.median, zip(*runs, strict=True))
    yield Figure(f"{game}: the first estimate, in the page", first, "ms", 2000)
    yield Figure(f"{game}: 200 fights, in the page", all_200, "ms", 10_000)
    yield Figure(f"{game}: a request's wait meanwhile, 95th percentile", wait, "ms", 50)


def _watched(page: Page, url: str) -> list[float]:
    scripts: list[str] = []
    page.on("request", lambda request: scripts.append(request.url))
    page.goto(url)
    page.wait_for_selector("[data-fight][data-state=ready]:not([data-busy])", timeout=PATIENCE_MS)
    client = next(each for each in scripts if each.endswith("/python/client.js"))
    return list(page.evaluate(_WATCH, client))


def _released_code(bench: Bench) -> Path:
    folder = bench.folder()
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
