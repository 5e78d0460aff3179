"""What is packed, under which paths, and which imports are refused."""

import re
import zlib

import pytest

from harcrend.problems import BuildError
from harcrend.runtime import bytecode, packing, pin
from harcrend.runtime.cache import pyodide_folder
from harcrend.runtime.core import core_modules, objection
from harcrend.runtime.library import read_library
from harcrend.runtime.modules import Module, imports_of, read_zip
from harcrend.runtime.packing import pack


def modules(runtime, *roles):
    zips = (runtime.files[runtime.config["files"][role]["url"]] for role in roles)
    return {path: data for each in zips for path, data in read_zip(zlib.decompress(each)).items()}


def changed_parts(before, after):
    return {role for role, file in after.config["files"].items() if file["url"] not in before.files}


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setattr(packing, "find_compiler", lambda _: None)


@pytest.fixture(scope="module")
def plain():
    """The runtime of a site with no calculator of its own, as source."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packing, "find_compiler", lambda _: None)
        return pack("{}", {})


def test_only_what_changed_gets_a_new_path(no_compiler):
    first = pack("{}", {"own": "A = 1"})
    assert changed_parts(first, pack('{"a": 1}', {"own": "A = 1"})) == {"setup"}
    assert changed_parts(first, pack("{}", {"own": "A = 2"})) == {"core"}
    assert changed_parts(first, pack("{}", {"own": "import csv"})) == {"core", "library"}


def test_pyodide_comes_with_its_notice(plain):
    (notice,) = (data for path, data in plain.files.items() if path.endswith("NOTICE.txt"))
    assert b"Mozilla Public License" in notice
    assert pin.VERSION.encode() in notice


def test_with_no_compiler_source_is_shipped_with_advice(no_compiler, capsys):
    runtime = pack("{}", {"house.luck": "LUCK = 7"})
    core = modules(runtime, "core")
    assert (core["house/__init__.py"], core["house/luck.py"]) == (b"", b"LUCK = 7")
    assert "json/__init__.py" in modules(runtime, "library")
    assert "install Node.js" in capsys.readouterr().err


def test_a_broken_compiler_is_reported_and_source_is_shipped(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv(bytecode.PYTHON_SETTING, str(tmp_path / "python"))
    assert "own.py" in modules(pack("{}", {"own": f"PLACE = {str(tmp_path)!r}"}), "core")
    assert f"Cannot compile with pyodide-build: {tmp_path}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "shipped"),
    [
        ("def later():\n    import colorsys", "colorsys.py"),
        ("from html import parser", "_markupbase.py"),
        ("import importlib\nimportlib.import_module('graphlib')", "graphlib.py"),
        ("import random, statistics", "fractions.py"),
        ("from datetime import datetime", "_strptime.py"),
        ("import time", "_strptime.py"),
    ],
)
def test_what_a_calculator_imports_is_shipped(no_compiler, plain, source, shipped):
    assert shipped not in modules(plain, "library", "rest")
    assert shipped in modules(pack("{}", {"own": source}), "library")


def test_a_calculator_waits_for_no_fight_and_no_character(plain):
    first, rest = modules(plain, "library", "core"), modules(plain, "rest")
    assert {"rules/magus/calculators/aiming.py", "rules/dice/odds.py"} <= set(first)
    assert [path for path in first if re.search("fight|character|forecast|encounter", path)] == []
    assert {"inspect_whole.py", "dataclasses.py"} <= set(rest)
    assert set(first).isdisjoint(rest)


def test_a_sites_own_calculator_waits_for_no_more_of_the_library(no_compiler, plain):
    runtime = pack("{}", {"own": "from rules.house import attack, calculator"})
    assert modules(runtime, "library").keys() == modules(plain, "library").keys()


def test_every_unusable_import_is_reported_with_its_line_and_reason():
    source = "import numpy\n\ndef f():\n    from urllib import request\nimport tkinter, winreg\n"
    with pytest.raises(BuildError) as caught:
        pack("{}", {"own": source, "other": "import threading"})
    expected = [
        ("other.py", 1, "no threads"),
        ("own.py", 1, "`numpy` is not available"),
        ("own.py", 4, "no network"),
        ("own.py", 5, "no window"),
        ("own.py", 5, "`winreg` is not in the standard library"),
    ]
    for problem, (file, line, reason) in zip(caught.value.problems, expected, strict=True):
        assert (problem.file, problem.line) == (file, line)
        assert reason in problem.message


def test_the_core_imports_nothing_that_the_browser_lacks():
    core = core_modules({})
    importable = read_library(pyodide_folder() / pin.LIBRARY).keys() | pin.BUILT_IN_MODULES
    imports = [each for module in core.values() for each in imports_of(module)]
    outside = [each for each in imports if each.module not in core]
    assert "json" in {each.module for each in outside}
    assert [why for each in outside if (why := objection(each, importable))] == []


def test_the_quick_scan_finds_what_a_parser_finds_in_the_core():
    def imported(module):
        # Each of the core's modules has the package itself before it.
        return {name for each in imports_of(module) for name in each.candidates()} - {"rules"}

    for module in core_modules({}).values():
        assert imported(module) == imported(module._replace(is_own=True)), module.path


def test_invalid_python_is_reported_with_its_line():
    with pytest.raises(BuildError, match=r"own\.py:2: error: This is not valid Python"):
        pack("{}", {"own": "\ndef f(:"})


@pytest.mark.parametrize(
    "source",
    [
        "try:\n    import numpy\nexcept ImportError:\n    numpy = None",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import numpy",
        "if __name__ == '__main__':\n    import subprocess",
        "from . import shared\nfrom .shared import A\nimport os.path",
    ],
)
def test_imports_that_do_no_harm_pass(no_compiler, source):
    runtime = pack("{}", {"house.own": source, "house.shared": "A = 1"})
    assert modules(runtime, "core")["house/own.py"].decode() == source


def test_the_library_scan_tells_eager_imports_from_lazy_ones():
    source = '''"""
import in_a_docstring
"""
from . import (first,  # import in_a_comment
    second)
class Box[T]:
    def method(self,
    ):
        import lazy
    try:
        import eager
    except ImportError, OSError:
        pass
if __name__ == "__main__":
    import never
'''
    found = imports_of(Module("box/lid.py", source))
    assert [(each.candidates(), each.in_function) for each in found] == [
        (["box", "box.first", "box.second"], False),
        (["lazy"], True),
        (["eager"], False),
    ]
