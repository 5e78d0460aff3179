"""Trims Pyodide's standard library to the modules that a site can reach."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path

from harcrend.runtime import pin
from harcrend.runtime.core import objection
from harcrend.runtime.modules import Module, imports_of, lineage, reached, read_zip
from harcrend.runtime.stand_ins import REPLACED, stand_ins

# What Pyodide's JavaScript and C import by name, and what the interpreter may import unasked.
_ALWAYS_NEEDED = (
    *("_pyodide._core_docs", "_pyodide._future_helper", "inspect", "traceback", "warnings"),
    *(Module(*each).name for each in REPLACED.items()),
    *("_pylong", "numbers"),  # The first imports the second in C, through `decimal`.
    "annotationlib",  # Every `NamedTuple` has `typing` import it.
    *(f"encodings.{name}" for name in ("ascii", "latin_1", "utf_8", "utf_8_sig", "utf_16")),
    *(f"encodings.{name}" for name in ("cp437", "cp1250", "iso8859_2", "unicode_escape")),
)

# Imports that are made in C, or by a computed name, and so show in no source. Only a site's own
# code gets them: the core reads the clock, but has no use for 90 KB that parse dates.
_HIDDEN_IMPORTS = {
    "datetime": "_strptime",
    "time": "_strptime",
    "sysconfig": "_sysconfigdata__emscripten_wasm32-emscripten",
}

# Library functions import these for self-tests, debugging, files and processes. Following such
# imports would bring in most of the library. A calculator that imports one itself still gets it.
_NOT_FOLLOWED = frozenset(
    """
    argparse asyncio bz2 compression ctypes doctest email getopt gzip http importlib.metadata
    importlib.readers importlib.resources logging lzma multiprocessing pathlib pdb pickle pkgutil
    platform pydoc shutil socket ssl subprocess sysconfig tarfile tempfile threading tracemalloc
    unittest urllib zipfile _pyrepl
    """.split()  # noqa: SIM905
)

# These serve a self-test, and a build of Python that lacks a hash.
_NEVER_RUN = {"random": "statistics", "hashlib": "logging"}


@cache
def read_library(published: Path) -> dict[str, Module]:
    """The modules by name, with the stand-ins in the place of their originals."""
    files = read_zip(published.read_bytes()).items()
    originals = [Module(path, content.decode()) for path, content in files if path.endswith(".py")]
    library = {module.name: module for module in originals}
    return library | {module.name: module for module in stand_ins(library)}


def trimmed(
    library: Mapping[str, Module], users: Iterable[Module], *, only_to_load: bool = False
) -> list[Module]:
    """The modules to ship so that Pyodide starts, and the imports of the `users` work.

    `only_to_load` leaves out what the library imports inside its functions.
    """
    names = {*_ALWAYS_NEEDED, *(name for module in users for name in _needed_by_user(module))}
    modules = reached(names, library, partial(_needed_within, only_to_load=only_to_load))
    return [module for module in modules if module.name not in pin.FROZEN_MODULES]


def _needed_by_user(module: Module) -> Iterator[str]:
    for statement in imports_of(module):
        is_never_called = statement.in_function and module.path.startswith("segno/")
        is_left_to_fail = statement.guarded and objection(statement)
        if not (is_never_called or is_left_to_fail):
            yield from statement.candidates()
        if module.is_own and statement.module in _HIDDEN_IMPORTS:
            yield _HIDDEN_IMPORTS[statement.module]


@cache
def _needed_within(module: Module, only_to_load: bool) -> list[str]:
    return [
        name
        for statement in imports_of(module)
        if statement.module != _NEVER_RUN.get(module.name)
        for name in statement.candidates()
        if not statement.in_function or (not only_to_load and _is_followed(name))
    ]


def _is_followed(name: str) -> bool:
    return _NOT_FOLLOWED.isdisjoint(lineage(name))
