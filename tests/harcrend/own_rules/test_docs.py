"""The manual says what the product does."""

import inspect
import re
from pkgutil import resolve_name

import pytest

from harcrend import bundled
from harcrend.calc import site_service
from harcrend.new.creating import starter_files
from harcrend.own_tables.names import Vocabulary
from harcrend.own_tables.schema import tables_of
from rules import house
from rules.service.games import bundled_games, find_game
from tests.manual import DOCS, follow, manual


@pytest.mark.slow
def test_the_tutorial(folder):
    folder.write(starter_files("Ours", language="en"))
    assert follow("adding-a-calculator.md", folder.source) == 3
    assert folder.build() == []
    page = folder.html("jumping")
    for text in ("Across: 50%", "Gap (m)", "calculators/jump/"):
        assert text in page


def test_the_house_rules(folder):
    folder.write(starter_files("Ours", language="en"))
    assert follow("house-rules.md", folder.source) == 1
    assert site_service(folder.source).rules("adnd").weapons["katana"].damage_large == "1d12"
    assert site_service(folder.source).rules("magus").foes["giant_rat"].damage == "1k3"
    armour = site_service(folder.source).rules("magus").armour
    assert (armour["sarkanybor"].sfe, armour["chain_shirt"].sfe) == (5, 3)


@pytest.mark.parametrize("game", bundled_games())
def test_every_table_is_listed_with_its_columns(service, game):
    listing = manual("house-rules.md").split(f"| `{game}` | Columns |")[1].split("\n\n")[0]
    rows = [line.split(" | ") for line in listing.split("\n")[2:]]
    tables = tables_of(find_game(game), Vocabulary([service.wording()]))
    for table in tables.keys() - {"numbers"}:
        [listed] = [columns for names, columns in rows if f"`{table}`" in names]
        for cell, column in tables[table].columns.items():
            if not column.is_fixed:
                is_bold = column.is_required and table not in find_game(game).limits().closed
                assert (f"**{cell}**" if is_bold else cell) in listed


def test_the_reference_has_real_names_and_parameters():
    named = set()
    for path, parameters in re.findall(r"`([\w.]+)(?:\((.*?)\))?`", manual("core.md")):
        if path in house.__all__ or path.startswith(("rules.", "harcrend.")):
            thing = resolve_name(path if "." in path else f"rules.house.{path}")
            for keyword in re.findall(r"(\w+)=", parameters):
                assert keyword in inspect.signature(thing).parameters, path
            named.add(path)
    assert named >= set(house.__all__)


@pytest.mark.parametrize("name", ["command-line.md", "dice.md"])
def test_the_answers_on_the_command_line(name):
    assert follow(name, bundled.SITE) >= 1


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
