import re
import unicodedata

import pytest

BOOK = {
    "README.md": "# Home",
    "harc/Védekezés és más.md": "---\naliases: [Hárítás]\n---\n# Véd\n## Védő Érték\nx ^abc123",
    "harc/index.md": "# Harc\n## Kör\n## Kór\n## Named {#own}\n<a name='old'></a>",
    "img/a map.png": b"png",
}
DEFENCE = "../../harc/Védekezés és más/"


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("[a](../README.md)", "../../"),
        ("[a](index.md#own)", "../../harc/#own"),
        ("[a](./#named)", "../../harc/#own"),
        ("[a](/harc/index.md#old)", "../../harc/#old"),
        ("[a](../harc)", "../../harc/"),
        ("[a](index.md?x=1#kór)", "../../harc/?x=1#kór"),
        ("[a](<Védekezés és más.md#védő-érték>)", f"{DEFENCE}#védő-érték"),
        ("[a](Védekezés%20és%20más.md#v%C3%A9d%C5%91-%C3%A9rt%C3%A9k)", f"{DEFENCE}#védő-érték"),
        ("[a](Védekezés%20és%20más#vedo-ertek)", f"{DEFENCE}#védő-érték"),
        ("[a](../Védekezés%20és%20más/)", DEFENCE),
        ("[[védekezés és más]]", DEFENCE),
        ("[[harc/Védekezés és más#Védő Érték|x]]", f"{DEFENCE}#védő-érték"),
        ("[[Hárítás#^abc123]]", f"{DEFENCE}#abc123"),
        ("[[#Here]]", "#here"),
        ("![a](../img/a%20map.png)", "../../img/a map.png"),
        (r"![a](..\img\a%20map.png)", "../../img/a map.png"),
        ("![[a map.png]]", "../../img/a map.png"),
        ('<img width="9" src="../img/a map.png">', "../../img/a map.png"),
        ("[a](https://example.org/a.md)", "https://example.org/a.md"),
    ],
)
def test_links_resolve(linked, written, address):
    assert linked.build(BOOK | {"harc/page.md": f"{written}\n\n## Here"}) == []
    assert linked.links("harc/page") == [address]


def test_a_decomposed_file_name_is_found(linked):
    linked.build({unicodedata.normalize("NFD", "kör.md"): "x", "index.md": "[a](kör.md)"})
    assert linked.links() == ["./kör/"]


def test_in_a_vault_a_link_may_name_only_the_file(linked):
    files = BOOK | {"harc/page.md": "![a](a%20map.png)"}
    assert "Did you mean '../img/a map.png'?" in linked.errors(files)[0]
    linked.build({".obsidian/app.json": "{}"})
    assert linked.links("harc/page") == ["../../img/a map.png"]


def test_a_wiki_link_stays_in_its_language(linked):
    linked.build({"hu/b.md": "x", "en/b.md": "x", "hu/a.md": "[[b]]", "en/a.md": "[[b]]"})
    assert (linked.links("a"), linked.links("en/a")) == (["../b/"], ["../../en/b/"])


def test_every_mistake_is_reported_with_its_line_and_a_suggestion(linked):
    page = """---
order: 1
---
# Page

First line
and [a](damge.md), then
[b](damage.md#overstrik).

> - [[Damag]]

::table magus.situation
::calculator magus.aimin
::tabel magus.situations

| a |
|---|
| :value[magus.numbers.overstrike_margn] |
"""
    errors = linked.errors(
        {"a.md": page, "damage.md": "## Overstrike\n\n## B {#overstrike}\n## C {#overstrike}"}
    )
    assert [re.sub(r" error: .*Did you mean", "", error) for error in errors] == [
        "a.md:7: 'damage.md'?",
        "a.md:8: '#overstrike'?",
        "a.md:10: 'damage'?",
        "a.md:12: 'magus.situations'?",
        "a.md:13: 'magus.aiming'?",
        "a.md:14: '::table'?",
        "a.md:18: 'magus.numbers.overstrike_margin'?",
        "damage.md:4: error: The anchor 'overstrike' is already used on this page. Rename one.",
    ]


def test_an_unaccented_anchor_that_fits_two_headings_is_not_guessed(linked):
    assert "There is no '#kor'" in linked.errors(BOOK | {"a.md": "[a](harc/index.md#kor)"})[0]


def test_lenient_builds_with_warnings(folder):
    warnings = folder.build({"index.md": "[text](none.md)\n\n::table none"}, lenient=True)
    assert [warning[:20] for warning in warnings] == [
        "index.md:1: warning:",
        "index.md:3: warning:",
    ]
    assert '<a data-broken="none.md">text</a>' in folder.body()


def test_a_section_lists_the_rules_that_refer_to_it(linked):
    linked.build(
        {
            "index.md": "[listing](damage.md#over)",
            "damage.md": "# Damage\n## Over\n[itself](#over)\n## Other\ntext",
            "attack.md": "# Attack\n[a](damage.md#over)\n## Roll\n[[damage#over]] [[damage#Over]]",
        }
    )
    over, other = linked.body("damage").split('<h2 id="other">')
    listed = re.findall(r'href="([^"]*)">(\w+)', over.partition("backlinks")[2])
    assert listed == [("../attack/", "Attack"), ("../attack/#roll", "Roll")]
    assert "backlinks" not in other


TWO_LANGUAGES = {"site.toml": 'languages = ["hu", "en"]', "hu/index.md": "x", "en/index.md": "x"}


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({"en/a.md": "x"}, "en/a.md: error: This page is missing in 'hu'"),
        ({"hu/index.md": "## A {#a}"}, "hu/index.md:1: error: The anchor '#a' is missing in en/"),
        ({"hu/index.md": "::table adnd.range"}, "hu/index.md:1: error: '::table adnd.range' is"),
        ({"en/index.md": "::calculator dice"}, "en/index.md:1: error: '::calculator dice' is"),
        ({"en/index.md": "::ruling adnd.ties"}, "en/index.md:1: error: '::ruling adnd.ties' is"),
        ({"en/index.md": "|a|\n|-|"}, "en/index.md: error: One of its 1 tables is missing"),
    ],
)
def test_languages_must_not_differ(linked, files, start):
    (error,) = linked.errors(TWO_LANGUAGES | files)
    assert error.startswith(start)


def test_a_partial_translation_can_be_allowed(folder):
    settings = 'languages = ["hu", "en"]\nrequire_translations = false'
    assert folder.build(TWO_LANGUAGES | {"site.toml": settings, "hu/a.md": "x"}) == []
    assert '<a href="../en/" lang="en"' in folder.html("a")


@pytest.mark.parametrize(
    ("written", "offered"),
    [
        ("[a](wapons.md)", "weapons.md"),
        ("[a](weapons.htm)", "weapons.md"),
        ("[[Level_02]]", "level-2"),
        ("![a](map.jpg)", "map.png"),
        ("![a](weapons.png)", None),
        ("![a](cat.png)", None),
        ("[a](maps.md)", None),
        ("[a](potions.md)", None),
        ("[a](level-3.md)", None),
    ],
)
def test_a_fix_is_suggested_only_where_it_is_close(linked, written, offered):
    files = {"index.md": written, "weapons.md": "a", "level-2.md": "a", "map.png": b"x"}
    [error] = linked.errors(files)
    assert re.findall("Did you mean '(.*)'", error) == ([offered] if offered else [])
