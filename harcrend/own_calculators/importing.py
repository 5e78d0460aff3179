"""Lets Python import a site's calculators from the text that was read.

So what the build runs is what the browser gets, and no `__pycache__` is left in the site.
"""

import ast
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

from harcrend.sources.own_files import CALCULATORS
from rules.house import watchdog

_CHECK = "_check_time"


class _Importer(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self.sources: Mapping[str, str] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self.sources)
        if is_package or name in self.sources:
            return ModuleSpec(name, self, is_package=is_package)
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        tree = _watched(ast.parse(self.sources.get(name, "")))
        vars(module)[_CHECK] = watchdog.check
        exec(compile(tree, name.replace(".", "/") + ".py", "exec", dont_inherit=True), vars(module))


_IMPORTER = _Importer()


def offer(sources: Mapping[str, str]) -> None:
    """Makes these the modules of the `calculators` package, in place of any earlier ones."""
    if not sources or sources == _IMPORTER.sources:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == CALCULATORS]:
        del sys.modules[name]
    _IMPORTER.sources = sources
    if _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)


@contextmanager
def time_limit() -> Iterator[None]:
    """It counts the processor's time, so that a busy computer fails no build."""
    watchdog.use_clock(time.thread_time)
    try:
        yield
    finally:
        watchdog.use_clock(None)


def _watched(tree: ast.Module) -> ast.Module:
    """Each loop and function checks the time first. Tracing would halve the core's speed too."""
    for node in list(ast.walk(tree)):
        check = ast.Call(ast.Name(_CHECK, ast.Load()), [], [])
        match node:
            case ast.FunctionDef() if ast.get_docstring(node) is not None:
                node.body.insert(1, ast.Expr(check))
            case ast.FunctionDef() | ast.For() | ast.While():
                node.body.insert(0, ast.Expr(check))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [check, node.body])
            case ast.comprehension():
                node.ifs.insert(0, check)
    return ast.fix_missing_locations(tree)
