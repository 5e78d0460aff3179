import pytest

from harcrend import bundled
from harcrend.render.theme import Theme
from harcrend.sources.find import find_sources
from tests.harcrend.folders import Folder, Linked


@pytest.fixture(scope="session")
def theme():
    return Theme(find_sources(bundled.SITE).theme)


@pytest.fixture
def linked(tmp_path, service, theme):
    return Linked(tmp_path, service, theme)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "first")


@pytest.fixture
def other_folder(tmp_path):
    return Folder(tmp_path / "second")
