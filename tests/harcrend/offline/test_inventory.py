import hashlib
import json
import os
from pathlib import Path

from harcrend import offline
from harcrend.offline import Inventory
from harcrend.sources.files import Scanner

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"


def test_the_list_holds_every_served_file_with_its_hash(folder):
    folder.build(
        {"index.md": "# Notes", "kör.md": "![[cave.png]]", "maps/cave.png": b"\x89PNG"}, search=True
    )
    published = folder.published()
    listed = json.loads(published.pop("app/files.json"))["files"]
    for name in (".nojekyll", "harcrend-files.json", "service-worker.js"):
        del published[name]
    assert {"kör/index.html", "maps/cave.png", "search/pagefind.js"} < set(listed)
    assert listed == {
        path: [hashlib.sha256(content).hexdigest()[:16], len(content)]
        for path, content in published.items()
    }


def test_the_format_is_that_of_version_1():
    """Workers that are already on readers' devices read it."""
    listed = Inventory().of({"index.html": b"abc", ".nojekyll": b""})
    assert json.loads(listed) == json.loads((FORMATS / "files-1.json").read_bytes())


def test_what_only_the_host_reads_is_not_listed():
    paths = ("_redirects", "_headers", "en/.htaccess", "CNAME", "_maps/cave.png")
    listed = json.loads(Inventory().of(dict.fromkeys(paths, b"x")))["files"]
    assert list(listed) == ["_maps/cave.png"]


def test_an_edit_changes_only_its_page_and_the_list(folder):
    folder.build({"index.md": "# Notes", "a.md": "# A\n\nOne.\n\nTwo.", "b.md": "# B"})
    before = folder.published()
    folder.build({"a.md": "# A\n\nOne.\n\nThree."})
    after = folder.published()
    assert {path for path in after if after[path] != before[path]} == {
        "a/index.html",
        "app/files.json",
    }
    assert len({json.loads(each["app/files.json"])["edition"] for each in (before, after)}) == 2


def test_only_what_changed_is_hashed_again(tmp_path, monkeypatch):
    def attachment():
        return Scanner(tmp_path).files("")[0]

    (tmp_path / "map.png").write_bytes(b"old")
    lister = Inventory()
    lister.of({"a": b"a", "b": b"b", "map.png": attachment()})
    hashed = []
    monkeypatch.setattr(offline, "_hash", lambda content: hashed.append(content) or "")
    lister.of({"a": b"a", "b": b"B", "map.png": attachment()})
    assert hashed[:-1] == [b"B"]  # The last is the list itself.

    hashed.clear()
    (tmp_path / "map.png").write_bytes(b"new")
    os.utime(tmp_path / "map.png", (1, 1))
    lister.of({"a": b"a", "b": b"B", "map.png": attachment()})
    assert hashed[:-1] == [attachment()]


def test_an_attachment_cannot_take_the_place_of_these_files(folder):
    links = "[a](app/files.json) [b](service-worker.js)"
    errors = folder.errors({"index.md": links, "app/files.json": "{}", "service-worker.js": ""})
    assert sum("is taken" in line for line in errors) == 2
