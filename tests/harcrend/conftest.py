import pytest

from harcrend.render.theme import Theme
from harcrend.sources import find
from tests.harcrend.folders import Folder, Linked


@pytest.fixture(scope="session")
def bundled_files():
    return find.bundled_files()


@pytest.fixture(scope="session")
def theme(bundled_files):
    return Theme(bundled_files[0])


@pytest.fixture
def linked(tmp_path, service, theme, bundled_files, monkeypatch):
    monkeypatch.setattr(find, "bundled_files", lambda: bundled_files)  # Half of such a test's time.
    return Linked(tmp_path, service, theme)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "first")


@pytest.fixture
def other_folder(tmp_path):
    return Folder(tmp_path / "second")
