import re
import shutil
from dataclasses import replace

import pytest

from harcrend import bundled
from harcrend.builder import Builder
from tests.browser.offline.device import HURRY
from tests.browser.pages_server import PagesServer


@pytest.fixture
def new_page(new_page):
    def open_page(**options):
        page = new_page(**options)
        page.context.add_init_script(HURRY)
        return page

    return open_page


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


@pytest.fixture
def troubled_page(new_page):
    """For tests in which requests are meant to fail."""
    return new_page(service_workers="allow", allow_errors=True)


@pytest.fixture(scope="session")
def site_b(tmp_path_factory):
    """The bundled site with another text, other scripts and another setup for its core."""
    folder = tmp_path_factory.mktemp("b")
    source = shutil.copytree(bundled.SITE, folder / "source")
    additions = {
        "pages/hu/about.md": "\nMásodik kiadás.\n",
        "theme/js/main.js": "\ndocument.documentElement.dataset.edition = 'B';\n",
        "wording/hu/core.toml": '\n[core.edition]\nname = "B"\n',
        "wording/en/core.toml": '\n[core.edition]\nname = "B"\n',
    }
    for name, text in additions.items():
        with (source / name).open("a", encoding="utf-8") as file:
            file.write(text)
    Builder(source, folder / "dist", base_url="/repo/").build()
    return folder / "dist"


class ReadersBuilder(Builder):
    """Leaves out the scripts that a site of plain pages never loads: each takes time to store."""

    def find(self):
        sources = super().find()
        unused = re.compile(r"theme/js/(?!navigation|offline|pins|preview|search)\w+/")
        theme = tuple(file for file in sources.theme if not unused.match(file.name))
        return replace(sources, theme=theme)


class Notes:
    """A user's own site: one language, no settings and no calculator."""

    def __init__(self, folder):
        self.source = folder / "notes"
        self.builder = ReadersBuilder(self.source, folder / "dist")
        self.out = self.builder.out
        self.publish(
            {
                "index.md": "# Notes\n\nSee [the tavern](tavern.md) and [the road](road.md).",
                "tavern.md": "# Tavern\n\nAle costs two coppers.",
                "road.md": "# Road\n\nBandits wait at the ford.",
            }
        )

    def write(self, files):
        for name, content in files.items():
            path = self.source / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def publish(self, files):
        self.write(files)
        self.builder.build()


@pytest.fixture
def notes(tmp_path):
    return Notes(tmp_path)


@pytest.fixture
def notes_server(notes):
    with PagesServer(notes.out) as server:
        yield server
