import gzip
import json
from dataclasses import replace

import pytest

from harcrend.problems import BuildError
from harcrend.search import SearchPage, indexing, split_sections

DAMAGE = SearchPage(
    url="magus/damage/",
    language="hu",
    title="Sebzés",
    html=(
        "<p>Bevezető.</p>"
        '<h2 id="overstrike">Túlütés &amp; <em>Ép</em></h2><p>Nagy csapás.</p>'
        "<h3>Névtelen</h3><form><label>Űrlapmező</label></form>"
        '<h3 id="kör">Kör</h3><p>Vége.</p>'
    ),
    game="magus",
)
ENGLISH = SearchPage("en/", "en", "Home", "<p>Welcome.</p>")


def build_index(pages):
    with indexing(pages) as finish:
        return finish()


def indexed_texts(files):
    groups = [data for path, data in files.items() if path.endswith(".pf_fragment")]
    loaded = [json.loads(gzip.decompress(data).removeprefix(b"pagefind_dcd")) for data in groups]
    fragments = [
        each for group in loaded for each in ([group] if "url" in group else group.values())
    ]
    return {fragment["meta"]["title"]: fragment["content"] for fragment in fragments}


def test_a_page_is_cut_at_each_heading_with_an_anchor():
    sections = list(split_sections(DAMAGE))
    assert [(section.anchor, section.title) for section in sections] == [
        ("", "Sebzés"),
        ("overstrike", "Túlütés & Ép"),
        ("kör", "Kör"),
    ]
    assert "Névtelen" in sections[1].html
    assert sections[2].html == "<p>Vége.</p>"


def test_prose_is_indexed_and_forms_are_not():
    text = indexed_texts(build_index([DAMAGE]))["Túlütés & Ép"]
    assert "Nagy csapás." in text
    assert "Űrlapmező" not in text


def test_the_cells_of_a_table_stay_apart():
    table = (
        "<table><caption>Armour</caption><thead><tr><th>Kind</th><th>AC</th></tr></thead>"
        "<tbody><tr><th>Mail</th><td>5</td></tr></tbody></table>"
    )
    text = indexed_texts(build_index([replace(ENGLISH, html=table)]))["Home"]
    assert "Armour; Kind AC; Mail 5" in text


def test_a_title_stays_text():
    title = '<b>Ork</b> & "Tsa"'
    assert list(indexed_texts(build_index([replace(ENGLISH, title=title)]))) == [title]


def test_each_language_has_its_own_index():
    entry = json.loads(build_index([DAMAGE, ENGLISH])["search/pagefind-entry.json"])
    counts = {language: index["page_count"] for language, index in entry["languages"].items()}
    assert counts == {"hu": 3, "en": 1}


def test_equal_pages_give_equal_bytes_in_any_order():
    pages = [
        replace(DAMAGE, url=f"{game}/{language}/{number}/", game=game, language=language)
        for game in ("magus", "adnd", "")
        for language in ("hu", "en", "de")
        for number in range(8)
    ]
    assert build_index(pages) == build_index(pages[::-1]) == build_index(pages)


def test_no_pages_give_no_index():
    assert build_index([]) == {}


def test_a_missing_pagefind_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("pagefind_bin.get_candidate_paths", list)
    with pytest.raises(BuildError, match="pip install"):
        build_index([ENGLISH])
