"""Library modules that are loaded when first used, not when imported.

Pyodide's start and `dataclasses` import these, and through them `dis` and `tokenize`, for cases
that seldom come. Each is shipped whole under another name, behind a stub that turns into it.
A dataclass with no docstring does use `inspect`, to make one up.
"""

from collections.abc import Iterator, Mapping

from harcrend.runtime.archive import Module

_STUB = """\
def __getattr__(name):
    if name.startswith("__") and name != "__all__":
        raise AttributeError(name)
    code = __import__("_frozen_importlib")._find_spec("{whole}", None).loader.get_code("{whole}")
    namespace = globals()
    del namespace["__getattr__"]
    exec(code, namespace)
    return getattr(__import__("sys").modules[__name__], name)

def __dir__():
    module = __import__("sys").modules[__name__]
    hasattr(module, "any_name")  # Loads it.
    globals().pop("__dir__")
    return dir(module)

def _followed_by_the_build():
    import {whole}
"""

# The names that Pyodide uses while it starts. Each stub has them, to stay unloaded.
_USED_BY_THE_START = {
    "copy": "",
    "inspect": """
def iscoroutinefunction(function):
    CO_COROUTINE = 0x80
    function = getattr(function, "func", function)  # Of a `functools.partial`.
    return bool(getattr(getattr(function, "__code__", None), "co_flags", 0) & CO_COROUTINE)
""",
    "traceback": """
def print_exception(*arguments, **options):
    __import__("traceback").TracebackException
    return print_exception(*arguments, **options)
""",
    # The start runs only "{}" and lines such as "import sys; sys".
    "_pyodide._base": """
def eval_code(source, namespace=None):
    statements, _, expression = source.rpartition("; ")
    exec(statements, namespace)
    return eval(expression, namespace)

def pyimport_impl(name):
    return __import__(name, fromlist=["__name__"])
""",
}


def deferred_modules(originals: Mapping[str, Module]) -> Iterator[Module]:
    for name, prelude in _USED_BY_THE_START.items():
        original = originals[name]
        whole = Module(original.path.removesuffix(".py") + "_whole.py", original.source)
        yield whole
        yield Module(original.path, _STUB.format(whole=whole.name) + prelude)
