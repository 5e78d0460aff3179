"""What a reader fetches for each rule page, beside the same text in Material for MkDocs."""

import gzip
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks import rivals
from benchmarks.harness import Bench, Figure
from harcrend import bundled
from rules.service.games import bundled_games
from tests.browser.chromium import NO_SERVICE_WORKER, PHONE
from tests.browser.pages_server import PagesServer

_NOT_RULES = ("index", "glossary", "screen", "fight", "characters")
_COUNTED = (".html", ".css", ".js", ".mjs")
# Material fetches its search at once, and Harcrend on first use. Neither is counted.
_MATERIAL_SEARCH = ("/workers/", "/lunr/")
_READ_TO_THE_END = """async () => {
    for (let top = 0; top < document.documentElement.scrollHeight; top += innerHeight) {
        scrollTo({top, behavior: "instant"});
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    }
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    weights: dict[str, tuple[float, float]] = {}
    for language in bundled.LANGUAGES:
        pages = bundled.SITE / "pages" / language
        material = _material_site(bench, pages, language)
        home = "" if language == bundled.LANGUAGES[0] else f"{language}/"
        for route in _rule_routes(pages):
            ours = _kilobytes(bench, bench.site, home + route)
            weights[home + route] = ours, _kilobytes(bench, material, route)

    heaviest = max(weights, key=weights.__getitem__)
    medians = map(statistics.median, zip(*weights.values(), strict=True))
    for name, (ours, theirs) in (
        (f"Heaviest rule page, {heaviest}", weights[heaviest]),
        (f"Median of {len(weights)} rule pages", medians),
    ):
        yield Figure(name, ours, "KB", theirs / 2, f"Material for MkDocs: {theirs:.1f} KB")
    worst = max(ours / theirs for ours, theirs in weights.values())
    yield Figure("Largest share of Material's weight", worst, "", 0.5)


def _rule_routes(pages: Path) -> list[str]:
    files = (file for game in bundled_games() for file in sorted((pages / game).glob("*.md")))
    return [f"{file.parent.name}/{file.stem}/" for file in files if file.stem not in _NOT_RULES]


def _material_site(bench: Bench, pages: Path, language: str) -> Path:
    """An embed stays one line of text there, so its pages lack our tables and calculators."""
    project = bench.folder()
    shutil.copytree(pages, project / "docs")
    rivals.configure(project, language)
    subprocess.run(rivals.material(), cwd=project, capture_output=True, check=True)
    return project / "site"


def _kilobytes(bench: Bench, site: Path, route: str) -> float:
    """All HTML, CSS and JS that the server is asked for on a first visit, each file gzipped."""
    with (
        PagesServer(site, prefix="/repo/") as server,
        bench.browser.new_context(**PHONE, **NO_SERVICE_WORKER) as context,
    ):
        page = context.new_page()
        page.goto(server.url + route)
        page.evaluate(_READ_TO_THE_END)
        page.wait_for_load_state("networkidle")
    paths = {f"{path}index.html" if path.endswith("/") else path for path in server.requests}
    return sum(
        len(gzip.compress((site / path.removeprefix("/repo/")).read_bytes(), 6)) / 1000
        for path in paths
        if path.endswith(_COUNTED) and not any(part in path for part in _MATERIAL_SEARCH)
    )
