"""Time to a calculator's first answer, against the same page on Pyodide as published."""

import gzip
import json
import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import MB, PATIENCE_MS, Bench, Figure
from benchmarks.unwatched import Unwatched, unwatched_chromium
from harcrend.runtime import pin
from harcrend.runtime.cache import pyodide_folder
from harcrend.runtime.core import core_modules
from harcrend.runtime.modules import Module, source_zip
from harcrend.runtime.packing import finder_of
from tests.browser.pages_server import PagesServer
from tests.browser.python import BrowserPython

PAGE = "calculators/magus-aiming/"
MOST_SHARE = 0.30

# Closing the last tab and opening this one keep the browser busy, and are no part of the page.
WAITING_ROOM = f'<meta http-equiv="refresh" content="1; {PAGE}">'
# Milliseconds from the start of the navigation until the form shows Python's answer.
PROBE = """delete Navigator.prototype.serviceWorker;
addEventListener("answer", () => document.title = `ms ${performance.now()}`, {capture: true});"""
EMPTY_CORE = [
    finder_of([]),
    Module("rules/__init__.py", ""),
    Module("rules/service/__init__.py", ""),
    Module("rules/service/browser.py", "start = handle = lambda text: '{}'"),
]

# Chromium keeps a wasm's machine code once a few visits have lasted a while.
KEEP_NO_MACHINE_CODE = "--js-flags=--wasm-caching-threshold=1000000000"
LONG_VISITS = 3
LONG_VISIT_S = 6


def measure(bench: Bench) -> Iterator[Figure]:
    ours = variant(bench, {})
    published = published_variant(bench)
    floor = variant(bench, {"core": source_zip(EMPTY_CORE)})
    sites = ours, published, floor

    with unwatched_chromium(bench.folder(), KEEP_NO_MACHINE_CODE) as browser:
        yield from _times(bench, browser, sites, "files cached", MOST_SHARE)
        if bench.baseline:
            pair = ours, variant(bench, {}, bench.baseline)
            now, before = bench.medians(*(partial(first_answer, browser, site) for site in pair))
            note = f"{now:,.0f} ms; baseline: {before:,.0f} ms"
            yield Figure("The same, as a share of the baseline", now / before, "", 1, note)
    with unwatched_chromium(bench.folder()) as browser:
        for site in sites * LONG_VISITS:
            first_answer(browser, site, LONG_VISIT_S)
        yield from _times(bench, browser, sites, "machine code cached too", None)

    size, published_size = (_download(site) for site in (ours, published))
    yield Figure(
        "Download before the first answer", size, "MB", 5.5, f"as published: {published_size:.2f}"
    )
    heap, published_heap = (_heap(bench, site) for site in (ours, published))
    yield Figure("Wasm heap", heap, "MB", 64, f"as published: {published_heap:.1f}")


def _times(
    bench: Bench,
    browser: Unwatched,
    sites: tuple[PagesServer, ...],
    state: str,
    at_most: float | None,
) -> Iterator[Figure]:
    ours, published, floor = bench.medians(*(partial(first_answer, browser, s) for s in sites))
    for site in sites:
        if sum(path.endswith(pin.WASM) for path in site.requests) > 1:
            raise RuntimeError("The browser did not cache the runtime, so the times would mislead.")
        site.requests.clear()
    note = f"as published: {published:,.0f} ms; with an empty core: {floor:,.0f} ms"
    yield Figure(f"First answer, {state}", ours, "ms", note=note)
    note = f"with an empty core: {floor / published:.3f}"
    yield Figure("The same, as a share of the published", ours / published, "", at_most, note)


def published_variant(bench: Bench) -> PagesServer:
    library = (pyodide_folder() / pin.LIBRARY).read_bytes()
    core = source_zip([finder_of([]), *core_modules({}).values()])
    return variant(bench, {"library": library, "core": core})


def variant(bench: Bench, replaced: Mapping[str, bytes], of: Path | None = None) -> PagesServer:
    """A copy of the site whose page reports its time, and loads these zips for its own."""
    site = shutil.copytree(of or bench.site, bench.folder() / "site")
    page = site / PAGE / "index.html"
    html = page.read_text("utf-8")
    text, config = _config(html)
    for role, archive in replaced.items():
        content = zlib.compress(archive, level=0)  # The worker expects this wrapping.
        entry = config["runtime"]["files"][role]
        (site / entry["url"]).write_bytes(content)
        entry["size"] = len(content)
    html = html.replace(text, json.dumps(config))
    page.write_text(html.replace("</head>", '<script defer src="probe.js"></script>'), "utf-8")
    page.with_name("probe.js").write_text(PROBE, "utf-8")
    (site / "wait.html").write_text(WAITING_ROOM, "utf-8")
    return bench.serve(site)


def _config(html: str) -> tuple[str, Any]:
    (text,) = re.findall(r'id="site-config">(.*?)</script>', html, re.DOTALL)
    return text, json.loads(text)


def first_answer(browser: Unwatched, site: PagesServer, linger_s: float = 0) -> float:
    title = browser.title_of(site.url + "wait.html", starting="ms ", linger_s=linger_s)
    return float(title.removeprefix("ms "))


def _heap(bench: Bench, site: PagesServer) -> float:
    with bench.browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site.url + PAGE)
        page.wait_for_selector("form[data-state=ready]", timeout=PATIENCE_MS)
        return float(BrowserPython(page).heap_bytes()) / MB


def _download(site: PagesServer) -> float:
    (folder,) = site.sites.values()
    _, config = _config((folder / PAGE / "index.html").read_text("utf-8"))
    listed = config["runtime"]["files"]
    files = [folder / listed[role]["url"] for role in listed.keys() - {"rest", "qr"}]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / MB
