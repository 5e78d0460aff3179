"""Python modules as text: what each imports, and the zip files that carry them."""

import ast
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from importlib.util import resolve_name
from typing import NamedTuple

_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")
_STRING_OR_COMMENT = re.compile(
    r"""#.*|\"\"\"(?s:\\.|.)*?\"\"\"|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'"""
)
_STATEMENT = re.compile(
    r"^(?P<indent> *)(?:(?P<import>(?:from [\w.]+ +)?import +(?:\([^)]*\)|.+))"
    r"|(?P<function>(?:async )?def )|(?P<never>if (?:__name__ ==|False:|TYPE_CHECKING))|[\w@])",
    re.MULTILINE,
)


class Module(NamedTuple):
    path: str  # Inside a zip: json/__init__.py
    source: str
    is_own: bool = False  # The site's author wrote it.

    @property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Import(NamedTuple):
    """`import module`, or `from module import members`, where a member may be a submodule."""

    module: str
    members: tuple[str, ...]
    line: int | None
    in_function: bool = False
    guarded: bool = False  # Its `try` catches ImportError.

    def candidates(self) -> list[str]:
        return [self.module, *(f"{self.module}.{member}" for member in self.members)]


@lru_cache(maxsize=1024)
def imports_of(module: Module) -> list[Import]:
    """Every import that can run, those inside functions too."""
    if module.is_own:
        return list(_in_tree(ast.parse(module.source, module.path), module))
    return list(_by_indentation(module))


def _in_tree(node: ast.AST, module: Module, guarded: bool = False) -> Iterator[Import]:
    """For code in any style."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import() | ast.ImportFrom():
            for name, members in _named_by(node, module):
                yield Import(name, members, node.lineno, guarded=guarded)
        case ast.Call(
            func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name))],
        ):
            yield Import(name, (), node.lineno, guarded=guarded)
        case ast.If() if ast.unparse(node.test).endswith(_NEVER_TRUE):
            children = list(node.orelse)
    tried = node.body if isinstance(node, ast.Try) and _catches_import_error(node) else []
    for child in children:
        yield from _in_tree(child, module, guarded or child in tried)


def _catches_import_error(node: ast.Try) -> bool:
    caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
    return "ImportError" in caught or "ModuleNotFoundError" in caught


def _by_indentation(module: Module) -> Iterator[Import]:
    """For tidy code. It is much faster, and an older Python cannot parse Pyodide's library."""
    code = _STRING_OR_COMMENT.sub("", module.source).replace("\\\n", " ")
    block: re.Match[str] | None = None
    for statement in _STATEMENT.finditer(code):
        if block and len(statement["indent"]) <= len(block["indent"]):
            block = None
        if not block and (statement["function"] or statement["never"]):
            block = statement
        if statement["import"] and not (block and block["never"]):
            for name, members in _named_by(ast.parse(statement["import"]).body[0], module):
                yield Import(name, members, None, in_function=block is not None)


def _named_by(node: ast.stmt, module: Module) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(node, ast.Import):
        yield from ((alias.name, ()) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        name = "." * node.level + (node.module or "")
        packages = module.path.split("/")[:-1]
        if node.level <= len(packages):
            name = resolve_name(name, ".".join(packages))
        yield name, tuple(alias.name for alias in node.names)


def lineage(name: str) -> list[str]:
    """Everything that importing a module loads: `a`, `a.b` and `a.b.c` for `a.b.c`."""
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def write_zip(files: Mapping[str, bytes]) -> bytes:
    """Equal files give equal bytes: the order is fixed, and no clock or platform shows."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path)
            entry.create_system = 0
            archive.writestr(entry, files[path])
    return buffer.getvalue()


def read_zip(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def source_zip(modules: Iterable[Module]) -> bytes:
    return write_zip({module.path: module.source.encode() for module in modules})
