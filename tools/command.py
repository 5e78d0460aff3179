"""Run every check of a checkout, and report all that fail."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tools import programs

CHECKOUT = Path(__file__).resolve().parents[1]
TEST_WORKERS = 2

Check = Callable[[], list[str]]


def run(args: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python3 build.py test",
        description="Sets up what is missing, and runs every check.",
        epilog="Other arguments, such as paths or -k WORD, go to pytest, which then runs alone.",
        allow_abbrev=False,
    )
    parser.add_argument("--only", action="append", choices=list(_checks([])), help="repeatable")
    parser.add_argument("--quick", action="store_true", help="leave out the slow tests")
    parser.add_argument("--browsers", action="store_true", help="also test WebKit and Firefox")
    options, pytest_args = parser.parse_known_args(args)
    checks = _checks(pytest_args, options.quick)
    usual = ["tests"] if pytest_args else [name for name in checks if name != "browsers"]
    chosen = dict.fromkeys([*(options.only or usual), *(["browsers"] if options.browsers else [])])
    failed = [name for name in chosen if not _passes(name, checks[name])]
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.", file=sys.stderr)
    return 1 if failed else 0


def _checks(pytest_args: list[str], quick: bool = False) -> dict[str, Check]:
    """Each check sets up what it needs, and returns its command."""
    return {
        "lint": lambda: _module("ruff", "check", "."),
        "format": lambda: _module("ruff", "format", "--check", "."),
        "types": lambda: _module("mypy"),
        "js-types": _typescript,
        "tests": lambda: _quick_tests(pytest_args) if quick else _all_tests(pytest_args),
        "browsers": lambda: _module("pytest", "tests/engines"),
    }


def _module(*command: str) -> list[str]:
    return [sys.executable, "-m", *command]


def _typescript() -> list[str]:
    programs.ensure_node_packages(CHECKOUT)
    # A service worker has other globals than a page, so it is a project of its own.
    projects = ["tsconfig.json", "tsconfig.worker.json"]
    return [*programs.node_command("node"), "node_modules/typescript/bin/tsc", "--build", *projects]


def _quick_tests(args: list[str]) -> list[str]:
    return _pytest("-m", "not slow", "--ignore=tests/browser", *args)


def _all_tests(args: list[str]) -> list[str]:
    programs.ensure_node_packages(CHECKOUT)
    os.environ[programs.CHROMIUM_SETTING] = programs.ensure_chromium()
    return _pytest(*args)


def _pytest(*args: str) -> list[str]:
    return _module("pytest", f"--numprocesses={TEST_WORKERS}", "--dist=worksteal", *args)


def _passes(name: str, check: Check) -> bool:
    print(f"== {name}", file=sys.stderr, flush=True)
    started = time.monotonic()
    try:
        passed = subprocess.run(check(), cwd=CHECKOUT).returncode == 0
    except programs.MissingToolError as error:
        print(error, file=sys.stderr)
        passed = False
    verdict = "passed" if passed else "FAILED"
    print(f"== {name} {verdict} in {time.monotonic() - started:.0f} s\n", file=sys.stderr)
    return passed
