import gc
import os
from pathlib import Path

import pytest
from filelock import FileLock

from harcrend import bundled
from harcrend.builder import Builder
from harcrend.calc import site_service
from tests.house_rules import as_shipped

pytest.register_assert_rewrite("tests.cases")
CHECKED_OUT = bundled.SITE
bundled.SITE = as_shipped(CHECKED_OUT)

SLOW_FIXTURES = {"browser", "built_site"}
gc.set_threshold(200_000)  # As in a build: the collector would keep revisiting what lasts.


def pytest_terminal_summary(terminalreporter):
    if bundled.SITE != CHECKED_OUT:
        terminalreporter.write_line("Your edits of site_src were not tested: see docs/testing.md.")


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")


@pytest.fixture(scope="session")
def service():
    """The core with the bundled site's wording and rulings."""
    return site_service(bundled.SITE)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The bundled site. Set HARCREND_TEST_SITE to a built one to save the time of building."""
    if reused := os.environ.get("HARCREND_TEST_SITE"):
        return Path(reused).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    out = shared / "bundled-site"
    with FileLock(shared / "bundled-site.lock"):
        if not out.exists():
            Builder(bundled.SITE, out, base_url="/repo/").build()
    return out
