from functools import cache
from pathlib import Path

import pytest

from harcrend.own_rules import HouseRules
from harcrend.problems import BuildError
from harcrend.sources.catalogues import Catalogues, games_setup
from harcrend.sources.config import load_config
from harcrend.sources.files import Scanner
from harcrend.sources.find import bundled_files
from harcrend.sources.own_files import find_house_files
from tests.manual import follow

_known = {}  # Trying a calculator takes a while, and many tests have the same one.


@cache
def _wording(languages):
    files = bundled_files()[1]
    return files, Catalogues(files, languages)


def _read(source):
    config = load_config(source)
    files = find_house_files(Scanner(source), is_site=True, pages=config.pages)
    wording, catalogues = _wording(config.languages or ("hu",))
    contents = [(file.name, Path(file.path).read_bytes()) for part in files for file in part]
    key = repr((config, contents))
    if key not in _known:
        _known[key] = HouseRules(files, wording, catalogues, config.games)
    return _known[key], games_setup(config.games, catalogues)._replace(rulings=config.rulings)


class House:
    """A site in both languages, whose house rules are read without building its pages."""

    def __init__(self, folder):
        self.folder = folder
        folder.write({"site.toml": 'languages = ["hu", "en"]\nrequire_translations = false'})
        folder.write({"pages/index.md": "# Ház"})

    def _read(self, files):
        self.folder.write(files)
        return _read(self.folder.source)

    def service(self, files):
        rules, setup = self._read(files)
        return rules.service(setup)

    def warnings(self, files):
        return [each.describe(lenient=True) for each in self._read(files)[0].warnings]

    def errors(self, files):
        with pytest.raises(BuildError) as failure:
            self._read(files)
        return str(failure.value).split("\n")


@pytest.fixture
def house(folder):
    return House(folder)


@pytest.fixture(scope="session")
def guide(tmp_path_factory):
    """The site that the guide to a game of one's own makes."""
    site = tmp_path_factory.mktemp("lantern")
    follow("your-own-game.md", site)
    return site


@pytest.fixture
def lantern(guide):
    """Made anew, as only one site's calculators can be imported at a time."""
    rules, setup = _read(guide)
    return rules.service(setup)
