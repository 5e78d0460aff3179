"""Getting Pyodide. A local server stands for the CDN, and a small script for npm."""

import shutil
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from harcrend.problems import BuildError
from harcrend.runtime import pin
from harcrend.runtime.cache import CACHE_SETTING, FOLDER_SETTING, pyodide_folder, sha256
from tests.browser.pages_server import PagesServer

RELEASE = {name: f"the content of {name}".encode() for name in pin.SHA256}


@pytest.fixture
def release(tmp_path):
    folder = tmp_path / "package"
    folder.mkdir()
    for name, content in RELEASE.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(autouse=True)
def cdn(release, tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_SETTING, str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv(FOLDER_SETTING, raising=False)
    monkeypatch.setattr(pin, "SHA256", {name: sha256(data) for name, data in RELEASE.items()})
    with PagesServer(shutil.copytree(release, tmp_path / "cdn")) as server:
        monkeypatch.setattr(pin, "CDN", server.url)
        yield server


def install_npm(folder, script):
    (folder / "npm").write_text(f"#!{sys.executable}\nimport shutil, sys\n{script}\n")
    (folder / "npm").chmod(0o755)
    (folder / "npm.cmd").write_text(f'@"{sys.executable}" "%~dp0npm" %*\n')  # For Windows.


def fetched():
    return {path.name: path.read_bytes() for path in pyodide_folder().iterdir() if path.is_file()}


def test_the_second_time_needs_no_network(cdn, capsys):
    assert fetched() == RELEASE
    assert pin.WASM in capsys.readouterr().err
    cdn.stop()
    assert fetched() == RELEASE


def test_a_named_folder_comes_before_the_network(cdn, release, monkeypatch):
    monkeypatch.setenv(FOLDER_SETTING, str(release))
    assert fetched() == RELEASE
    assert cdn.requests == []


def test_npm_comes_before_the_cdn(cdn, release, tmp_path):
    with tarfile.open(tmp_path / f"pyodide-{pin.VERSION}.tgz", "w:gz") as archive:
        archive.add(release, "package")
    install_npm(tmp_path, f"shutil.copy({archive.name!r}, '.')")
    assert fetched() == RELEASE
    assert cdn.requests == []


def test_a_failing_npm_gives_way_to_the_cdn(cdn, tmp_path):
    install_npm(tmp_path, "sys.exit(1)")
    assert fetched() == RELEASE
    assert len(cdn.requests) == len(RELEASE)


def test_a_file_with_the_wrong_hash_is_refused(release, tmp_path, cdn, monkeypatch):
    (release / pin.WASM).write_bytes(b"another release")
    monkeypatch.setenv(FOLDER_SETTING, str(release))
    cdn.faults[pin.LIBRARY] = "cut"
    with pytest.raises(BuildError, match=rf"(?s){pin.WASM} is damaged.*set {FOLDER_SETTING}"):
        pyodide_folder()
    assert not (tmp_path / "cache").exists()


def test_a_damaged_cache_is_mended():
    (pyodide_folder() / pin.GLUE).write_bytes(b"half a fi")
    assert fetched() == RELEASE


def test_builds_can_fetch_at_the_same_time():
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: fetched(), range(6))) == [RELEASE] * 6


def test_a_cache_that_cannot_be_written_names_the_setting(release, monkeypatch):
    monkeypatch.setenv(CACHE_SETTING, str(release / pin.WASM))
    with pytest.raises(BuildError, match=CACHE_SETTING):
        pyodide_folder()
