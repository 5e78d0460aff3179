"""Makes bytecode for the runtime's own version of Python, with pyodide-build or with Node."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from harcrend.runtime import pin
from harcrend.runtime.cache import cache_folder, sha256, store
from harcrend.runtime.modules import Module, read_zip, source_zip

PYTHON_SETTING = "HARCREND_PYODIDE_BUILD_PYTHON"

# Python's optimisation levels. A site's code keeps its docstrings and asserts, so that it
# behaves in the browser as it does on the command line.
AS_WRITTEN = 0
WITHOUT_DOCSTRINGS = 2

# Flags of 1 mark a .pyc that is never checked against a source, so it needs no timestamp.
_PYC_HEADER = pin.BYTECODE_MAGIC + (1).to_bytes(4, "little") + bytes(8)
# Tracebacks keep their lines but lose their columns, which would be a quarter of the bytecode.
_NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}


class CompilerError(Exception):
    """The compiler is there, but it does not work."""


class PyodideBuild(NamedTuple):
    """`pyodide py-compile`, in a Python of the runtime's version."""

    python: str
    label: str = "pyodide-build"

    def compile(self, modules: list[Module], optimize: int, scratch: Path) -> list[bytes]:
        archive = scratch / "modules.zip"
        archive.write_bytes(source_zip(modules))
        command = [self.python, "-m", "pyodide_cli", "py-compile", "--silent", archive.name]
        # In a folder of its own, as a checkout's build.py would shadow the `build` package.
        _run(command, scratch, PYTHONOPTIMIZE=str(optimize), PYTHONPATH="", **_NO_COLUMNS)
        compiled = read_zip(archive.read_bytes())
        if not all(content.startswith(pin.BYTECODE_MAGIC) for content in compiled.values()):
            raise CompilerError(f"{self.python} is not of the runtime's Python version")
        return [compiled[module.path + "c"][len(_PYC_HEADER) :] for module in modules]


class Node(NamedTuple):
    """The pinned runtime itself, under Node. It starts sooner if given a compiled library."""

    node: str
    pyodide: Path
    library: bytes | None = None
    label: str = "Node"

    def compile(self, modules: list[Module], optimize: int, scratch: Path) -> list[bytes]:
        job = {
            "pyodide": str(self.pyodide),
            "abi": pin.ABI_VERSION,
            "optimize": optimize,
            "settings": _NO_COLUMNS,
            "modules": modules,
        }
        (scratch / "job.json").write_text(json.dumps(job))
        library = self.library or (self.pyodide / pin.LIBRARY).read_bytes()
        (scratch / "library.zip").write_bytes(library)
        _run([self.node, str(Path(__file__).with_name("compile.mjs"))], scratch)
        return [(scratch / str(index)).read_bytes() for index in range(len(modules))]


Compiler = PyodideBuild | Node


def bytecode(modules: Sequence[Module], compiler: Compiler, optimize: int) -> dict[str, bytes]:
    """Each module's .pyc file, by its path. Only those that the cache lacks are compiled."""
    folder = cache_folder() / f"bytecode-{pin.VERSION}" / f"{compiler.label}-{optimize}-lines"
    cached = {each: folder / sha256(f"{each.path}\n{each.source}".encode()) for each in modules}
    if missing := [module for module, path in cached.items() if not path.is_file()]:
        what = missing[0].name if len(missing) == 1 else f"{len(missing)} modules"
        print(f"Compiling {what} for the browser with {compiler.label}…", file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            marshalled = compiler.compile(missing, optimize, Path(scratch))
        for module, code in zip(missing, marshalled, strict=True):
            store(cached[module], _PYC_HEADER + code)
    return {module.path + "c": path.read_bytes() for module, path in cached.items()}


def find_compiler(pyodide: Path) -> Compiler | None:
    if python := find_pyodide_build():
        return PyodideBuild(python)
    if node := find_node():
        return Node(node, pyodide)
    return None


def find_pyodide_build() -> str | None:
    """A Python of the runtime's version that has pyodide-build: the named one, or this one."""
    if named := os.environ.get(PYTHON_SETTING):
        return str(Path(named).expanduser().absolute())
    if sys.version_info[:2] == pin.PYTHON_VERSION and find_spec("pyodide_build"):
        return sys.executable
    return None


def find_node() -> str | None:
    """Node on PATH, or else the copy inside Playwright, which `build.py test` installs."""
    playwright = find_spec("playwright")
    if node := shutil.which("node"):
        return node
    if playwright and playwright.origin:
        return shutil.which("node", path=Path(playwright.origin).with_name("driver"))
    return None


def _run(command: list[str], folder: Path, **env: str) -> None:
    try:
        subprocess.check_output(command, cwd=folder, env=os.environ | env, stderr=subprocess.PIPE)
    except OSError as error:
        raise CompilerError(f"{command[0]}: {error.strerror}") from error
    except subprocess.CalledProcessError as error:
        last_words = error.stderr.decode(errors="replace").strip()[-500:]
        raise CompilerError(f"{command[0]} failed: {last_words}") from error
