"""Trim Pyodide's standard library to the modules that a site can reach."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from harcrend.runtime import pin
from harcrend.runtime.archive import Module, lineage, read_zip
from harcrend.runtime.deferred import deferred_modules
from harcrend.runtime.imports import library_imports
from harcrend.runtime.stand_ins import STAND_INS

# What Pyodide's JavaScript and C import by name, and what the interpreter may import unasked.
ALWAYS_NEEDED = (
    *("_pyodide._core_docs", "_pyodide._future_helper", "inspect", "traceback", "warnings"),
    *(module.name for module in STAND_INS),
    "_pylong",
    "annotationlib",  # Every `NamedTuple` has `typing` import it.
    *(f"encodings.{name}" for name in ("ascii", "latin_1", "utf_8", "utf_8_sig", "utf_16")),
    *(f"encodings.{name}" for name in ("cp437", "cp1250", "iso8859_2", "unicode_escape")),
)

# Imports that are made in C, or by a computed name, and so show in no source.
HIDDEN_IMPORTS = {
    "_pylong": ("numbers",),  # Through `decimal`.
    "datetime": ("_strptime",),
    "time": ("_strptime",),
    "sysconfig": ("_sysconfigdata__emscripten_wasm32-emscripten",),
}

# Library functions import these for self-tests, debugging, files and processes. Following such
# imports would bring in most of the library. A calculator that imports one itself still gets it.
NOT_FOLLOWED = frozenset(
    """
    argparse asyncio bz2 compression ctypes doctest email getopt gzip http importlib.metadata
    importlib.readers importlib.resources logging lzma multiprocessing pathlib pdb pickle pkgutil
    platform pydoc shutil socket ssl subprocess sysconfig tarfile tempfile threading tracemalloc
    unittest urllib zipfile _pyrepl
    """.split()  # noqa: SIM905
)

# These serve a self-test, and a build of Python that lacks a hash.
NEVER_RUN = {"random": "statistics", "hashlib": "logging"}


class Library:
    """The published library, with the stand-ins in the place of their originals."""

    def __init__(self, published: Path) -> None:
        originals = [
            Module(path, content.decode())
            for path, content in read_zip(published.read_bytes()).items()
            if path.endswith(".py")
        ]
        self.modules = {module.name: module for module in originals}
        replacements = (*deferred_modules(self.modules), *STAND_INS)
        self.modules |= {module.name: module for module in replacements}

    def __contains__(self, name: object) -> bool:
        return name in self.modules or name in pin.BUILT_IN_MODULES

    def trimmed_for(self, imported: Iterable[str], *, only_to_load: bool = False) -> list[Module]:
        """The modules to ship so that Pyodide starts and the given imports work.

        `only_to_load` leaves out what the library imports inside its functions.
        """
        pending = [*ALWAYS_NEEDED, *imported]
        pending += [hidden for name in pending for hidden in HIDDEN_IMPORTS.get(name, ())]
        needed: set[str] = set()
        while pending:
            for name in lineage(pending.pop()):
                if name in self.modules and name not in needed:
                    needed.add(name)
                    pending += _followed_imports(self.modules[name], only_to_load)
        return [self.modules[name] for name in sorted(needed - pin.FROZEN_MODULES)]


@cache
def read_library(published: Path) -> Library:
    return Library(published)


@cache
def _followed_imports(module: Module, only_to_load: bool) -> tuple[str, ...]:
    return tuple(
        name
        for statement in library_imports(module)
        if statement.module != NEVER_RUN.get(module.name)
        for name in statement.candidates()
        if not statement.in_function or (not only_to_load and _is_followed(name))
    )


def _is_followed(name: str) -> bool:
    return NOT_FOLLOWED.isdisjoint(lineage(name))
