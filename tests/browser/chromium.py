"""Launches Chromium for the tests and the benchmarks."""

import os
from contextlib import contextmanager
from functools import cache

from playwright.sync_api import sync_playwright

from tools.programs import MissingToolError, find_chromium

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
# Once a calculator answers, the service worker stores the whole site and answers its requests.
NO_SERVICE_WORKER = {"service_workers": "block"}
# No name resolves, so not even a faulty page can reach beyond this machine.
LOCAL_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# The address bar's pop-ups cost a second of CPU in every context. This switch replaces
# Playwright's own, so the second and third lines repeat what we need of that.
LEAN = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate"
)
# Fewer processes, which are kept from page to page. Benchmarks run without these, as a user does.
FRUGAL = [
    f"{LEAN},RenderDocument,SpareRendererForSitePerProcess,ProactivelySwapBrowsingInstance",
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
    "--disable-site-isolation-trials",
    "--disable-gpu",
    "--in-process-gpu",
    # Optimising code and tidying memory in the background cost more than a test gains by them.
    "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-validation --no-turbofan"
    " --single-threaded-gc --min-semi-space-size=32 --no-flush-bytecode",
]


# Cached, as finding Playwright's own browser fails once Playwright is running.
@cache
def launch_options():
    path = find_chromium()
    if path is None:
        raise MissingToolError("No Chromium was found. `python3 build.py test` installs one.")
    return {"executable_path": path, "args": [LOCAL_ONLY, LEAN]}


@contextmanager
def launch_chromium(*, frugal=False):
    options = launch_options() | ({"args": [LOCAL_ONLY, *FRUGAL]} if frugal else {})
    # Playwright would follow each of the hundreds of requests with which a site is stored.
    os.environ["PLAYWRIGHT_DISABLE_SERVICE_WORKER_NETWORK"] = "1"
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser
