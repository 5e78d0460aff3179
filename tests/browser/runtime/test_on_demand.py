"""What a calculator waits for, and what comes only when a request needs it."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error

from tests.browser.python import BrowserPython
from tests.cases import CASES

REST = ".rest.zip.zlib"
NOT_A_CALCULATOR = {"forecast": {"game": "magus"}, "fights": 1}


@pytest.fixture
def python(new_page, server):
    page = new_page(allow_errors=True)
    page.goto(server.url + "about/")
    return BrowserPython(page)


def times_fetched(server, ending):
    return sum(path.endswith(ending) for path in server.requests)


def test_the_calculators_load_nothing_else_and_the_rest_comes_once(python, server, service):
    requests = [*CASES, *({"calculator": name} for name in service.calculator_names())]
    requests.append({"calculator": "dice", "inputs": {"expression": "4d6kh3"}})
    python.ask_all([{"root": "./", **each} for each in requests])
    python.ask_all([{"root": "./", **each, "roll": True} for each in requests])
    assert times_fetched(server, REST) == 0
    # Read through JavaScript, as running Python source would load `tokenize`.
    loaded = python.worker().evaluate("[...pyodide.pyimport('sys').modules.keys()]")
    assert "rules.adnd.tables" in loaded
    assert {"dataclasses", "dis", "tokenize", "linecache", "weakref"}.isdisjoint(loaded)

    assert python.ask_all([NOT_A_CALCULATOR] * 2) == [service.answer(NOT_A_CALCULATOR)] * 2
    assert times_fetched(server, REST) == 1


def test_a_calculator_that_turns_out_to_need_the_rest_waits_for_it(python, server):
    python.settle()
    python.worker().evaluate("""pyodide.pyimport("builtins").exec(`
import rules.service

def answer(*_):
    try:
        import copy, difflib
        return copy.deepcopy(difflib.get_close_matches("kard", ["kord", "íj"]))
    except Exception:
        return "swallowed"

rules.service.Service.answer = answer
`, pyodide.toPy({}))""")
    assert times_fetched(server, REST) == 0
    assert python.ask({"calculator": "dice"}) == ["kord"]


def test_a_failed_download_of_the_rest_can_be_retried(python, server, service):
    server.faults[REST] = "cut"
    with pytest.raises(Error, match="download"):
        python.ask(NOT_A_CALCULATOR)
    server.faults.clear()
    assert python.settle("retry")[-1]["phase"] == "ready"
    assert python.ask(NOT_A_CALCULATOR) == service.answer(NOT_A_CALCULATOR)


def test_the_first_touch_starts_python_before_the_calculators_scripts(page, site_url):
    page.route("**/calculator/*.js", lambda route: None)
    page.goto(site_url + "magus/aiming/", wait_until="domcontentloaded")
    with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        page.locator("[name=distance]").focus()


def test_the_first_touch_fetches_every_script_of_the_worker_at_once(page, site_url, built_site):
    (worker,) = built_site.glob("assets/*/js/python/worker.js")
    imported = re.findall(r'(?:import|from) ?"[./]+([\w-]+\.js)"', worker.read_text("utf-8"))
    assert "downloads.js" in imported
    page.route("**/python/client.js", lambda route: None)  # So that no worker asks for them.
    page.goto(site_url + "magus/aiming/", wait_until="domcontentloaded")
    with ExitStack() as expected:
        for name in {"worker.js", *imported}:
            expected.enter_context(page.expect_request(f"**/{name}"))
        page.locator("[name=distance]").focus()
