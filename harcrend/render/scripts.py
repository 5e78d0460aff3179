"""The imports between the theme's scripts, so that a browser can ask for them all at once."""

import posixpath
import re
from collections.abc import Mapping

_STATIC_IMPORT = re.compile(
    rb"""^(?:import|export)\b(?:[\w\s,*{}$]*\bfrom)?\s*["'](\.\.?/[^"']+)["']""", re.MULTILINE
)


class ImportGraph:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self._imports = {
            name: [each for each in _imported(name, source) if each in sources]
            for name, source in sources.items()
        }

    def with_imports(self, *scripts: str) -> list[str]:
        """These scripts, and all that they import before they can run."""
        names = list(dict.fromkeys(scripts))
        for name in names:
            names += [each for each in self._imports[name] if each not in names]
        return names

    def indirect_imports(self, script: str) -> bytes:
        """Import statements for what the script imports only through others.

        A browser finds imports one level at a time, and each level costs a round trip. With these
        at its end, a script has one level, and its modules still run in the same order.
        """
        folder = posixpath.dirname(script)
        indirect = self.with_imports(script)[1 + len(self._imports[script]) :]
        paths = (posixpath.relpath(name, folder) for name in indirect)
        relative = (path if path.startswith("../") else f"./{path}" for path in paths)
        return "".join(f'\n;import"{path}"' for path in relative).encode()


def _imported(script: str, source: bytes) -> list[str]:
    folder = posixpath.dirname(script)
    paths = (posixpath.join(folder, path.decode()) for path in _STATIC_IMPORT.findall(source))
    return list(dict.fromkeys(map(posixpath.normpath, paths)))
