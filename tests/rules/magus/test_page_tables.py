import pytest

from rules.game_rules import overridden
from rules.magus.page_tables import PAGE_TABLES
from rules.magus.tables import Rules


@pytest.fixture
def rows(service):
    def worded(name, rules=None, language="en"):
        text = service.wording(language).text
        return [
            ["" if cell is None else text(cell) for cell in row]
            for row in PAGE_TABLES[name](rules or Rules()).rows
        ]

    return worded


def column(rows, index):
    return [row[index] for row in rows]


@pytest.mark.parametrize("language", ["hu", "en"])
@pytest.mark.parametrize("name", PAGE_TABLES)
def test_every_sheet_is_worded_and_square(service, rows, name, language):
    sheet, text = PAGE_TABLES[name](Rules()), service.wording(language).text
    assert all(map(text, [sheet.caption, *sheet.columns, *sheet.footnotes]))
    assert {len(row) for row in rows(name, language=language)} == {len(sheet.columns)}


def test_times(rows):
    segments = [time.split()[0] for time in column(rows("action_times"), 1)]
    assert segments == ["3", "3", "5", "10", "10", "2", "2"]
    assert column(rows("reload_times"), 1)[:7] == [
        "1 segment", "3 segments", "1 segment", "3 segments", "3 segments", "2 rounds", "4 rounds"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "ranges"),
    [
        ("ke_parts", "4–10, 0–11, 0–11, 0–4 a level, varies, 0–5"),
        ("te_parts", "14–20, 0–12, 0–11, 0–11, 0–6 a level, varies, 0–10"),
        ("ve_parts", "69–75, 0–11, 0–11, 0–6 a level, varies, 0–10"),
        ("ce_parts", "5–15, 0–11, 0–6 a level, varies, 0–10, 10"),
    ],
)
def test_parts_of_the_combat_values(rows, name, ranges):
    assert ", ".join(column(rows(name), 1)) == ranges


def test_words_in_the_situations_table(rows):
    cells = {row[0]: row[1:] for row in rows("situations")}
    assert cells["Defensive fighting"] == ["loses†", "no†", "+15–40", "no†"]
    assert cells["On a moving horse"] == ["+5", "+R†", "+R/2†", "−20"]


def test_unconfirmed_figures_are_marked_and_dice_are_in_the_language(rows):
    mace = next(row for row in rows("melee_weapons") if row[0].startswith("One-handed mace"))
    assert mace[1:] == ["2d6", "5", "10", "5*", "3", "5", ""]
    assert ["Parittya", "2k6", "4", "6", "", "100*", "3", ""] in rows(
        "ranged_weapons", language="hu"
    )


def test_a_house_rule_reaches_the_table(rows):
    rules = overridden(Rules(), {"numbers": {"outnumbered_penalty": 4}})
    assert rows("outnumbered", rules)[1] == ["3", "−8", "−4", "12"]
