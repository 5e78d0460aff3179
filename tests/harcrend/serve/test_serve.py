import json
import socket
import time

import pytest

from harcrend.cli import main
from tests.harcrend.folders import Folder
from tests.serving import serving


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """One server for all the tests, as each start takes a second."""
    folder = Folder(tmp_path_factory.mktemp("served"))
    folder.write({"index.md": "first", "kör.md": "round"})
    with serving(folder.source, folder.out) as server:
        yield folder, server


@pytest.fixture
def folder(running):
    running[0].write({"index.md": "first"})
    return running[0]


@pytest.fixture
def served(running, folder):
    return running[1]


def until(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_page_is_never_stale(folder, served):
    first = served.get("/")
    assert first.getheader("Cache-Control") == "no-store"
    for text in ("second", "thirds"):
        folder.write({"index.md": text})
        again = served.get("/", {"If-Modified-Since": first.getheader("Date")})
        assert f">{text}</p>" in again.text


def test_a_change_is_built_without_a_request(folder, served):
    folder.write({"index.md": "unasked"})
    until(lambda: "unasked" in folder.body())


def test_an_error_is_shown_until_it_is_mended(folder, served):
    folder.write({"index.md": "[a](%3Cb%3E.md)"})
    broken = served.get("/")
    assert broken.status == 500
    assert "index.md:1: error" in broken.text
    assert "<b>" not in broken.text
    folder.write({"index.md": "mended"})
    assert "mended" in served.get("/").text


def test_addresses_behave_as_on_a_static_host(served):
    assert served.get("/k%C3%B6r").getheader("Location") == "/k%C3%B6r/"
    assert "round" in served.get("/k%C3%B6r/?x=1").text
    assert served.get("/search/pagefind.js").getheader("Content-Type").startswith("text/javascript")
    for path in ("/no/such/page/", "/assets/", "/../notes/index.md", "/%00"):
        missing = served.get(path)
        assert (missing.status, "data-from-root" in missing.text) == (404, True)


def test_a_port_in_use_gets_a_message(other_folder, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        source, out = str(other_folder.source), str(other_folder.out)
        assert main(["serve", source, "--out", out, "--port", port]) == 1
    assert "The port is in use" in capsys.readouterr().err


def test_only_a_page_for_a_reader_gets_the_reloading_script(folder, served):
    assert "reload.js" in served.get("/", {"Accept": "text/html"}).text
    assert served.get("/", {"Accept": "*/*"}).text == folder.html()
    assert not any(b".harcrend/" in content for content in folder.published().values())


def test_the_search_index_follows_without_another_reload(folder, served):
    def pages_in_search():
        entry = json.loads(served.get("/search/pagefind-entry.json").text)
        return entry["languages"]["en"]["page_count"]

    assert pages_in_search() == 2
    folder.write({"new.md": "another page"})
    served.get("/new/")
    status = served.get("/.harcrend/status.json").text
    until(lambda: pages_in_search() == 3)
    assert served.get("/.harcrend/status.json").text == status
