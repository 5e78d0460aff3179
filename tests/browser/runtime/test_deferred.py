"""Library modules that the start leaves unloaded, and that must still work when they are used."""

import pytest
from playwright.sync_api import Error

# Each is then a stub again, as after the start.
FORGET = """import sys
for name in ("copy", "inspect", "traceback", "dataclasses"):
    sys.modules.pop(name, None)
"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from copy import deepcopy; a = [[1]]; deepcopy(a)[0] is not a[0]", True),
        ("from copy import *; callable(deepcopy)", True),
        ("import copy; 'deepcopy' in dir(copy)", True),
        (
            "import functools, inspect\nasync def f(): pass\n"
            "inspect.iscoroutinefunction(functools.partial(f))",
            True,
        ),
        ("import inspect; str(inspect.signature(lambda a, b=2: 0))", "(a, b=2)"),
        ("import inspect; hasattr(inspect, 'no_such_name')", False),
        ("import traceback; traceback.format_exception_only(KeyError(1))[0]", "KeyError: 1\n"),
        (
            "import dataclasses as d; P = d.make_dataclass('P', ['x']); str(d.asdict(P([1])))",
            "{'x': [1]}",
        ),
    ],
)
def test_each_works_on_first_use(browser_python, source, expected):
    assert browser_python.evaluate(FORGET + source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [("1 / 0", "ZeroDivisionError"), ("import no_such_module", "No module named 'no_such_module'")],
)
def test_the_first_exception_has_its_traceback(browser_python, source, message):
    with pytest.raises(Error, match=f"(?s)Traceback.*{message}"):
        browser_python.evaluate(FORGET + source)
