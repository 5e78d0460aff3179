"""Trims Pyodide's standard library, and the core, to the modules that a site can reach."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from harcrend.runtime import pin
from harcrend.runtime.core import objection
from harcrend.runtime.modules import Module, imports_of, lineage, read_zip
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
    unittest urllib webbrowser zipfile _pyrepl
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


def needed(
    names: Iterable[str], modules: Mapping[str, Module], *, only_to_load: bool = False
) -> list[Module]:
    """Those of the modules that must be shipped for Pyodide to start, and for the named to work.

    `only_to_load` leaves out what can wait until a function asks for it.
    """
    pending, found = [*_ALWAYS_NEEDED, *names], set()
    while pending:
        for name in lineage(pending.pop()):
            if name in modules and name not in found:
                found.add(name)
                pending += _needs(modules[name], only_to_load)
    return [modules[name] for name in sorted(found - pin.FROZEN_MODULES)]


@lru_cache(maxsize=2048)
def _needs(module: Module, only_to_load: bool) -> list[str]:
    names = []
    for statement in imports_of(module):
        is_left_to_fail = statement.guarded and objection(statement)
        if is_left_to_fail or statement.module == _NEVER_RUN.get(module.name):
            continue
        for name in statement.candidates():
            if not statement.in_function or _is_followed(name, module, only_to_load):
                names.append(name)
        if module.is_own and statement.module in _HIDDEN_IMPORTS:
            names.append(_HIDDEN_IMPORTS[statement.module])
    return names


def _is_followed(name: str, importer: Module, only_to_load: bool) -> bool:
    """Whether an import inside a function counts."""
    if importer.path.startswith("rules/"):
        # That is where the core imports its fights. A roll's `random` is needed at once.
        return not (only_to_load and name.startswith("rules."))
    return not only_to_load and _NOT_FOLLOWED.isdisjoint(lineage(name))
