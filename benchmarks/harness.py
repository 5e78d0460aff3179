"""What every benchmark shares: a built site, a browser, fair timing, and the table of results."""

import statistics
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext

from harcrend import bundled
from harcrend.builder import Builder
from tests.browser.chromium import NO_SERVICE_WORKER, PHONE, launch_chromium, launch_options
from tests.browser.pages_server import PagesServer

MB = 1e6
PATIENCE_MS = 120_000
# Between a page's first answer and the reader's next move.
FIRST_GLANCE_MS = 1_000
# An init script. Its promise gives the milliseconds from the start of the navigation.
FIRST_ANSWER = """window.firstAnswer = new Promise(done =>
    addEventListener("answer", () => done(performance.now()), {capture: true}));"""
STORED = "html[data-offline=ready]"


@dataclass(frozen=True)
class Figure:
    """One row of the table. With no `at_most`, it is only reported."""

    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    note: str = ""

    @property
    def is_missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most


class Bench(ExitStack):
    """Sets each thing up on first use, and takes all down at the end of the run."""

    def __init__(self, rounds: int, site: Path | None = None, baseline: Path | None = None) -> None:
        super().__init__()
        self.rounds = rounds
        self.baseline = baseline
        self._given_site = site

    @cached_property
    def site(self) -> Path:
        if self._given_site:
            return self._given_site
        out = self.folder() / "dist"
        Builder(bundled.SITE, out, base_url="/repo/").build()
        return out

    @cached_property
    def site_url(self) -> str:
        return self.serve(self.site).url

    @cached_property
    def browser(self) -> Browser:
        return self.enter_context(launch_chromium())

    def phone(self, **own_options: str) -> BrowserContext:
        """A phone with a profile on disk. A plain context is incognito, and caches little."""
        options = launch_options() | PHONE | NO_SERVICE_WORKER | own_options
        context = self.browser.browser_type.launch_persistent_context(self.folder(), **options)
        return self.enter_context(context)

    def folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory()))

    def serve(self, folder: Path) -> PagesServer:
        return self.enter_context(PagesServer(folder))

    def medians(self, *measures: Callable[[], float]) -> list[float]:
        """Run the measures in turn, so that a busy spell slows all alike. Round 0 only warms up."""
        rounds = [[measure() for measure in measures] for _ in range(1 + self.rounds)]
        return [statistics.median(values) for values in zip(*rounds[1:], strict=True)]


def table(figures: Iterable[Figure]) -> str:
    """Markdown, aligned so that it also reads well in a terminal."""
    rows = [("Figure", "Measured", "Target", "Note"), *map(_cells, figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [map(str.ljust, row, widths) for row in rows]
    lines.insert(1, map("-".__mul__, widths))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cells(figure: Figure) -> tuple[str, str, str, str]:
    target = ""
    if figure.at_most is not None:
        verdict = "MISSED" if figure.is_missed else "met"
        target = f"≤ {_amount(figure.at_most, figure.unit)}: {verdict}"
    return figure.name, _amount(figure.value, figure.unit), target, figure.note


def _amount(value: float, unit: str) -> str:
    digits = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".strip()
