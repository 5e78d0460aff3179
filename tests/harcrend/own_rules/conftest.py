from functools import cache

import pytest

from harcrend.own_rules import HouseRules
from harcrend.problems import BuildError
from harcrend.sources.catalogues import Catalogues
from harcrend.sources.find import find_sources
from harcrend.sources.setup import core_setup

_catalogues = cache(Catalogues)


class House:
    """A site in both languages, whose house rules are read without building its pages."""

    def __init__(self, folder):
        self.folder = folder
        folder.write({"site.toml": 'languages = ["hu", "en"]\nrequire_translations = false'})
        folder.write({"pages/index.md": "# Ház"})

    def _read(self, files):
        self.folder.write(files)
        sources = find_sources(self.folder.source)
        catalogues = _catalogues(sources.wording, sources.languages)
        rules = HouseRules(sources.house, sources.wording, catalogues, sources.config.games)
        return rules, core_setup(sources, catalogues)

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
