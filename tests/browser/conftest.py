import os

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, launch_chromium
from tests.browser.pages_server import PagesServer
from tests.browser.phones import Phones
from tests.browser.python import BrowserPython

# Generous, as it only bounds the wait for a failure on a busy machine.
expect.set_options(timeout=20_000)

ALWAYS_PYODIDE = "HARCREND_TEST_PYODIDE"


@pytest.fixture(scope="session")
def browser():
    with launch_chromium(frugal=True) as chromium:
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


@pytest.fixture(scope="session")
def phones(browser):
    return Phones(browser)


@pytest.fixture
def new_page(phones, request):
    """Opens a page on an empty phone; a `viewport` makes it a desktop. Takes context options.

    The test fails on a request to another host, and on a console error unless `allow_errors`.
    Pyodide starts only in a test that is marked `pyodide` or allows service workers.
    """
    needs_pyodide = request.node.get_closest_marker("pyodide") or os.environ.get(ALWAYS_PYODIDE)
    has_bundled_site = "built_site" in request.fixturenames
    lent = []

    def open_page(*, allow_errors=False, **options):
        options.setdefault("service_workers", "block")  # It would store the whole site each time.
        is_ready = has_bundled_site and not needs_pyodide and options["service_workers"] == "block"
        site = request.getfixturevalue("built_site") if is_ready else None
        phone = phones.lend(site, options if "viewport" in options else PHONE | options)
        lent.append((phone, allow_errors))
        return phone.page

    yield open_page
    faults = []
    for phone, allow_errors in lent:
        faults += phone.strays if allow_errors else phone.strays + phone.errors
        phones.take_back(phone)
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
