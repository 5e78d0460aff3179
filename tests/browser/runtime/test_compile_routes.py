"""Each way of compiling, as far as a site's own module running in Chromium."""

import json
import os
import shutil
import zlib
from collections import ChainMap
from pathlib import Path

import pytest

from harcrend.runtime import packing
from harcrend.runtime.bytecode import (
    AS_WRITTEN,
    Node,
    PyodideBuild,
    bytecode,
    find_node,
    find_pyodide_build,
)
from harcrend.runtime.cache import CACHE_SETTING, pyodide_folder
from harcrend.runtime.modules import Module, read_zip, write_zip
from tests.browser.python import BrowserPython

pytestmark = pytest.mark.slow

OWN_MODULE = '''"""Kept."""
def report():
    import csv, datetime, decimal, fractions, statistics, tomllib
    return " ".join(map(str, [
        __doc__,
        statistics.median([1, 2, 6]),
        fractions.Fraction(2, 6),
        decimal.Decimal("0.1") * 3,
        datetime.datetime.strptime("1993", "%Y").year,
        *next(csv.reader(["ő;ű"], delimiter=";")),
        tomllib.loads("a = 4")["a"],
    ]))
'''


def compiler_of(route):
    if route == "Node":
        return Node(find_node(), pyodide_folder())
    if route == "pyodide-build":
        python = os.environ.get("HARCREND_TEST_PYTHON_314") or find_pyodide_build()
        if python is None:
            pytest.skip("needs Python 3.14: run on it, or name one in HARCREND_TEST_PYTHON_314")
        return PyodideBuild(python)
    return None


@pytest.mark.parametrize("route", ["Node", "pyodide-build", "source"])
def test_the_runtime_starts_and_runs_a_sites_own_module(
    route, service, server, page, monkeypatch, tmp_path
):
    compiler = compiler_of(route)
    monkeypatch.setattr(packing, "find_compiler", lambda _: compiler)
    runtime = packing.pack(service.setup.to_json(), {"own": OWN_MODULE})
    core = read_zip(zlib.decompress(runtime.files[runtime.config["files"]["core"]["url"]]))
    assert ("own.py" if route == "source" else "own.pyc") in core

    for path, content in runtime.files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(
            content if isinstance(content, bytes) else Path(content.path).read_bytes()
        )
    shutil.copytree(server.sites["/repo/"] / "assets", tmp_path / "assets")
    (main,) = tmp_path.glob("assets/*/js/main.js")
    config = json.dumps({"runtime": runtime.config})
    (tmp_path / "index.html").write_text(
        '<link rel="icon" href="data:,">'
        f'<script type="application/json" id="site-config">{config}</script>'
        f'<script type="text/plain" src="{main.relative_to(tmp_path).as_posix()}"></script>'
    )
    server.deploy(tmp_path)
    page.goto(server.url)
    python = BrowserPython(page)
    assert (
        python.ask({"calculator": "dice", "inputs": {"expression": "2k6"}})["outputs"]["mean"] == 7
    )
    assert python.evaluate("import own; own.report()") == "Kept. 2 1/3 0.3 1993 ő ű 4"


@pytest.mark.parametrize("route", ["Node", "pyodide-build"])
def test_bytecode_does_not_depend_on_what_the_cache_held(
    route, built_site, monkeypatch, tmp_path, capsys
):
    compiler = compiler_of(route)
    if route == "Node":  # It starts much sooner on the library that a site ships.
        (library,) = built_site.glob("runtime/*/python_stdlib.zip.zlib")
        (rest,) = built_site.glob("core/*.rest.zip.zlib")
        parts = (read_zip(zlib.decompress(path.read_bytes())) for path in (library, rest))
        compiler = compiler._replace(library=write_zip(ChainMap(*parts)))
    modules = [
        Module("a.py", "NAMES = {'kard', 'íj', 'tőr'}\ndef f(x): return x in {'a b', 'c', 'dd'}"),
        Module("b/__init__.py", "def kard(x): return x in {'a b', 'c', 'dd', 'kard'}"),
    ]
    monkeypatch.setenv(CACHE_SETTING, str(tmp_path / "one"))
    together = bytecode(modules, compiler, AS_WRITTEN)
    monkeypatch.setenv(CACHE_SETTING, str(tmp_path / "two"))
    bytecode(modules[1:], compiler, AS_WRITTEN)
    assert bytecode(modules, compiler, AS_WRITTEN) == together
    assert "Compiling a " in capsys.readouterr().err
    assert bytecode(modules, compiler, AS_WRITTEN) == together
    assert capsys.readouterr().err == ""
