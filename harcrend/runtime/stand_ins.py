"""Small modules that take the place of parts of Pyodide which a calculator never uses.

Pyodide's start imports its event loop and its package installer, and through them asyncio, ssl,
logging, subprocess, shutil and zipfile. The worker only passes strings to a plain function. Each
stand-in has just what the pinned release touches while it starts.
"""

from harcrend.runtime.archive import Module

_PACKAGE_LOADER = """\
class Folder:
    def __str__(self):
        return "/usr/lib"

SITE_PACKAGES = DSO_DIR = Folder()

def init_loaded_packages():
    pass
"""

# The original works out a signature for the help text of every method of a JavaScript proxy.
_DOCSTRING = """\
def get_cmeth_docstring(function):
    return ""
"""

# `traceback` imports the original, which builds a dozen dataclasses of terminal colours.
_COLORIZE = """\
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
"""

# The original lets Python import JavaScript modules.
_IMPORT_HOOK = """\
def nothing(*arguments):
    pass

register_js_finder = register_js_module = register_windows_finder = nothing
register_module_not_found_hook = add_note_to_module_not_found_error = nothing
"""

# The original describes calls from Python to JavaScript.
_JS_BIND = "default_signature = None\nno_default = object()\n"

# `runPython`, for the tests and the worker's console.
_CODE = """\
def eval_code(*arguments, **options):
    from _pyodide._base_whole import eval_code

    return eval_code(*arguments, **options)
"""

# Python runs this as it starts. The worker turns collection back on.
# An import from a zip reads its module twice in a row, the first time only to learn its path.
_SITECUSTOMIZE = """\
import _functools, gc, zipimport

gc.disable()
zipimport._get_module_code = _functools._lru_cache_wrapper(
    zipimport._get_module_code, 1, False, tuple
)
"""

STAND_INS = (
    Module("sitecustomize.py", _SITECUSTOMIZE),
    Module("_colorize.py", _COLORIZE),
    Module("asyncio/__init__.py", ""),
    Module("pyodide/__init__.py", ""),
    Module("pyodide/code.py", _CODE),
    Module("pyodide/_package_loader.py", _PACKAGE_LOADER),
    Module("pyodide/ffi/__init__.py", ""),
    Module("_pyodide/_importhook.py", _IMPORT_HOOK),
    Module("_pyodide/jsbind.py", _JS_BIND),
    Module("_pyodide/docstring.py", _DOCSTRING),
)
