"""Calls the core, some of whose modules come on demand. This file runs in the browser."""

import os
import sys
from importlib.machinery import ModuleSpec
from zipimport import zipimporter

PATH = "/rest.zip"  # The worker writes it.
NAMES: set[str] = set()  # The build appends a line that fills it.


class _NotDownloaded(BaseException):
    """Not an `Exception`, so that the core cannot catch it and report it as a fault."""


class _Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in NAMES:
            return None
        if not os.access(PATH, os.F_OK):
            raise _NotDownloaded
        package = name.split(".")[:-1]
        return zipimporter("/".join([PATH, *package])).find_spec(name)


sys.meta_path.insert(0, _Finder())


def call(function: str, text: str) -> object:
    """Gives False if the call must be made again after the download."""
    try:
        from rules.service import browser

        return getattr(browser, function)(text)
    except (_NotDownloaded, Exception):  # The modules that print a traceback are there too.
        if os.access(PATH, os.F_OK):
            raise
        return False
