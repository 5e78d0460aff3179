"""The core as it is shipped: in Chromium, in the real worker, on the trimmed library."""

import pytest

from harcrend.runtime import pin
from tests.browser.python import BrowserPython
from tests.cases import CASES, check_answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_worked_case(browser_python, case):
    # With a root, the answer is also drawn as HTML, which imports more of the core.
    check_answer(case, browser_python.ask({"root": "./", **case}))


def test_two_fresh_loads_roll_differently(new_page, site_url):
    def ten_rolls():
        page = new_page()
        page.goto(site_url + "about/")
        answers = BrowserPython(page).ask_all([{"calculator": "magus.aiming", "roll": True}] * 10)
        return [answer["rolled"]["roll"] for answer in answers]

    first, second = ten_rolls(), ten_rolls()
    assert all(1 <= roll <= 100 for roll in first + second)
    assert first != second


def test_every_shipped_module_is_bytecode_and_can_be_imported(browser_python):
    imported = browser_python.evaluate("""
import importlib, sys, zipimport
paths = [path for place in sys.path if place.endswith(".zip")
         for path in zipimport.zipimporter(place)._get_files() if not path.endswith("/")]
for path in paths:
    importlib.import_module(path.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
" ".join(paths)
""").split()
    assert {"rules/service/browser.pyc", "heapq.pyc"} <= set(imported)
    assert all(path.endswith(".pyc") for path in imported)


def test_garbage_is_collected_once_python_has_started(browser_python):
    assert browser_python.evaluate("import gc; gc.isenabled()")


def test_the_pinned_facts_are_those_of_the_runtime(browser_python):
    def unimportable(names):
        return browser_python.evaluate(f"""
import sys
from importlib.machinery import BuiltinImporter, FrozenImporter
" ".join(name for name in {sorted(names)} if name not in sys.modules
         and not BuiltinImporter.find_spec(name) and not FrozenImporter.find_spec(name))
""")

    assert unimportable(pin.BUILT_IN_MODULES | pin.FROZEN_MODULES) == ""
    assert unimportable({"gc", "no_such_module"}) == "no_such_module"
    magic = "from importlib._bootstrap_external import MAGIC_NUMBER; MAGIC_NUMBER.hex()"
    assert browser_python.evaluate(magic) == pin.BYTECODE_MAGIC.hex()
