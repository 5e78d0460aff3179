"""A site's own labels, laid over Harcrend's."""

import pytest

from harcrend.sources.catalogues import Catalogues, own_wording_keys
from harcrend.sources.find import find_sources

TEMPLATE = {"theme/templates/parts/head.html": "{{ t('x.y') }}"}


def read(folder, files, languages=("hu", "en")):
    folder.write({"index.md": "x"} | files)
    sources = find_sources(folder.source)
    catalogues = Catalogues(sources.wording, languages, own_wording_keys(sources))
    return catalogues.entries, [problem.describe() for problem in catalogues.problems]


@pytest.mark.parametrize("languages", [("hu", "en"), ("de",), ("de", "en")])
def test_keys_that_do_not_exist_get_one_warning_a_file(folder, languages):
    labels = 'site.home = "Inn"\n' + "".join(f'dice.gone_{n} = "x"\n' for n in range(8))
    entries, [warning] = read(folder, {f"wording/{languages[0]}/a.toml": labels}, languages)
    assert "a.toml:2: warning: 'dice.gone_0' is the key of no label" in warning
    assert warning.endswith("dice.gone_5 and 2 more.")
    assert entries[languages[0]]["site.home"] == "Inn"


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_label_that_cannot_be_filled_in_gives_way_to_ours(folder, language):
    files = {f"wording/{language}/a.toml": 'site.home = "{name}"'}
    entries, [warning] = read(folder, files, [language])
    assert "warning: 'site.home' has no {name} to fill in" in warning
    assert entries[language]["site.home"] == "Home"


@pytest.mark.parametrize(
    "user",
    [
        TEMPLATE,
        {"theme/templates/parts/head.html": "{{ t('x.' ~ name) }}"},
        {"site.toml": "", "calculators/a.py": 'Choice(["y"], labels="x")'},
        {"site.toml": '[games.x]\ntitle = "X"'},
    ],
)
def test_a_key_that_the_site_itself_uses_is_needed_in_every_language(folder, user):
    _, [error] = read(folder, user | {"wording/hu/a.toml": '\n[x]\ny = "z"'})
    assert error.startswith("wording/hu/a.toml:3: error: 'x.y' is missing in 'en'")
    assert read(folder, {"wording/en/a.toml": 'x.y = "z"'})[1] == []


def test_languages_have_the_same_placeholders(folder):
    files = {"wording/hu/a.toml": 'x.y = "{n}"', "wording/en/a.toml": 'x.y.one = "a"'}
    _, [error] = read(folder, TEMPLATE | files)
    assert error.startswith("wording/hu/a.toml:1: error: 'x.y' has {n}, which it lacks in 'en'")
