"""The two ways to make bytecode for the runtime's own version of Python."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar

from harcrend.runtime import pin
from harcrend.runtime.archive import Module, read_zip, write_zip
from harcrend.runtime.errors import PackError

PYTHON_SETTING = "HARCREND_PYODIDE_BUILD_PYTHON"
PYC_HEADER_SIZE = 16
# Tracebacks keep their lines but lose their columns, which would be a quarter of the bytecode.
_NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}


class CompilerError(PackError):
    """The compiler is there, but it does not work."""


@dataclass(frozen=True)
class PyodideBuild:
    """`pyodide py-compile`, in a Python of the runtime's version."""

    label: ClassVar[str] = "pyodide-build"
    python: str

    def compile(self, modules: list[Module], optimize: int) -> dict[str, bytes]:
        """Return each module's marshalled code by its path."""
        # In a folder of its own, as a checkout's build.py would shadow the `build` package.
        with tempfile.TemporaryDirectory() as scratch:
            archive = Path(scratch, "modules.zip")
            archive.write_bytes(write_zip({each.path: each.source.encode() for each in modules}))
            command = [self.python, "-m", "pyodide_cli", "py-compile", "--silent", archive.name]
            _run(command, scratch, PYTHONOPTIMIZE=str(optimize), PYTHONPATH="", **_NO_COLUMNS)
            compiled = read_zip(archive.read_bytes())
        if not all(content.startswith(pin.BYTECODE_MAGIC) for content in compiled.values()):
            raise CompilerError(f"{self.python} is not of the runtime's Python version")
        return {each.path: compiled[each.path + "c"][PYC_HEADER_SIZE:] for each in modules}


@dataclass(frozen=True)
class Node:
    """The pinned runtime itself, under Node. It starts sooner if given a trimmed library."""

    label: ClassVar[str] = "Node"
    node: str
    pyodide: Path
    library: bytes | None = None

    def compile(self, modules: list[Module], optimize: int) -> dict[str, bytes]:
        """Return each module's marshalled code by its path."""
        job = {
            "pyodide": str(self.pyodide),
            "abi": pin.ABI_VERSION,
            "optimize": optimize,
            "settings": _NO_COLUMNS,
            "modules": [[module.path, module.source] for module in modules],
        }
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "job.json").write_text(json.dumps(job))
            library = self.library or (self.pyodide / pin.LIBRARY).read_bytes()
            (folder / "library.zip").write_bytes(library)
            _run([self.node, str(Path(__file__).with_name("compile.mjs"))], scratch)
            return {each.path: (folder / str(n)).read_bytes() for n, each in enumerate(modules)}


Compiler = PyodideBuild | Node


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


def _run(command: list[str], folder: str, **settings: str) -> None:
    try:
        subprocess.run(
            command, cwd=folder, env=os.environ | settings, capture_output=True, check=True
        )
    except OSError as error:
        raise CompilerError(f"{command[0]}: {error.strerror}") from error
    except subprocess.CalledProcessError as error:
        last_words = error.stderr.decode(errors="replace").strip()[-500:]
        raise CompilerError(f"{command[0]} failed: {last_words}") from error
