"""Full builds of generated books beside Material for MkDocs and Zensical, and a rebuild."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import rivals
from benchmarks.generated_book import write_book
from benchmarks.harness import Bench, Figure
from tests.serving import serving

SMALL, LARGE = 100, 1000
_SHARE_OF_THE_FASTER = {SMALL: 1, LARGE: 0.6}
_MOST_MEGABYTES = 350
_OUR_INDEX = "search/pagefind-entry.json"
# Without bytecode, only Harcrend would be compiled on every run: pip has compiled the others.
_ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
_ENVIRONMENT["PYTHONPATH"] = str(Path(__file__).parents[1])


class Generator(NamedTuple):
    command: list[str]
    search_index: str


class Project:
    """A generated book, which every generator builds from `docs/` into `site/`."""

    def __init__(self, folder: Path, pages: int, *, is_reference: bool = False) -> None:
        self.folder, self.docs, self.site = folder, folder / "docs", folder / "site"
        self.pages = write_book(self.docs, pages, is_reference=is_reference)
        (self.docs / "site.toml").write_text('languages = ["hu"]\n', "utf-8")
        rivals.configure(folder, "hu")

    def seconds(self, generator: Generator) -> float:
        self._clear()
        started = time.perf_counter()
        run = subprocess.run(
            generator.command, cwd=self.folder, env=_ENVIRONMENT, capture_output=True, check=False
        )
        elapsed = time.perf_counter() - started
        built = sum(1 for _ in self.site.glob("*/page-*/index.html"))
        has_index = (self.site / generator.search_index).is_file()
        if run.returncode or built != len(self.pages) or not has_index:
            raise RuntimeError(f"{generator.command} built no whole site: {run.stderr.decode()}")
        return elapsed

    def megabytes(self, generator: Generator) -> float:
        """The peak of all its processes together. A run of its own, as sampling takes time."""
        self._clear()
        peak = 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with psutil.Popen(generator.command, cwd=self.folder, env=_ENVIRONMENT, **quiet) as build:
            while build.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    family = [build, *build.children(recursive=True)]
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                time.sleep(0.01)
        return peak / 1e6

    def rebuild_seconds(self, rounds: int) -> float:
        """Under `serve`, from saving a page until the server has sent it with the new text."""
        self._clear()
        times = []
        with serving(self.docs, self.site) as server:
            for number, page in enumerate(self.pages[: 1 + rounds]):
                url = f"/{page.relative_to(self.docs).with_suffix('').as_posix()}/"
                sentence = f"Ez a mondat új, és {number} a sorszáma."
                index = server.get(f"/{_OUR_INDEX}").text
                linked = self.pages[-1 - number].relative_to(self.docs).as_posix()
                text = f"{page.read_text('utf-8')}\n{sentence} [Lásd](../{linked})\n"
                started = time.perf_counter()
                page.write_text(text, "utf-8")
                if sentence not in server.get(url).text:
                    raise RuntimeError(f"{url} was served without the edit")
                times.append(time.perf_counter() - started)
                while server.get(f"/{_OUR_INDEX}").text == index:
                    time.sleep(0.2)
                server.get(url)  # Waits until the new index is all written.
        return statistics.median(times[1:])

    def _clear(self) -> None:
        for folder in (self.site, self.folder / ".cache"):
            shutil.rmtree(folder, ignore_errors=True)


def measure(bench: Bench) -> Iterator[Figure]:
    ours = Generator([sys.executable, "-m", "harcrend", "build", "docs", "--out=site"], _OUR_INDEX)
    material = Generator(rivals.material(), "search/search_index.json")
    zensical = Generator(rivals.zensical(), "search.json")
    small, large = (Project(bench.folder(), pages) for pages in (SMALL, LARGE))
    reference = Project(bench.folder(), LARGE, is_reference=True)
    names = {
        small: f"{SMALL} pages",
        large: f"{LARGE:,} pages",
        reference: f"{LARGE:,} pages with lists, dice and tables",
    }

    full = {}
    for project, name in names.items():
        runs = (partial(project.seconds, each) for each in (ours, material, zensical))
        full[project], *others = bench.medians(*runs)
        note = "Material for MkDocs: {:.2f} s; Zensical: {:.2f} s".format(*others)
        target = min(others) * _SHARE_OF_THE_FASTER[len(project.pages)]
        yield Figure(f"Full build, {name}", full[project], "s", target, note)
    yield Figure("Time for ten times the pages", full[large] / full[small], "×", 12)

    for project in (large, reference):
        note = "Material for MkDocs: {:.0f} MB; Zensical: {:.0f} MB"
        note = note.format(project.megabytes(material), project.megabytes(zensical))
        peak = project.megabytes(ours)
        yield Figure(f"Peak memory, {names[project]}", peak, "MB", _MOST_MEGABYTES, note)
    rebuild = large.rebuild_seconds(bench.rounds)
    note = f"{rebuild:.2f} s"
    yield Figure("Rebuild after one edit, of a full build", rebuild / full[large], "", 0.1, note)
