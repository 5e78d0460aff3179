"""The one release of Pyodide that we ship, and the facts about it that packing relies on.

After changing it, check `stand_ins.py` and `handOver` in `worker.js` against the new release's
start, and run `python3 build.py test tests/browser/runtime`.
"""

# 314.0.8 lacks this release's guard against a crash of WebAssembly GC on iOS 18.
VERSION = "314.0.7"
ABI_VERSION = "2026_0"
PYTHON_VERSION = (3, 14)
BYTECODE_MAGIC = b"\x2b\x0e\r\n"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"

LOADER = "pyodide.mjs"
GLUE = "pyodide.asm.mjs"
WASM = "pyodide.asm.wasm"
LIBRARY = "python_stdlib.zip"

SHA256 = {
    LOADER: "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    GLUE: "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    WASM: "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    LIBRARY: "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
}

# Written in C and linked into the wasm, so they are in no zip.
BUILT_IN_MODULES = frozenset(
    """
    _abc _ast _bisect _blake2 _bz2 _codecs _collections _contextvars _csv _datetime _decimal
    _functools _heapq _imp _io _json _locale _lzma _md5 _operator _pickle _random _sha1 _sha2
    _sha3 _sre _stat _statistics _string _struct _thread _types _typing _warnings _weakref array
    atexit binascii builtins cmath collections.abc errno gc itertools marshal math os.path posix
    pyexpat sys time unicodedata zlib
    """.split()  # noqa: SIM905
)

# Their bytecode is linked into the wasm, which Python prefers to a copy in the zip.
FROZEN_MODULES = frozenset(
    """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap
    importlib._bootstrap_external importlib.machinery importlib.util io ntpath os posixpath runpy
    site stat zipimport
    """.split()  # noqa: SIM905
)

NOTICE = f"""\
This site runs Pyodide {VERSION}, by the Pyodide contributors and Mozilla.

Pyodide is subject to the terms of the Mozilla Public License, v. 2.0. You can obtain a copy of
the licence at https://mozilla.org/MPL/2.0/. Its source code is at
https://github.com/pyodide/pyodide/tree/{VERSION}.

Pyodide contains CPython, copyright (c) 2001 Python Software Foundation, all rights reserved,
under the PSF License: https://docs.python.org/3/license.html.

{LOADER}, {GLUE} and {WASM} are unchanged. {LIBRARY} holds a
part of the published library, usually compiled to bytecode, with a few modules replaced by
Harcrend's stand-ins.
"""
