"""A table of a site's own game shows what was typed, and nothing that was marked as private."""

import re
from html import unescape

import pytest

from harcrend.embeds import Embedder
from rules.view.table import sheet_html

SITE = {"site.toml": 'languages = ["en", "hu"]\nrequire_translations = false\n[games.mine]'}
FILE = "tables/mine.things.csv"


def shown(service, table="things", language="en"):
    """The texts of the page's table, headings first."""
    sheet = service.game("mine").page_tables()[table](service.rules("mine"))
    rows = re.findall(r"<tr.*?</tr>", sheet_html(sheet, service.wording(language)))
    cells = (re.findall(r"<t[hd][ >].*?</t[hd]>", row) for row in rows)
    return [[unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in cells]


def column(service, name):
    return [row[name] for row in service.rules("mine").things.values()]


def test_numbers_are_shown_as_typed_and_count_as_numbers(house):
    sheet = "id,Roll,Section,Bonus,Weight\na,01,1.1,+1,0.5\nb,50,1.9,0,2\nc,00,1.10,-1,-3"
    service = house.service(SITE | {FILE: sheet})
    assert shown(service, language="hu")[1:] == [
        ["A", "01", "1.1", "+1", "0,5"],
        ["B", "50", "1.9", "0", "2"],
        ["C", "00", "1.10", "−1", "−3"],
    ]
    assert column(service, "roll") == [1, 50, 100]
    assert column(service, "bonus") == [1, 0, -1]
    paths = ("c.roll", "c.section", "a.bonus", "a.bonus:+")
    values = [Embedder(service, None).value(f"mine.things.{each}", "en") for each in paths]
    assert values == ["00", "1.10", "1", "+1"]


def test_toml_keeps_its_decimals_too(house):
    text = "[numbers]\nprice = 2.50\nstep = 0.5\n[things]\nrope.cost = 1.10"
    service = house.service(SITE | {"tables/mine.toml": text})
    assert shown(service)[1] == ["Rope", "1.10"]
    assert shown(service, "numbers", "hu")[1:] == [["Price", "2.50"], ["Step", "0,5"]]
    assert (service.rules("mine").numbers.price, column(service, "cost")) == (2.5, [1.1])


@pytest.mark.parametrize(
    ("heading", "typed", "values"),
    [
        ("Up to", "05 60 00", [5, 60, 100]),
        ("k100", "00 60 05", [100, 60, 5]),
        ("d%", "00 60 05", [100, 60, 5]),
        ("Dobás", "0 00 7", [0, 100, 7]),
        ("d1000", "001 500 000", [1, 500, 1000]),
        ("Minute", "00 15 30", [0, 15, 30]),
        ("Cost", "20 05 00", [20, 5, 0]),
    ],
)
def test_00_is_100_only_in_a_column_of_rolls(house, heading, typed, values):
    rows = "".join(f"\nr{index},{each}" for index, each in enumerate(typed.split()))
    service = house.service(SITE | {FILE: f"id,{heading}{rows}"})
    rows = service.rules("mine").things.values()
    assert [list(row._asdict().values())[1] for row in rows] == values
    assert [row[1] for row in shown(service)[1:]] == typed.split()


MOODS = [["d100", "Mood"], ["01-50", "Calm, for now"], ["51–99", "Name"], ["00", "Hostile"]]
SEMICOLONS = "\n".join(map(";".join, MOODS))


@pytest.mark.parametrize(
    "sheet",
    [
        'd100,Mood\n01-50,"Calm,\nfor now"\n51–99,Name\n00,Hostile',
        'd100,Mood\n01-50,"Calm, for now"\n51–99,Name\n00,Hostile\n# Made up, for now',
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        f"sep=;\nMoods, by roll\n\n{SEMICOLONS}",
        f"Moods; by roll\n{SEMICOLONS}",
        f"# Moods; by roll\n{SEMICOLONS}",
        ";Moods;\n;;\n;" + SEMICOLONS.replace("\n", "\n;"),
        "#;" + SEMICOLONS.replace("\n", "\n1;"),
    ],
)
def test_with_no_id_the_first_column_names_the_rows_under_its_own_heading(house, sheet):
    service = house.service(SITE | {FILE: sheet})
    assert shown(service) == MOODS
    assert column(service, "d100") == ["01-50", "51–99", 100]
    assert service.rules("mine").things["00"].name == "00"


@pytest.mark.parametrize(
    "rows",
    [
        [["Rumour"], ["The king, they say, is dead"], ["wolves"]],
        [["Modifier", "Cost"], ["−1", "1"], ["1", "2"], ["+1", "3"]],
        [["", "Easy", "Hard"], ["Climb", "5", "9"], ["Swim", "6", "12"]],
    ],
)
def test_other_shapes_of_table(house, rows):
    service = house.service(SITE | {FILE: "\n".join(map(";".join, rows))})
    assert shown(service) == [[rows[0][0] or "Name", *rows[0][1:]], *rows[1:]]


def test_a_cell_of_two_lines_may_hold_the_separator(house):
    service = house.service(SITE | {FILE: 'id,Effect\nfire,"Burns.\nHot, very hot"\nice,Cold'})
    assert column(service, "effect") == ["Burns. Hot, very hot", "Cold"]


@pytest.mark.parametrize(
    "sheet", ["Word,Meaning\nName,What you are called", "# Mine,Word\nsecret,Rope\nsecret,Axe"]
)
def test_a_title_that_could_be_the_headings_is_asked_about(house, sheet):
    [error] = house.errors(SITE | {FILE: sheet})
    assert error.startswith(f"{FILE}:1: error: This line and line 2 could each be the headings.")


@pytest.mark.parametrize(
    "sheet",
    [
        "Cost,Name,Note\n1,Rope,secret\n2,#secret,\n,,secret",
        "Cost;Név;Megjegyzés (hu);NOTE (en);#Name\n1;Rope;secret;secret;secret",
        "id,Cost,Name\nrope,1,\nsecret,2,# secret",
        "Cost,Name,id\n1,,rope\n2,secret,#secret",
        ",Cost,Name\n,1,Rope\n,# secret,secret",
        "Note,Name,Cost\nsecret,Rope,1",
    ],
)
def test_notes_and_rows_marked_with_a_hash_reach_no_reader(house, sheet):
    service = house.service(SITE | {FILE: sheet})
    assert shown(service) == [["Name", "Cost"], ["Rope", "1"]]
    own = [text for key, text in service.setup.wording["en"].items() if key.startswith("mine.")]
    assert "secret" not in f"{service.setup.games}{own}".lower()


@pytest.mark.parametrize("heading", ["Titkos", "GM notes"])
def test_a_column_that_calls_itself_secret_is_asked_about(house, heading):
    [error] = house.errors(SITE | {FILE: f"Name,Cost,{heading}\nRope,1,cursed"})
    assert error.startswith(f"{FILE}:1: error: Is the column '{heading}' for readers?")
    assert shown(house.service({FILE: f"Name,Cost,#{heading}\nRope,1,cursed"}))[1] == ["Rope", "1"]
