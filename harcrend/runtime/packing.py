"""Puts the runtime's files together, under paths that change whenever their content does."""

import sys
import zlib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from harcrend.output import Content, size_of
from harcrend.problems import BuildError
from harcrend.runtime import pin
from harcrend.runtime.bytecode import (
    AS_WRITTEN,
    WITHOUT_DOCSTRINGS,
    Compiler,
    CompilerError,
    Node,
    bytecode,
    find_compiler,
)
from harcrend.runtime.cache import pyodide_folder, sha256
from harcrend.runtime.core import calculators_entries, core_modules, unusable_imports
from harcrend.runtime.library import needed, read_library
from harcrend.runtime.modules import Module, source_zip, write_zip
from harcrend.sources.files import Scanner

_HASH_LENGTH = 12
_SEGNO_FILES = ("__init__", "consts", "encoder", "utils")
_SOURCE_ADVICE = (
    "The calculators are shipped as source, so they will take a few seconds longer to start. "
    "For the fast start, install Node.js 20 or later, or build with Python 3.14."
)


class Runtime(NamedTuple):
    """What a site publishes to run Python: `files` by path, and `config` for `client.js`."""

    files: dict[str, Content]
    config: dict[str, object]


def pack(setup_json: str, own: Mapping[str, str]) -> Runtime:
    """Packs Pyodide, the core and a site's own modules (name to source). Raises `BuildError`."""
    pyodide = pyodide_folder()
    importable = read_library(pyodide / pin.LIBRARY).keys() | pin.BUILT_IN_MODULES
    if problems := list(unusable_imports(own, importable)):
        raise BuildError(*problems)
    library, core, rest, qr = _zips(tuple(own.items()), pyodide, find_compiler(pyodide))
    setup = setup_json.encode()
    fetched = {file.name: file for file in Scanner(pyodide).files("")}

    # Each part has its own hash, so that an update makes readers fetch only what changed.
    engine = f"runtime/{_hash(''.join(pin.SHA256.values()).encode() + pin.NOTICE.encode())}"
    qr_folder = f"runtime/{_hash(qr + _qr_notice())}"
    parts: dict[str, tuple[str, Content]] = {
        "loader": (f"{engine}/{pin.LOADER}", fetched[pin.LOADER]),
        "glue": (f"{engine}/{pin.GLUE}", fetched[pin.GLUE]),
        "wasm": (f"{engine}/{pin.WASM}", fetched[pin.WASM]),
        "library": (f"runtime/{_hash(library)}/{pin.LIBRARY}.zlib", library),
        "core": (f"core/{_hash(core)}.zip.zlib", core),
        "rest": (f"core/{_hash(rest)}.rest.zip.zlib", rest),
        "setup": (f"core/{_hash(setup)}.json", setup),
        "qr": (f"{qr_folder}/qr.zip.zlib", qr),
    }
    files = dict(parts.values())
    files[f"{engine}/NOTICE.txt"] = pin.NOTICE.encode()
    files[f"{qr_folder}/LICENSE.txt"] = _qr_notice()
    listing = {role: {"url": url, "size": size_of(data)} for role, (url, data) in parts.items()}
    return Runtime(files, {"abi": pin.ABI_VERSION, "files": listing})


@lru_cache(maxsize=1)  # Most rebuilds of `serve` change no Python.
def _zips(
    own: tuple[tuple[str, str], ...], pyodide: Path, compiler: Compiler | None
) -> list[bytes]:
    """The library and the core that a calculator waits for, the rest of both, and the QR code's."""
    published, core, qr = read_library(pyodide / pin.LIBRARY), core_modules(dict(own)), _qr_code()
    ours = {module.name: module for module in (*core.values(), *qr, finder_of([]))}
    modules = published | ours
    shipped = needed(ours, modules)
    first = needed([*calculators_entries(core), "rest_finder"], modules, only_to_load=True)
    rest = sorted({*shipped} - {*first, *qr})
    finder = finder_of(rest)
    first_library = [module for module in first if module.name in published]
    first_core = [finder, *(module for module in first if module.name in core)]
    parts = (first_library, first_core, rest, qr)

    library = [module for module in shipped if module.name in published]
    compiled = compiler and _compile([*library, *qr], [finder, *core.values()], compiler)
    if not compiled:
        print(_SOURCE_ADVICE, file=sys.stderr)
        return [_compressed(source_zip(part)) for part in parts]
    paths = ([module.path + "c" for module in part] for part in parts)
    return [_compressed(write_zip({path: compiled[path] for path in each})) for each in paths]


def _compile(library: list[Module], core: list[Module], compiler: Compiler) -> dict[str, bytes]:
    """Nothing if the compiler fails."""
    try:
        compiled = bytecode(library, compiler, WITHOUT_DOCSTRINGS)
        if isinstance(compiler, Node):
            compiler = compiler._replace(library=write_zip(compiled))
        return compiled | bytecode(core, compiler, AS_WRITTEN)
    except CompilerError as error:
        print(f"Cannot compile with {compiler.label}: {error}", file=sys.stderr)
        return {}


@lru_cache(maxsize=8)  # An edit of a calculator changes only one of the zips.
def _compressed(archive: bytes) -> bytes:
    """Pages does not gzip a zip, and modules shrink more together than one by one."""
    return zlib.compress(archive)


def finder_of(rest: list[Module]) -> Module:
    """The module that imports these once they have been downloaded."""
    finder, names = _module(Path(__file__).parent, "rest_finder.py"), [each.name for each in rest]
    return Module(finder.path, f"{finder.source}NAMES.update({names})\n")


@cache
def _qr_code() -> list[Module]:
    """Taken from the installed segno. Its writers would bring gzip, XML and the network."""
    installed = Path(str(distribution("segno").locate_file("")))
    segno = [_module(installed, f"segno/{name}.py") for name in _SEGNO_FILES]
    return [*segno, Module("segno/writers.py", ""), _module(Path(__file__).parent, "qr_code.py")]


@cache
def _qr_notice() -> bytes:
    segno = distribution("segno")
    licence = next(file for file in segno.files or () if file.name == "LICENSE")
    heading = f"qr.zip.zlib holds a part of segno {segno.version}, under this licence.\n\n"
    return heading.encode() + licence.read_binary()


def _module(folder: Path, path: str) -> Module:
    return Module(path, (folder / path).read_text(encoding="utf-8"))


def _hash(content: bytes) -> str:
    return sha256(content)[:_HASH_LENGTH]
