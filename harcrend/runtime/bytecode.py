"""Compile modules to bytecode, but only those that the cache has not seen."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from harcrend.runtime import pin
from harcrend.runtime.archive import Module, write_zip
from harcrend.runtime.cache import cache_folder, sha256, store
from harcrend.runtime.compilers import Compiler

# Python's optimisation levels. A site's code keeps its docstrings and asserts, so that it
# behaves in the browser as it does on the command line.
AS_WRITTEN = 0
WITHOUT_DOCSTRINGS = 2

# Flags of 1 mark a .pyc that is never checked against a source, so it needs no timestamp.
PYC_HEADER = pin.BYTECODE_MAGIC + (1).to_bytes(4, "little") + bytes(8)


def bytecode(modules: Sequence[Module], compiler: Compiler, optimize: int) -> dict[Module, bytes]:
    """The content of each module's .pyc file."""
    folder = cache_folder() / f"bytecode-{pin.VERSION}" / f"{compiler.label}-{optimize}-lines"
    cached = {module: _cache_path(folder, module) for module in modules}
    if missing := [module for module, path in cached.items() if not path.is_file()]:
        what = missing[0].name if len(missing) == 1 else f"{len(missing)} modules"
        print(f"Compiling {what} for the browser with {compiler.label}…", file=sys.stderr)
        compiled = compiler.compile(missing, optimize)
        for module in missing:
            store(cached[module], PYC_HEADER + compiled[module.path])
    return {module: path.read_bytes() for module, path in cached.items()}


def bytecode_zip(modules: Sequence[Module], compiled: Mapping[Module, bytes]) -> bytes:
    return write_zip({module.path + "c": compiled[module] for module in modules})


def source_zip(modules: Sequence[Module]) -> bytes:
    return write_zip({module.path: module.source.encode() for module in modules})


def _cache_path(folder: Path, module: Module) -> Path:
    return folder / sha256(f"{module.path}\n{module.source}".encode())
