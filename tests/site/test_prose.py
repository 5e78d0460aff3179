"""The bundled pages agree between the two languages, and cover all that the core defines."""

import re
import tomllib
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from harcrend import bundled
from rules.service.games import bundled_games
from tests.house_rules import has_house_rules

SOURCE = bundled.SITE
pytestmark = pytest.mark.skipif(has_house_rules(SOURCE), reason="the book is its owner's now")
LANGUAGES = ("hu", "en")
PAGES = sorted(
    {
        path.relative_to(SOURCE / "pages" / language).as_posix()
        for language in LANGUAGES
        for path in (SOURCE / "pages" / language).rglob("*.md")
    }
)
# These repeat or define what the rule pages say, so they do not count as a rule's place.
DIGESTS = ("glossary.md", "screen.md")

HEADING = re.compile(r"^#{2,6} (.*?)\{#([\w-]+)[^}]*\} *$", re.MULTILINE)
# An English heading repeats the Hungarian term in brackets, with any number that is in it.
GLOSS = re.compile(r"\([^)]*\)")
UNSEEN = re.compile(r"\]\([^)]*\)|\[\^[^\]]*\]|^::.*$", re.MULTILINE)
NUMBER = re.compile(
    r"""
      :value\[[^\]]*\]
    | (?: (?<![\w)\]]) [-+] )?
      (?: (?<![^\W\d]) \d*[kd] (?=\d) )?
      \d+ (?: [./]\d+ )? %?
    """,
    re.VERBOSE | re.IGNORECASE,
)
DECIMAL_MARK = {"hu": ",", "en": "."}
THOUSANDS_MARK = {"hu": "[ \N{NO-BREAK SPACE}]", "en": ","}

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_game = pytest.mark.parametrize("game", bundled_games())


def numbers(text, language):
    """Count the numbers, dice and core values that a reader sees, in one spelling."""
    text = UNSEEN.sub("]", text).replace("\N{MINUS SIGN}", "-")
    text = re.sub(rf"(?<=\d){THOUSANDS_MARK[language]}(?=\d{{3}}\b)", "", text)
    text = re.sub(rf"(?<=\d){re.escape(DECIMAL_MARK[language])}(?=\d)", ".", text)
    return Counter(re.sub(r"(?i)[kd](?=\d)", "d", found) for found in NUMBER.findall(text))


def sections(markdown):
    """Each heading with its text, by anchor. What precedes the first is under "top"."""
    top, *parts = HEADING.split(markdown)
    headed = zip(parts[0::3], parts[1::3], parts[2::3], strict=True)
    return {"top": top} | {anchor: GLOSS.sub("", title) + text for title, anchor, text in headed}


def differences(hungarian, english):
    """For each part whose numbers differ: those only in Hungarian, and those only in English."""
    found = {}
    for name in hungarian.keys() | english.keys():
        hu, en = numbers(hungarian.get(name, ""), "hu"), numbers(english.get(name, ""), "en")
        if hu != en:
            found[name] = (sorted((hu - en).elements()), sorted((en - hu).elements()))
    return found


def read_page(language, page):
    return (SOURCE / "pages" / language / page).read_text("utf-8")


def rule_pages(language, game):
    pages = [Path(page) for page in PAGES if page.startswith(f"{game}/")]
    return "\n".join(read_page(language, page) for page in pages if page.name not in DIGESTS)


def embeds(kind, markdown):
    return Counter(re.findall(rf"^::{kind} +(\S+)", markdown, re.MULTILINE))


def ruling_texts(language, game):
    catalogue = (SOURCE / "wording" / language / f"{game}-rulings.toml").read_text("utf-8")
    rulings = tomllib.loads(catalogue)[game]["ruling"]
    return {name: f"{each['text']} {each.get('origin', '')}" for name, each in rulings.items()}


@pytest.mark.parametrize("page", PAGES)
def test_both_languages_give_the_same_numbers_in_each_section(page):
    hungarian, english = (sections(read_page(language, page)) for language in LANGUAGES)
    assert hungarian.keys() == english.keys()
    assert differences(hungarian, english) == {}


@each_game
def test_both_languages_give_the_same_numbers_in_each_ruling(game):
    assert differences(ruling_texts("hu", game), ruling_texts("en", game)) == {}


@pytest.mark.parametrize(
    ("hungarian", "english"),
    [
        ("Dobj 2k6+1-et, majd K10-zel.", "Roll 2d6+1, then a d10."),
        ("A táv 1,5-szeres, legfeljebb 1 000 láb.", "Up to 1,000 feet, at 1.5 times the way."),
        ("A 3. szinten −2 jár.", "It is -2 at level 3."),
        ("## k100 {#d100}\n", "## d100 (k100) {#d100}\n"),
        ("[Lásd](a.md#rule-00)[^1]", "[See](b.md)[^note]"),
    ],
)
def test_spelling_and_word_order_are_no_difference(hungarian, english):
    assert differences(sections(hungarian), sections(english)) == {}


@pytest.mark.parametrize(
    ("hungarian", "english", "only_hungarian", "only_english"),
    [
        ("50 pont", "60 points", ["50"], ["60"]),
        ("+2 jár", "take −2", ["+2"], ["-2"]),
        ("1,5 láb", "1,500 feet", ["1.5"], ["1500"]),
        ("2k6", "6d2", ["2d6"], ["6d2"]),
        ("2 kör, majd 2 perc", "2 rounds", ["2"], []),
        (":value[a.b]", ":value[a.c]", [":value[a.b]"], [":value[a.c]"]),
    ],
)
def test_a_changed_number_is_found(hungarian, english, only_hungarian, only_english):
    found = differences(sections(hungarian), sections(english))
    assert found == {"top": (only_hungarian, only_english)}


def test_a_number_in_the_wrong_section_is_found():
    hungarian = sections("## Roham {#charge}\n2\n## Sprint {#sprint}\n20\n")
    english = sections("## Charge {#charge}\n20\n## Sprint {#sprint}\n2\n")
    assert differences(hungarian, english) == {"charge": (["2"], ["20"]), "sprint": (["20"], ["2"])}


@each_language
@each_game
def test_each_ruling_stands_once_beside_a_rule(language, game):
    once_each = Counter(f"{game}.{name}" for name in bundled_games()[game].rulings)
    assert embeds("ruling", rule_pages(language, game)) == once_each


@each_language
@each_game
def test_each_table_is_on_a_rule_page(language, game):
    tables = {f"{game}.{name}" for name in bundled_games()[game].page_tables()}
    assert set(embeds("table", rule_pages(language, game))) == tables


@each_language
@each_game
def test_each_calculator_is_on_a_rule_page(language, game):
    calculators = {f"{game}.{name}" for name in bundled_games()[game].calculators}
    assert set(embeds("calculator", rule_pages(language, game))) == calculators


@each_language
@each_game
def test_each_rule_that_the_core_cites_has_one_heading(language, game):
    headings = Counter(
        f"{game}.{anchor}" for _, anchor in HEADING.findall(rule_pages(language, game))
    )
    cited = [rule.value for rule in import_module(f"rules.{game}.refs").Rule]
    assert {rule: headings[rule] for rule in cited} == dict.fromkeys(cited, 1)
