"""The code that a site runs in the browser: the rules core and the site's own calculators."""

import re
import sys
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path

import rules
from harcrend.problems import Problem
from harcrend.runtime.modules import Import, Module, imports_of, lineage
from rules.service.games import bundled_games

# The worker's entry, and what that imports first on a site that has a game of its own.
_ALWAYS_FIRST = ("rules.service.browser", "rules.game.own")
_CALCULATOR_OR_RULES = re.compile(r"\n(CALCULATOR|RULES)\b")

# The modules that cannot work in the browser, and why.
_UNUSABLE = {
    "asyncio concurrent multiprocessing subprocess threading": (
        "a calculator has no threads, processes or event loop"
    ),
    "ftplib http.client http.server imaplib poplib smtplib socket socketserver ssl "
    "urllib.request wsgiref xmlrpc": "a calculator has no network",
    "curses doctest getpass pdb pty readline tkinter tty turtle webbrowser": (
        "a calculator has no window or terminal; its fields and result make the form"
    ),
    "js pyodide pyodide_js": "a calculator must also run in the build, and on the command line",
    "zoneinfo": "the browser's Python has no time zone data",
    "harcrend": "only the `rules` package goes to the browser, not the generator",
}
_REASONS = {name: reason for names, reason in _UNUSABLE.items() for name in names.split()}


def core_modules(own: Mapping[str, str]) -> dict[str, Module]:
    """By name: the `rules` package, and the site's modules (name to source) with their packages."""
    packages = {parent for name in own for parent in lineage(name)[:-1]}
    modules = {}
    for name in sorted({*packages, *own}):
        path = name.replace(".", "/") + ("/__init__.py" if name in packages else ".py")
        modules[name] = Module(path, own.get(name, ""), is_own=True)
    return modules | _rules_package()


@cache  # When the core changes, `serve` starts again.
def _rules_package() -> dict[str, Module]:
    folder = Path(rules.__file__).parent
    modules = [
        Module(path.relative_to(folder.parent).as_posix(), path.read_text(encoding="utf-8"))
        for path in sorted(folder.rglob("[!.]*.py"))
    ]
    # Only the build checks house rules against a game's limits.
    unshipped = {f"rules.{package}.limits" for package in ("game", *bundled_games())}
    return {module.name: module for module in modules if module.name not in unshipped}


def calculators_entries(core: Mapping[str, Module]) -> list[str]:
    """A calculator waits for these and their imports. All else comes on demand."""
    names = [*_ALWAYS_FIRST, *(f"rules.{game}.game" for game in bundled_games())]
    for name, module in core.items():
        if module.is_own or _CALCULATOR_OR_RULES.search(module.source):
            names.append(name)
    return names


def unusable_imports(own: Mapping[str, str], library: Collection[str] = ()) -> Iterator[Problem]:
    """Those of the site's modules. `calc` lacks the browser's `library`, and goes by its own."""
    core = core_modules(own)
    for module in (module for module in core.values() if module.is_own):
        try:
            statements = imports_of(module)
        except SyntaxError as error:
            yield Problem(module.path, error.lineno, f"This is not valid Python: {error.msg}.")
            continue
        for each in statements:
            if not each.guarded and each.module not in core and (why := objection(each, library)):
                yield Problem(module.path, each.line, why)


def objection(statement: Import, library: Collection[str] = ()) -> str:
    """Why this cannot be imported from the library. Empty if it can."""
    for part in (part for each in statement.candidates() for part in lineage(each)):
        if part in _REASONS:
            return f"`{part}` cannot work in the browser: {_REASONS[part]}."
    name = statement.module
    is_standard = name.partition(".")[0] in sys.stdlib_module_names
    if name in library or (is_standard and not library):
        return ""
    if is_standard:
        return f"`{name}` is not in the standard library of the browser's Python."
    return (
        f"`{name}` is not available in the browser: a calculator can import only the standard "
        "library, `rules` and the site's own modules."
    )
