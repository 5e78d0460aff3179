"""Put the runtime's files together, under paths that change whenever their content does."""

import sys
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from harcrend.runtime import pin
from harcrend.runtime.archive import Module
from harcrend.runtime.bytecode import (
    AS_WRITTEN,
    WITHOUT_DOCSTRINGS,
    bytecode,
    bytecode_zip,
    source_zip,
)
from harcrend.runtime.cache import sha256
from harcrend.runtime.compilers import Compiler, CompilerError, Node, find_compiler
from harcrend.runtime.core import core_modules, library_needs
from harcrend.runtime.library import Library, read_library
from harcrend.runtime.qr import qr_modules, qr_needs, qr_notice
from harcrend.runtime.split import calculator_modules, finder_of
from rules.service.games import bundled_games

HASH_LENGTH = 12

SOURCE_ADVICE = (
    "The calculators are shipped as source, so they will take a few seconds longer to start. "
    "For the fast start, install Node.js 20 or later, or build with Python 3.14."
)


@dataclass(frozen=True)
class _Parts:
    """The modules that a calculator waits for, and those that come on demand."""

    library: tuple[Module, ...]
    core: tuple[Module, ...]
    rest_of_library: tuple[Module, ...]
    rest_of_core: tuple[Module, ...]


class RuntimeFile(TypedDict):
    url: str
    size: int


class RuntimeConfig(TypedDict):
    abi: str
    files: dict[str, RuntimeFile]


@dataclass(frozen=True)
class Runtime:
    """What a site publishes to run Python: `files` by path, and `config` for `client.js`."""

    files: dict[str, bytes | Path]
    config: RuntimeConfig


def pack(setup_json: str, own_modules: Mapping[str, str] | None = None) -> Runtime:
    """Pack Pyodide, the core and a site's own modules (name to source). Raises `PackError`."""
    # Imported here, as it would slow the start of every build with no calculator.
    from harcrend.runtime.fetch import pyodide_folder

    pyodide = pyodide_folder()
    library = read_library(pyodide / pin.LIBRARY)
    core = core_modules(own_modules or {})
    zips = _compressed_zips(_divide(core, library), find_compiler(pyodide))
    library_zip, core_zip, rest_zip, qr_zip = zips
    setup = setup_json.encode()

    # Each part has its own hash, so that an update makes readers fetch only what changed.
    engine = f"runtime/{_hash(''.join(pin.SHA256.values()).encode() + pin.NOTICE.encode())}"
    qr_folder = f"runtime/{_hash(qr_zip + qr_notice())}"
    parts: dict[str, tuple[str, bytes | Path]] = {
        "loader": (f"{engine}/{pin.LOADER}", pyodide / pin.LOADER),
        "glue": (f"{engine}/{pin.GLUE}", pyodide / pin.GLUE),
        "wasm": (f"{engine}/{pin.WASM}", pyodide / pin.WASM),
        "library": (f"runtime/{_hash(library_zip)}/{pin.LIBRARY}.zlib", library_zip),
        "core": (f"core/{_hash(core_zip)}.zip.zlib", core_zip),
        "rest": (f"core/{_hash(rest_zip)}.rest.zip.zlib", rest_zip),
        "setup": (f"core/{_hash(setup)}.json", setup),
        "qr": (f"{qr_folder}/qr.zip.zlib", qr_zip),
    }
    listing = {role: RuntimeFile(url=url, size=_size(data)) for role, (url, data) in parts.items()}
    notices = {f"{engine}/NOTICE.txt": pin.NOTICE.encode(), f"{qr_folder}/LICENSE.txt": qr_notice()}
    return Runtime(
        files={**dict(parts.values()), **notices},
        config={"abi": pin.ABI_VERSION, "files": listing},
    )


def _divide(core: list[Module], library: Library) -> _Parts:
    whole_library = library.trimmed_for(library_needs(core, library) | qr_needs())
    first_core = calculator_modules(core, bundled_games())
    first_needs = library_needs(core, library, of=[*first_core, finder_of([])])
    first_library = library.trimmed_for(first_needs, only_to_load=True)
    rest_of_library = tuple(module for module in whole_library if module not in first_library)
    rest_of_core = tuple(module for module in core if module not in first_core)
    finder = finder_of([*rest_of_library, *rest_of_core])
    return _Parts(tuple(first_library), (finder, *first_core), rest_of_library, rest_of_core)


@lru_cache(maxsize=1)
def _compressed_zips(parts: _Parts, compiler: Compiler | None) -> list[bytes]:
    """Remembered, as most rebuilds of `serve` change no Python."""
    zips = parts.library, parts.core, parts.rest_of_library + parts.rest_of_core, qr_modules()
    compiled = _compile(parts, compiler) if compiler else None
    if compiled is None:
        print(SOURCE_ADVICE, file=sys.stderr)
    archives = (bytecode_zip(each, compiled) if compiled else source_zip(each) for each in zips)
    # Pages does not gzip a zip, and modules shrink more together than one by one.
    return [zlib.compress(archive) for archive in archives]


def _compile(parts: _Parts, compiler: Compiler) -> dict[Module, bytes] | None:
    library = parts.library + parts.rest_of_library
    try:
        compiled = bytecode(library + qr_modules(), compiler, WITHOUT_DOCSTRINGS)
        if isinstance(compiler, Node):
            compiler = replace(compiler, library=bytecode_zip(library, compiled))
        return compiled | bytecode(parts.core + parts.rest_of_core, compiler, AS_WRITTEN)
    except CompilerError as error:
        print(f"Cannot compile with {compiler.label}: {error}", file=sys.stderr)
        return None


def _hash(content: bytes) -> str:
    return sha256(content)[:HASH_LENGTH]


def _size(content: bytes | Path) -> int:
    return content.stat().st_size if isinstance(content, Path) else len(content)
