"""Find the imports in a module's source, without running it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import resolve_name

from harcrend.runtime.archive import Module


@dataclass(frozen=True)
class Import:
    """`import module`, or `from module import members`, where a member may be a submodule."""

    module: str
    members: tuple[str, ...]
    line: int
    in_function: bool = False
    guarded: bool = False  # Its `try` catches ImportError.

    def candidates(self) -> list[str]:
        return [self.module, *(f"{self.module}.{member}" for member in self.members)]


@lru_cache(maxsize=1024)
def site_imports(module: Module) -> list[Import]:
    """Every import that can run in the core or a calculator, those inside functions too."""
    return list(_walk(ast.parse(module.source, module.path), module))


def _walk(node: ast.AST, module: Module) -> Iterator[Import]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield from _read(node, module)
    elif isinstance(node, ast.Call) and (name := _imported_by_call(node)):
        yield Import(name, (), node.lineno)
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith(_NEVER_TRUE):
        children = list(node.orelse)
    guarded = node.body if isinstance(node, ast.Try) and _catches_import_error(node) else []
    for child in children:
        for found in _walk(child, module):
            in_function = found.in_function or isinstance(node, ast.FunctionDef)
            yield replace(found, in_function=in_function, guarded=found.guarded or child in guarded)


_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


def _imported_by_call(call: ast.Call) -> str | None:
    match call:
        case ast.Call(
            func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name))],
        ):
            return name
    return None


def _catches_import_error(node: ast.Try) -> bool:
    caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
    return "ImportError" in caught or "ModuleNotFoundError" in caught


def _read(node: ast.stmt, module: Module) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, (), node.lineno) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        name = "." * node.level + (node.module or "")
        if node.level <= len(module.path.split("/")) - 1:
            name = resolve_name(name, module.package)
        yield Import(name, tuple(alias.name for alias in node.names), node.lineno)


_STRING_OR_COMMENT = re.compile(
    r"""#.*|\"\"\"(?s:\\.|.)*?\"\"\"|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'"""
)
_STATEMENT = re.compile(
    r"^(?P<indent> *)(?:(?P<import>(?:from [\w.]+ +)?import +(?:\([^)]*\)|.+))"
    r"|(?P<function>(?:async )?def )|(?P<never>if (?:__name__ ==|False:|TYPE_CHECKING))|[\w@])",
    re.MULTILINE,
)


def library_imports(module: Module) -> Iterator[Import]:
    """The imports of a module of Pyodide's library, with no line numbers.

    An older Python cannot parse that library's syntax, so this goes by indentation.
    """
    code = _STRING_OR_COMMENT.sub("", module.source).replace("\\\n", " ")
    block: re.Match[str] | None = None
    for statement in _STATEMENT.finditer(code):
        if block and len(statement["indent"]) <= len(block["indent"]):
            block = None
        if not block and (statement["function"] or statement["never"]):
            block = statement
        if statement["import"] and not (block and block["never"]):
            node = ast.parse(statement["import"]).body[0]
            for found in _read(node, module):
                yield replace(found, in_function=block is not None)
