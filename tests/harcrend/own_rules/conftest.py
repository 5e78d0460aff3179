from functools import cache, lru_cache

import pytest

from harcrend.own_rules import HouseRules
from harcrend.problems import BuildError
from harcrend.sources.catalogues import Catalogues, core_setup
from harcrend.sources.find import find_sources
from tests.manual import follow

_catalogues = cache(Catalogues)
_house_rules = lru_cache(maxsize=2)(HouseRules)  # Trying a calculator takes a while.


def _read(source):
    sources = find_sources(source)
    catalogues = _catalogues(sources.wording, sources.languages)
    rules = _house_rules(sources.house, sources.wording, catalogues, sources.config.games)
    return rules, core_setup(sources, catalogues)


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
