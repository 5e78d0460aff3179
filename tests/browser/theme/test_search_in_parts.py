"""A large book, whose index is built in parts."""

import json

import pytest
from playwright.sync_api import expect

from harcrend.builder import Builder
from tests.browser.pages_server import PagesServer
from tests.browser.theme.test_search import open_search, reopen_search, search, status

BEASTS = ("wolf", "bear", "boar", "lynx", "stag", "hare")


@pytest.fixture(scope="module")
def book_url(tmp_path_factory):
    source, out = tmp_path_factory.mktemp("book"), tmp_path_factory.mktemp("built-book")
    pages = {f"en/{name}.md": f"# The {name}\n\nIt lives in forests." for name in BEASTS}
    pages |= {"hu/index.md": "# Erdő\n\nforests", "en/index.md": "# Beasts"}
    for name, text in pages.items():
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(text, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("harcrend.search._CHARACTERS_PER_PART", 50)
        Builder(source, out).build()
    entry = json.loads((out / "search/pagefind-entry.json").read_text("utf-8"))
    assert {"en", "en-x-1", "en-x-2"} <= entry["languages"].keys()
    with PagesServer(out) as server:
        yield f"{server.url}en/"


def test_every_part_is_searched_by_its_stems_and_in_one_language(page, book_url):
    """Fails if Pagefind takes a part for the index that it has already, and skips it."""
    warnings = []
    page.on("console", lambda message: message.type == "warning" and warnings.append(message.text))
    open_search(page, book_url)
    assert warnings == []
    assert sorted(search(page, "forest")) == sorted(f"{book_url}{name}/" for name in BEASTS)
    for name in BEASTS:
        assert search(page, f"{name}s")[0] == f"{book_url}{name}/"


def test_a_part_that_does_not_load_is_reported_and_retried(new_page, book_url):
    page = new_page(allow_errors=True)
    page.goto(book_url)
    for broken in ("wasm.*", "pagefind.en_*", "pagefind.en-x-1*"):
        page.route(f"**/search/{broken}", lambda route: route.abort())
        reopen_search(page)
        assert search(page, "forest") == [], broken
        expect(status(page)).to_contain_text("did not load")
        page.unroute_all()
        assert len(search(page, "forests")) == len(BEASTS), broken
