"""Small modules in the place of those that slow Pyodide's start, which a calculator seldom uses.

The start imports Pyodide's event loop and package installer, and through them asyncio, ssl,
logging, subprocess, shutil and zipfile. The worker only passes strings to a plain function. Each
stand-in has just what the pinned release touches while it starts.
"""

from collections.abc import Iterator, Mapping

from harcrend.runtime.modules import Module

REPLACED = {
    # Python runs this as it starts. The worker turns collection back on.
    # An import from a zip reads its module twice in a row, the first time only to learn its path.
    "sitecustomize.py": """
import _functools, gc, zipimport

gc.disable()
zipimport._get_module_code = _functools._lru_cache_wrapper(
    zipimport._get_module_code, 1, False, tuple
)
""",
    # `traceback` imports the original, which builds a dozen dataclasses of terminal colours.
    "_colorize.py": """
class Plain:
    def __getattr__(self, colour):
        return ""

class Theme:
    def __getattr__(self, section):
        return Plain()

def get_theme(**options):
    return Theme()

def can_colorize(**options):
    return False

def decolor(text):
    return text
""",
    "asyncio/__init__.py": "",
    "pyodide/__init__.py": "",
    "pyodide/ffi/__init__.py": "",
    # `runPython`, for the tests and the worker's console.
    "pyodide/code.py": """
def eval_code(*arguments, **options):
    from _pyodide._base_whole import eval_code

    return eval_code(*arguments, **options)
""",
    "pyodide/_package_loader.py": """
class Folder:
    def __str__(self):
        return "/usr/lib"

SITE_PACKAGES = DSO_DIR = Folder()

def init_loaded_packages():
    pass
""",
    # The original lets Python import JavaScript modules.
    "_pyodide/_importhook.py": """
def nothing(*arguments):
    pass

register_js_finder = register_js_module = register_windows_finder = nothing
register_module_not_found_hook = add_note_to_module_not_found_error = nothing
""",
    # The original describes calls from Python to JavaScript.
    "_pyodide/jsbind.py": "default_signature = None\nno_default = object()\n",
    # The original works out a signature for the help text of every method of a JavaScript proxy.
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''",
}

# These are imported by the start and by `dataclasses`, and bring `dis` and `tokenize`. So each is
# shipped whole under another name, behind a stub that turns into it when it is first used. A
# dataclass with no docstring does use `inspect`. The stub has these, which the start itself uses.
_DEFERRED = {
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


def stand_ins(originals: Mapping[str, Module]) -> Iterator[Module]:
    yield from (Module(path, source) for path, source in REPLACED.items())
    for name, used_by_the_start in _DEFERRED.items():
        original = originals[name]
        whole = Module(original.path.removesuffix(".py") + "_whole.py", original.source)
        yield whole
        yield Module(original.path, _STUB.format(whole=whole.name) + used_by_the_start)
