"""The client and its worker, when all goes well and when it does not."""

import pytest
from playwright.sync_api import Error

from tests.browser.python import BrowserPython

DICE = {"calculator": "dice", "inputs": {"expression": "2k6"}}


@pytest.fixture
def python(new_page, server):
    page = new_page(allow_errors=True)
    page.goto(server.url + "about/")
    return BrowserPython(page)


def test_nothing_is_fetched_before_the_start_and_each_file_once_after(python, server):
    def runtime_requests():
        return [
            path for path in server.requests if path.startswith(("/repo/runtime", "/repo/core"))
        ]

    assert runtime_requests() == []
    progress = [status["progress"] for status in python.settle()]
    assert progress == sorted(progress)
    assert (progress[0], progress[-1]) == (0, 1)
    assert len(progress) > 3
    assert len(runtime_requests()) == len(set(runtime_requests())) == 6


@pytest.mark.parametrize(
    ("file", "fault", "reason"),
    [
        (".wasm", "cut", "download"),
        (".wasm", 404, "outdated"),
        ("python_stdlib.zip.zlib", 503, "download"),
        ("python_stdlib.zip.zlib", "cut", "download"),
        ("pyodide.asm.mjs", 503, "download"),
        ("pyodide.mjs", 404, "outdated"),
        ("worker.js", 404, "outdated"),
        ("downloads.js", 500, "download"),
    ],
)
def test_a_failed_download_names_its_reason_and_can_be_retried(python, server, file, fault, reason):
    server.faults[file] = fault
    assert python.settle()[-1] == {"phase": "failed", "progress": 0, "reason": reason}
    with pytest.raises(Error, match=reason):
        python.ask(DICE)
    server.faults.clear()
    assert python.settle("retry")[-1]["phase"] == "ready"
    assert python.ask(DICE)["outputs"]["mean"] == 7


def test_a_request_that_waits_for_a_failing_start_is_rejected(python, server):
    server.faults[".wasm"] = 500
    with pytest.raises(Error, match="download"):
        python.ask(DICE)


def test_a_browser_without_webassembly_is_told_so(python, server):
    python.page.evaluate("delete globalThis.WebAssembly")
    assert python.settle()[-1]["reason"] == "unsupported"
    assert not any(path.endswith(".wasm") for path in server.requests)


def test_a_python_exception_fails_only_its_request(python):
    python.settle()
    python.evaluate("""
import rules.service.dice_roller as module
calculator = module.CALCULATOR
del module.CALCULATOR
""")
    with pytest.raises(Error, match=r"(?s)Traceback.*AttributeError.*CALCULATOR"):
        python.ask(DICE)
    python.evaluate("module.CALCULATOR = calculator")
    assert python.ask(DICE)["outputs"]["mean"] == 7


def test_a_dead_interpreter_is_a_crash_that_a_retry_mends(python):
    python.settle()
    python.evaluate("""
import os, rules.service
rules.service.Service.answer = lambda *_: os.abort()
""")
    with pytest.raises(Error, match="crash"):
        python.ask(DICE)
    assert python.settle("retry")[-1]["phase"] == "ready"
    assert python.ask(DICE)["outputs"]["mean"] == 7
