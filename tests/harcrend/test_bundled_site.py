"""Checks the built pages themselves, with a parser that shares nothing with the generator."""

import json
from collections import Counter
from html.parser import HTMLParser
from importlib import import_module
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from harcrend import bundled
from harcrend.builder import Builder
from rules.service.games import bundled_games

pytestmark = pytest.mark.slow


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.attributes = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.attributes += attrs

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("bundled") / "dist"
    return out, Builder(bundled.SITE, out).build()


@pytest.fixture(scope="module")
def pages(built):
    out, _ = built
    return {path.relative_to(out).as_posix(): Tags(path) for path in out.rglob("index.html")}


def test_there_are_no_warnings(built):
    assert built[1].warnings == []


def test_every_link_is_relative_and_leads_somewhere(built, pages):
    broken = []
    for name, tags in pages.items():
        for link in tags.values("href", "src"):
            target = urlsplit(urljoin(f"/repo/{name}", link.partition("#foe=")[0]))
            path = unquote(target.path).removeprefix("/repo/")
            path += "index.html" if target.path.endswith("/") else ""
            if not target.scheme and (
                not (built[0] / path).is_file()
                or (target.fragment and unquote(target.fragment) not in pages[path].values("id"))
            ):
                broken.append((name, link))
    assert broken == []


def test_ids_are_unique_and_no_style_is_inline(pages):
    for name, tags in pages.items():
        assert [id for id, count in Counter(tags.values("id")).items() if count > 1] == [], name
        assert tags.values("style") == [], name


@pytest.mark.parametrize("game", bundled_games())
def test_every_rule_ruling_and_calculator_of_the_core_has_a_page(built, game):
    refs = {rule.value for rule in import_module(f"rules.{game}.refs").Rule}
    refs |= {f"{game}.ruling-{name}" for name in bundled_games()[game].rulings}
    refs |= {f"calculator:{game}.{name}" for name in bundled_games()[game].calculators}
    (setup,) = built[0].glob("core/*.json")
    links = json.loads(setup.read_bytes())["links"]
    assert {language: refs - urls.keys() for language, urls in links.items()} == {
        "hu": set(),
        "en": set(),
    }
