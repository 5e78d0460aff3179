"""The shape of the project: who may name a game, and which way imports run."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from rules.service.games import bundled_games, find_game

ROOT = Path(__file__).parents[1]
CODE = ("harcrend", "rules", "tools")


def test_the_games_are_found_in_their_order_and_nothing_else_is_one():
    assert list(bundled_games()) == ["magus", "adnd"]
    for name in ("table", "dice", "calculator", "magus.fight", "MAGUS", "", "..", "a\0"):
        assert find_game(name) is None


@pytest.mark.parametrize("game", bundled_games())
def test_only_a_games_own_files_name_it(service, game):
    title = service.wording().say(f"form.game.{game}")
    naming = re.compile(f"{game}|{re.escape(title)}", re.IGNORECASE)
    folders = (*CODE, "site_src/theme", "site_src/wording")
    paths = [path for folder in folders for path in (ROOT / folder, *(ROOT / folder).rglob("*"))]
    names = [
        path.relative_to(ROOT).as_posix()
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    ]
    assert len(names) > 200
    strays = [
        name
        for name in names
        if game not in name and naming.search((ROOT / name).read_text("utf-8", "replace"))
    ]
    assert strays == []


def named_in(tree):
    """All that an import or a string may name, under TYPE_CHECKING and in functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ([alias.name] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([f"{node.module}.{alias.name}", node.module] for alias in node.names)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and "." in node.value:
            yield [node.value]


@cache
def imports():
    paths = [path for folder in CODE for path in (ROOT / folder).rglob("*.py")]
    trees = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): tree
        for path in paths
        if "starter" not in path.parts and (tree := ast.parse(path.read_bytes()))
    }
    found = {
        name: {next((each for each in names if each in trees), name) for names in named_in(tree)}
        for name, tree in trees.items()
    }
    # These modules import by a name that they put together.
    for game in bundled_games():
        found["rules.service.games"].add(f"rules.{game}.game")
        found[f"rules.{game}.game"] |= {
            m for m in trees if m.startswith(f"rules.{game}.calculators")
        }
    return found


@pytest.mark.parametrize("depth", [None, 1, 2, 3], ids=["modules", "top", "packages", "inner"])
def test_no_imports_run_in_a_circle(depth):
    def group(name):
        return ".".join(name.split(".")[:depth])

    graph = {}
    for name, imported in imports().items():
        graph.setdefault(group(name), set()).update(set(map(group, imported)) - {group(name)})
    assert any(graph.values())
    TopologicalSorter(graph).prepare()  # Raises `CycleError`, which lists the circle.


def test_a_calculator_loads_no_more_of_the_core_than_it_needs():
    program = (
        "import sys; from rules.service import Service; from rules.setup import Setup;"
        "service = Service(Setup({})); service.calculator('adnd.attack'); service.rules('adnd');"
        "print(list(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    loaded = ast.literal_eval(ran.stdout)
    assert "rules.adnd.tables" in loaded
    unwanted = re.compile(
        r"rules\.(magus|table|screen|(game|adnd)\.(fight|limits|own|page_tables))|pkgutil"
    )
    assert [name for name in loaded if unwanted.match(name)] == []
