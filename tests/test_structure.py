"""The shape of the project: who may name a game, and which way imports run."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from harcrend.runtime.archive import Module
from harcrend.runtime.imports import site_imports
from rules.game import bundled_games, find_game

ROOT = Path(__file__).parents[1]
CODE = ("harcrend", "rules", "tools")


def test_the_games_are_found_in_their_order_and_nothing_else_is_one():
    assert list(bundled_games()) == ["magus", "adnd"]
    for name in ("fight", "dice", "calculator", "magus.fight", "MAGUS", "", "..", "a\0"):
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


@cache
def imports():
    """What each module imports as it runs, inside its functions too."""
    paths = [path for folder in CODE for path in (ROOT / folder).rglob("*.py")]
    modules = [
        Module(path.relative_to(ROOT).as_posix(), path.read_text("utf-8"))
        for path in paths
        if "starter" not in path.parts
    ]
    names = {module.name for module in modules}
    return {
        module.name: {
            name if name in names else statement.module
            for statement in site_imports(module)
            for name in statement.candidates()[1:] or [statement.module]
            if statement.module in names
        }
        for module in modules
    }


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
    unwanted = re.compile(r"rules\.(magus|.*fight|(game|adnd)\.(limits|own|page_tables))|pkgutil")
    assert [name for name in loaded if unwanted.match(name)] == []
