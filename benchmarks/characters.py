"""What 200 stored characters add to opening each page that uses them."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from playwright.sync_api import Page

from benchmarks.device import READY, open_with, stored_characters
from benchmarks.harness import PATIENCE_MS, Bench, Figure
from rules.service.games import bundled_games
from tests.browser.chromium import NO_SERVICE_WORKER, PHONE

CHARACTERS = 200
MOST_ADDED_MS = 100


def measure(bench: Bench) -> Iterator[Figure]:
    for game in bundled_games():
        with bench.browser.new_context(**PHONE, **NO_SERVICE_WORKER) as context:
            yield from _measure_game(bench, context.new_page(), game)


def _measure_game(bench: Bench, page: Page, game: str) -> Iterator[Figure]:
    visits = count()

    def opening(address: str, characters: int) -> float:
        # New ones each time, as a tab sends a record to Python only once.
        prefix = f"v{next(visits)}c"
        items = stored_characters(game, characters, prefix)
        return open_with(page, bench.site_url, game, address.format(first=f"{prefix}0"), items)

    page.goto(f"{bench.site_url}{game}/characters/")
    page.wait_for_selector(READY, timeout=PATIENCE_MS)
    for name, address, fewest in (
        ("the play page", game + "/characters/#character={first}", 1),
        ("the list", f"{game}/characters/", 0),
        ("the fight", f"{game}/fight/", 0),
        ("a calculator", f"calculators/{game}-attack/", 0),
    ):
        few, many = bench.medians(*(partial(opening, address, n) for n in (fewest, CHARACTERS)))
        title = f"{game}: {CHARACTERS} characters add to opening {name}"
        yield Figure(title, many - few, "ms", MOST_ADDED_MS, f"with {fewest}: {few:.0f} ms")
