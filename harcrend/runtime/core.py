"""The code that a site runs in the browser: the rules core and the site's own calculators."""

import sys
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

import rules
from harcrend.runtime.archive import Module, lineage
from harcrend.runtime.errors import ImportProblem, UnusableImportError
from harcrend.runtime.imports import Import, site_imports
from rules.service.games import bundled_games

_NO_THREADS = "a calculator has no threads, processes or event loop"
_NO_NETWORK = "a calculator has no network"
_NO_SCREEN = "a calculator has no window or terminal; its fields and result make the form"
_NOT_PORTABLE = "a calculator must also run when the site is built, and on the command line"

UNUSABLE = {
    name: reason
    for reason, names in {
        _NO_THREADS: "asyncio concurrent multiprocessing subprocess threading",
        _NO_NETWORK: "ftplib http.client http.server imaplib poplib smtplib socket socketserver "
        "ssl urllib.request wsgiref xmlrpc",
        _NO_SCREEN: "curses doctest getpass pdb pty readline tkinter tty turtle webbrowser",
        _NOT_PORTABLE: "js pyodide pyodide_js",
        "the browser's Python has no time zone data": "zoneinfo",
        "only the `rules` package goes to the browser, not the generator": "harcrend",
    }.items()
    for name in names.split()
}


def core_modules(own_modules: Mapping[str, str]) -> list[Module]:
    """The `rules` package as it is on disk now, and the site's modules with their packages."""
    folder = Path(rules.__file__).parent
    modules = [
        Module(path.relative_to(folder.parent).as_posix(), path.read_text(encoding="utf-8"))
        for path in sorted(folder.rglob("[!.]*.py"))
    ]
    # Only the build checks house rules against a game's limits.
    unshipped = {f"rules.{package}.limits" for package in ("game", *bundled_games())}
    modules = [module for module in modules if module.name not in unshipped]
    packages = {parent for name in own_modules for parent in lineage(name)[:-1]}
    for name in sorted({*packages, *own_modules} - {module.name for module in modules}):
        path = name.replace(".", "/") + ("/__init__.py" if name in packages else ".py")
        modules.append(Module(path, own_modules.get(name, "")))
    return modules


def library_needs(
    modules: list[Module], library: Container[str], of: list[Module] | None = None
) -> set[str]:
    """The library modules that these import, or only those in `of`.

    Raises if an import cannot work in the browser.
    """
    own = {module.name for module in modules}
    needs: set[str] = set()
    problems: list[ImportProblem] = []
    for module in of or modules:
        for statement in _imports(module):
            reason = next(_objections(statement, own, library), None)
            if _only_reads_the_clock(statement):
                continue
            if reason is None:
                needs.update(name for name in statement.candidates() if name in library)
            elif not statement.guarded:
                problems.append(ImportProblem(module.name, statement.line, reason))
    if problems:
        raise UnusableImportError(problems)
    return needs


def _only_reads_the_clock(statement: Import) -> bool:
    """`time` is built in, but any other import of it must bring 90 KB for parsing dates."""
    return (statement.module, statement.members) == ("time", ("perf_counter",))


def _imports(module: Module) -> list[Import]:
    try:
        return site_imports(module)
    except SyntaxError as error:
        problem = ImportProblem(module.name, error.lineno or 1, f"invalid Python: {error.msg}")
        raise UnusableImportError([problem]) from error


def _objections(statement: Import, own: set[str], library: Container[str]) -> Iterator[str]:
    name = statement.module
    if name in own:
        return
    for candidate in statement.candidates():
        for part in lineage(candidate):
            if part in UNUSABLE:
                yield f"`{part}` cannot work in the browser: {UNUSABLE[part]}"
    if name in library:
        return
    if name.partition(".")[0] in sys.stdlib_module_names:
        yield f"`{name}` is not in the standard library of the browser's Python"
    yield (
        f"`{name}` is not available in the browser: a calculator can import only the standard "
        "library, `rules` and the site's own modules"
    )
