import re

import pytest

from harcrend.link.glossary import TermFinder
from harcrend.link.pages import Target, Term
from harcrend.search import search_pages


def found(text, *names, language="hu"):
    finder = TermFinder([Term(Target("glossary/", name), (name,)) for name in names], language)
    return [text[use.start : use.end] for use in finder.uses(text)]


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("KÉ", "KÉ KÉ-jéhez KÉ-t KÉ-vel KÉ-det KÉ-jük KÉ-k KÉ-jével"),
        ("HM", "HM-mel HM-et HM-ből"),
        ("THAC0", "THAC0-ja THAC0-val THAC0-t"),
        ("k100", "k100-zal k100-at k100-as"),
        ("Túlütés", "Túlütést Túlütéssel Túlütéssé Túlütések Túlütéskor Túlütésének Túlütéseket"),
        ("Túlerő", "Túlerővel Túlerőt Túlerőben Túlerőhöz Túlereje Túlerejével"),
        ("kör", "Kör kört körben körrel körök körönként köréhez köröket körödben körünk"),
        ("Roham", "Rohammal Rohamot Rohamra Rohamát Rohamaikban"),
        ("ellenpróba", "ellenpróbát ellenpróbával ellenpróbák ellenpróbája ellenpróbaként"),
        ("lövedéke", "lövedékét lövedékével"),
        ("pajzs", "pajzzsal pajzsot pajzsa"),
        ("szabály", "szabállyal szabályt"),
        ("Időigény", "Időigénnyel"),
        ("páncél", "páncéllal páncélt páncélja páncélok"),
        ("íj", "íjjal íjat íjak"),
        ("fájdalom", "fájdalmat fájdalommal fájdalma"),
        ("kéz", "kezet kézzel kezében"),
    ],
)
def test_hungarian_forms(name, forms):
    assert found(forms, name) == forms.split()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "kör",
            "körül környezet körülmény körte köröm köret köré köröz hatáskör kor kór körülbelül",
        ),
        ("Ép", "Épp Éppen Épül Épít ép Épek"),
        ("TÉ", "TÉR TÉT té TÉL"),
        ("Roham", "roham Rohamoz Rohamosztag"),
        ("szint", "szinte szintén"),
        ("láb", "lábas lábjegyzet"),
    ],
)
def test_other_words_are_left_alone(name, words):
    assert found(words, name) == []


def test_only_the_abbreviation_of_a_compound_is_the_term():
    assert found("a KÉ-módosító", "KÉ") == ["KÉ"]


def test_the_longest_name_wins_and_may_span_lines():
    text = "Fél\nmozgással vagy mozgás nélkül, másfél mozgást"
    assert found(text, "mozgás", "fél mozgás") == ["Fél\nmozgással", "mozgás", "mozgást"]


def test_english_plurals():
    text = "Rounds, parries, bonuses; around, roundly, parrying, round-trip"
    assert found(text, "round", "parry", "bonus", language="en") == ["Rounds", "parries", "bonuses"]


def terms(linked, route):
    return re.findall(r'class="term" href="([^"]*)">(?:<span[^>]*>)?([^<]*)', linked.body(route))


GLOSSARY = (
    '# G\n\n## Védő Érték (VÉ) {#ve also="védérték"}\n\nA VÉ egy kör.\n\n## kör {#round}\n\nKör.'
)


def test_a_term_is_linked_at_its_first_use_in_each_section(linked):
    page = "# A VÉ\n\nVédő Értéke, VÉ\n\n## VÉ és kör\n\n| a |\n|-|\n| védértéket |\n\nVÉ"
    linked.build({"hu/glossary.md": GLOSSARY, "hu/a.md": page})
    assert terms(linked, "a") == [
        ("../glossary/#ve", "Védő Értéke"),
        ("../glossary/#ve", "védértéket"),
    ]


def test_no_term_in_a_link_code_or_heading(linked):
    page = '# T\n\n[*VÉ*](#t) `VÉ` <a href="#t">VÉ</a> <code>VÉ</code>\n\n    VÉ\n\n### VÉ\n\nVÉ-t'
    linked.build({"hu/glossary.md": GLOSSARY, "hu/a.md": page})
    assert [text for _, text in terms(linked, "a")] == ["VÉ-t"]


def test_an_entry_links_other_terms_but_not_itself(linked):
    linked.build({"hu/glossary.md": GLOSSARY})
    assert terms(linked, "glossary") == [("#round", "kör")]


def test_each_game_has_its_own_terms(linked):
    linked.build(
        {
            "hu/magus/glossary.md": GLOSSARY,
            "hu/adnd/glossary.md": "# G\n\n## K\n\n### kör {#minute}",
            "hu/magus/a.md": "kör",
            "hu/adnd/deep/a.md": "VÉ, K, kör",
            "hu/about.md": "VÉ, kör",
        }
    )
    assert terms(linked, "magus/a") == [("../../magus/glossary/#round", "kör")]
    assert terms(linked, "adnd/deep/a") == [("../../../adnd/glossary/#minute", "kör")]
    assert terms(linked, "about") == []


def test_a_term_may_be_written_with_an_entity(linked):
    linked.build({"index.md": "# Home\n\nIn AD&amp;D.", "glossary.md": "# Words\n\n## AD&D"})
    assert '<a class="term" href="./glossary/#add">AD&amp;D</a>' in linked.body()


@pytest.mark.parametrize("written", ["[[rules#Overstrike]]", "![[rules#Overstrike]]"])
def test_search_finds_a_rule_by_the_names_of_the_entry_that_leads_to_it(linked, written):
    glossary = f'# Words\n\n## Overstrike {{also="crit"}}\n\n{written}\n\n[[rules#Armour]]'
    linked.build({"glossary.md": glossary, "rules.md": "# Rules\n## Overstrike\na\n## Armour\nb"})
    [page] = search_pages(linked.site, {linked.page("rules"): ""})
    assert page.names == {"overstrike": ("Overstrike", "crit")}
