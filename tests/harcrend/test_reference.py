"""Dice in the text, random tables, and how cells sort."""

import json
import re
from html import unescape

import pytest

from harcrend.parse.page import parse_text
from harcrend.reference.dice import with_dice
from harcrend.reference.ranks import rank
from harcrend.reference.rolls import random_table


def tappable(html):
    return [unescape(each) for each in re.findall(r"data-dice='[^']*'>([^<]*)<", html)]


@pytest.mark.parametrize(
    "marked",
    [
        "A sebzés [2k6+1], vagy [2K6 + 1].",
        "It deals 7 ([1d8 + 3]), or 1 ([1d4 – 1]), or [1d20−2].",
        "Dobj [k100]-zal, aztán [k10]-zel.",
        "[2*k6 + 3*k10] and [3d6 × 10] gp and [10 + 1d6]",
        "[4d6kh3], [4dF], [d%], [5d10>=8], [3W6] and [d66]",
        "Roll [1d6]! Then [3d6!] damage.",
        "[1d6!]",
        "[2 * k6 + 3 * k10], 2 × [1d6] claws, [1d4] + 2 × level",
        "Roll [1d6] – 1 is a miss.",
        "[1d6] + 1/level, [1d6] + 10%, [1d6] × 1,000 gp, [2d6] - 3rd level",
        "[1d6] × 1 000 arany, [1d6] + 2\xa0500, [1d6 × 100] 20 times",
        "[1d8]/[1d10]",
        "[d6]/[d8] & <b>",
        "Room K7, 3D, a 4k screen, 2d, md5, d20srd, #d20, file-d6.png, 1.5d6, 0d6, 9999d6, k0",
    ],
)
def test_dice_are_told_from_what_only_looks_like_them(marked):
    text = marked.replace("[", "").replace("]", "")
    html = with_dice(text)
    assert tappable(html) == re.findall(r"\[(.*?)\]", marked)
    assert unescape(re.sub(r"<[^>]*>", "", html)) == text


def test_d66_is_two_dice_read_as_digits():
    dice = json.loads(re.search("data-dice='(.*?)'", with_dice("d66"))[1])
    assert dice["throws"] == [{"number": 1, "sides": 6, "times": 10}, {"number": 1, "sides": 6}]


def test_code_links_headings_and_terms_are_left_alone(folder):
    page = (
        "# 1d2\n\n## 1d3\n\n`1d4` [1d5](glossary.md) **1d6** d20 `dice: 1d8|nodice` `dice: [[x]]` "
        "[`dice: 1d9`](glossary.md) <kbd>1d10</kbd> ![1d11](x.svg)\n\n```\ndice: 1d12\n```"
    )
    folder.build(
        {"index.md": page, "glossary.md": "# Words\n\n## d20\n\nA die.", "x.svg": "<svg/>"}
    )
    assert tappable(folder.body()) == ["1d6", "1d8"]
    assert '#d20">d20</a>' in folder.body()


def rolled(heading, cells):
    return random_table([heading, "Result"], [[cell, "x"] for cell in cells.split("|")])


def rows_for(table, total):
    return [
        row
        for (row, _), totals in table.totals.items()
        if any(low <= total <= high for low, high in json.loads(totals))
    ]


@pytest.mark.parametrize(
    ("heading", "cells", "die", "rows"),
    [
        ("d6", "1–3|4 - 5|6", "d6", {3: 0, 4: 1, 6: 2}),
        ("k100-as dobás", "01-50|51—98|99-00", "k100", {1: 0, 98: 1, 99: 2, 100: 2, 0: 2}),
        ("d%", "01-99|00", "d%", {99: 0, 100: 1}),
        ("d100", "00-49|50-99", "d100", {100: 0, 0: 0, 99: 1}),
        ("Roll (1d10)", "1 to 5|6, 7|8 or 9|0", "1d10", {7: 1, 9: 2, 10: 3}),
        ("d10", "0|1-9|10", "d10", {0: 0, 10: 2}),
        ("2d6", "6 or less|7-9|10+", "2d6", {-1: 0, 9: 1, 14: 2}),
        ("2k6", "6-|7.|>7", "2k6", {2: 0, 7: 1, 8: 2}),
        ("4dF", "≤ −2|−1–+1|2 vagy több", "4dF", {-2: 0, -1: 1, 1: 1, 4: 2}),
        ("d66", "11-26|31-56|61-66", "d66", {26: 0, 31: 1, 66: 2}),
        ("d66", "1-33|34-66", "d66", {7: 0, 40: 1}),
        ("dice: 1d4", "1-2||3-4", "1d4", {3: 2}),
        ("Dobás", "2-6|7|8-12", "2d6", {7: 1}),
        ("Dobott érték", "1–3|4–6", "d6", {4: 1}),
        ("2k6", "5 alatt|5–8|8 felett", "2k6", {4: 0, 8: 1, 9: 2}),
        ("2k6", "5-ig|6–8|9-től", "2k6", {5: 0, 9: 2}),
        ("d20", "under 5|5-15|over 15", "d20", {4: 0, 15: 1, 16: 2}),
        ("% dobás", "01-50%|51-100%", "d100", {50: 0, 100: 1}),
        ("Roll", "1-4|5-8", "d8", {5: 1}),
        ("d6!", "1-5|7-11", "d6!", {8: 1}),
    ],
)
def test_a_random_table_is_read_as_books_write_it(heading, cells, die, rows):
    table = rolled(heading, cells)
    assert (table.die, table.faults) == (die, [])
    assert {total: rows_for(table, total) for total in rows} == {t: [r] for t, r in rows.items()}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *(("Level", "1|2|3|4"), ("d6", "Sword|Axe|3"), ("d6 or d8", "1-3|4-6")),
        *(("Roll", "1-3|4-7"), ("Roll", "6-|7-9|10+"), ("Hit dice", "1|2|3|4")),
    ],
)
def test_other_tables_are_not_rolled(heading, cells):
    assert rolled(heading, cells) is None


def test_a_table_may_be_set_in_two_halves():
    table = random_table(["d4", "Name", "d4", "Name"], [["1", "a", "3", "c"], ["2", "b", "4", "d"]])
    assert (table.faults, table.totals[0, 2]) == ([], "[[3,3]]")


def test_gaps_and_overlaps_are_named_with_their_line():
    text = "# Loot\n\n| **d20** | Find |\n|-|-|\n| 1-5 | a |\n| 5-9 | b |\n| 13-19 | c |\n"
    assert [each.describe() for each in parse_text(text, "a.md").problems] == [
        "a.md:3: warning: This d20 table has a gap: no row is for 10–12, 20.",
        "a.md:3: warning: This d20 table's rows overlap: more than one is for 5.",
    ]


def test_an_own_games_table_is_rolled_and_checked_too(folder):
    (warning,) = folder.build(
        {
            "site.toml": 'languages = ["en"]\n[games.cave]\ntitle = "Cave"',
            "tables/cave.finds.csv": "d6,Find\n1-3,2d4 rats\n4-5,Gold\n",
            "pages/cave/index.md": "# Cave\n\n::table cave.finds",
        }
    )
    assert "index.md:3: warning: This d6 table has a gap: no row is for 6." in warning
    assert 'data-totals="[[4,5]]"' in folder.body("cave")
    assert tappable(folder.body("cave")) == ["2d4"]


@pytest.mark.parametrize(
    ("text", "figure"),
    {
        **{"1/4": 0.25, "½": 0.5, "1 1/2": 1.5, "1½": 1.5, "0,5": 0.5, "−2": -2, "+3": 3},
        **{"1,500 gp": 1500, "2 000": 2000, "30 feet": 30, "3rd": 3, "1/2 (100 XP)": 0.5},
        **{"2k6+1": 8, "1k3*": 2, "1d8 slashing": 4.5, "10%": 10, "1/day": 1, "1/0": 1},
    }.items(),
)
def test_a_figure_sorts_as_a_number(text, figure):
    assert float(rank(text)) == figure


@pytest.mark.parametrize("text", ["", "—", "Self", "Level 3", "²", "9" * 400])
def test_words_have_no_rank(text):
    assert rank(text) == ""
