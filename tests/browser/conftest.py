import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, launch_chromium
from tests.browser.pages_server import PagesServer
from tests.browser.python import BrowserPython
from tests.browser.ready_python import use_ready_python

# Generous, as it only bounds the wait for a failure on a busy machine.
expect.set_options(timeout=20_000)

LOCAL_HOSTS = (None, "127.0.0.1", "localhost")
ALWAYS_PYODIDE = "HARCREND_TEST_PYODIDE"


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def site_url(built_site):
    """The bundled site under /repo/, shared by all tests."""
    with PagesServer(built_site) as server:
        yield server.url


@pytest.fixture
def server(built_site):
    """A server of the test's own, to break, stop or deploy to."""
    with PagesServer(built_site) as own:
        yield own


@pytest.fixture
def new_page(browser, request):
    """Opens a page on a fresh phone; a `viewport` makes it a desktop. Takes context options.

    The test fails on a request to another host, and on a console error unless `allow_errors`.
    Pyodide starts only in a test that is marked `pyodide` or allows service workers.
    """
    needs_pyodide = request.node.get_closest_marker("pyodide") or os.environ.get(ALWAYS_PYODIDE)
    has_bundled_site = "built_site" in request.fixturenames
    contexts, faults = [], []

    def check_host(request):
        if urlsplit(request.url).hostname not in LOCAL_HOSTS:
            faults.append(f"request to {request.url}")

    def check_message(message):
        if urlsplit(message.location["url"]).path == "/favicon.ico":
            return  # The browser asks for this by itself when it shows an attachment.
        # A connection fails only where the test has cut it, or the page was left while it loaded.
        # A module that is missing still counts, as its 404 is a message of its own.
        cuts = ("net::ERR_", "Failed to fetch dynamically imported module")
        if message.type == "error" and not any(each in message.text for each in cuts):
            faults.append(f"{message.text} ({message.location['url']})")

    def open_page(*, allow_errors=False, **options):
        options.setdefault("service_workers", "block")  # It would store the whole site each time.
        context = browser.new_context(**(options if "viewport" in options else PHONE | options))
        contexts.append(context)
        if has_bundled_site and not needs_pyodide and options["service_workers"] == "block":
            use_ready_python(context, request.getfixturevalue("built_site"))
        context.on("requestfailed", check_host)  # The browser is set to reach no other host.
        if not allow_errors:
            context.on("console", check_message)
            context.on("weberror", lambda event: faults.append(event.error.stack or event.error))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def browser_python(browser, site_url):
    """One started runtime, for tests that only ask it things."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url + "about/")
        python = BrowserPython(page)
        assert python.settle()[-1]["phase"] == "ready"
        yield python
