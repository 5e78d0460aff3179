"""The code that draws QR codes in the browser. It is taken from the installed segno."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from harcrend.runtime.archive import Module
from harcrend.runtime.imports import library_imports

_SEGNO_FILES = ("__init__", "consts", "encoder", "utils")
# Its file formats would bring gzip, XML and the network into every calculator's library.
_NO_WRITERS = Module("segno/writers.py", "")
_DRAWING = Path(__file__).with_name("qr_code.py")


@cache
def qr_modules() -> tuple[Module, ...]:
    installed = Path(str(distribution("segno").locate_file("")))
    paths = [f"segno/{name}.py" for name in _SEGNO_FILES]
    return (
        *(Module(path, (installed / path).read_text(encoding="utf-8")) for path in paths),
        _NO_WRITERS,
        Module(_DRAWING.name, _DRAWING.read_text(encoding="utf-8")),
    )


@cache
def qr_needs() -> frozenset[str]:
    """What they import as they load. Nothing that we call imports any more."""
    found = (each for module in qr_modules() for each in library_imports(module))
    return frozenset(each.module for each in found if not each.in_function)


@cache
def qr_notice() -> bytes:
    segno = distribution("segno")
    licence = next(file for file in segno.files or () if file.name == "LICENSE")
    heading = f"qr.zip.zlib holds a part of segno {segno.version}, under this licence.\n\n"
    return heading.encode() + licence.read_binary()
