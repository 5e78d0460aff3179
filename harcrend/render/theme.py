"""The theme: its templates, and its files under names that change with their content."""

import hashlib
import posixpath
import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError
from rcssmin import cssmin  # type: ignore[import-untyped]
from rjsmin import jsmin  # type: ignore[import-untyped]

from harcrend import bundled
from harcrend.output import Content
from harcrend.problems import BuildError, Problem, SourceError
from harcrend.sources.decoding import read_text, unreadable
from harcrend.sources.files import SourceFile
from harcrend.sources.find import THEME

# Styles that a page of rules does not load, and the folders that each is made of.
_STYLES_APART = {
    "fight.css": ("css/playing/", "css/fight/"),
    "extra.css": ("css/extra/",),
    "list.css": ("css/list/",),
    "characters.css": ("css/characters/",),
}
# The minifier would take the inner one for code, and drop its spaces.
_NESTED_TEMPLATE_LITERAL = re.compile(rb"\$\{(?:[^{}`]|\{[^{}`]*\})*(?:\{[^{}`]*)?`")
_STATIC_IMPORT = re.compile(
    rb"""^(?:import|export)\b(?:[\w\s,*{}$]*\bfrom)?\s*["'](\.\.?/[^"']+)["']""", re.MULTILINE
)


class Theme:
    def __init__(self, files: Sequence[SourceFile], accents: str = "") -> None:
        # A site's own file replaces the bundled one of the same name.
        self._sources = {file.name.removeprefix(f"{THEME}/"): file for file in files}
        self.templates = Environment(
            loader=FunctionLoader(self._template),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
        self.files: dict[str, Content] = {}
        self.urls: dict[str, str] = {}

        names = list(self._sources)  # In name order, but a site's own styles come last, and so win.
        sheets = [name for name in names if name.startswith("css/") and name.endswith(".css")]
        apart = {
            style: [name for folder in folders for name in sheets if name.startswith(folder)]
            for style, folders in _STYLES_APART.items()
        }
        common = [name for name in sheets if not any(name in parts for parts in apart.values())]
        self.style = self._joined(common) + cssmin(accents)
        # Repeated after each style that loads later, so that the site's own still win.
        own = self._joined(name for name in common if not (bundled.SITE / THEME / name).exists())
        ending = own and own + cssmin(accents)
        others = [
            name for name in names if name not in sheets and not name.startswith("templates/")
        ]
        scripts = {name: self._bytes(name) for name in others if name.startswith("js/")}
        self._imports = ImportGraph(scripts)
        self._publish({name: self._script(name, source) for name, source in scripts.items()})
        # Styles share a folder with the images and fonts, so that they can say url(images/x.svg).
        self._publish(
            {"site.css": self.style.encode()}
            | {style: (self._joined(parts) + ending).encode() for style, parts in apart.items()}
            | {name: self._bytes(name) for name in others if name not in scripts}
        )

    def text(self, name: str) -> str:
        file = self._sources[name]
        try:
            return read_text(Path(file.path))
        except SourceError as error:
            raise BuildError(error.in_file(file.name)) from error

    def modules(self, *scripts: str) -> list[str]:
        """The URLs of these scripts, and of all that they import before they can run."""
        return [self.urls[name] for name in self._imports.with_imports(*scripts)]

    def render(self, template: str, context: Mapping[str, object]) -> str:
        try:
            return self.templates.get_template(template).render(context)
        except BuildError:
            raise
        except Exception as error:  # A template is a program, and can raise anything.
            raise BuildError(template_problem(template, error)) from error

    def _template(self, name: str) -> tuple[str, str, None] | None:
        path = f"templates/{name}"
        return (self.text(path), f"{THEME}/{path}", None) if path in self._sources else None

    def _bytes(self, name: str) -> bytes:
        file = self._sources[name]
        try:
            return Path(file.path).read_bytes()
        except OSError as error:
            raise BuildError(unreadable(error).in_file(file.name)) from error

    def _joined(self, names: Iterable[str]) -> str:
        return str(cssmin("\n".join(map(self.text, names)), keep_bang_comments=True))

    def _script(self, name: str, source: bytes) -> bytes:
        if not name.endswith(".js"):
            return source
        if not _NESTED_TEMPLATE_LITERAL.search(source):
            source = jsmin(source, keep_bang_comments=True)
        return source + self._imports.indirect_imports(name)

    def _publish(self, files: Mapping[str, bytes]) -> None:
        digest = hashlib.sha256()
        for name, content in files.items():
            digest.update(f"{name}\0{len(content)}\0".encode() + content)
        for name, content in files.items():
            self.urls[name] = f"assets/{digest.hexdigest()[:10]}/{name}"
            self.files[self.urls[name]] = content


class ImportGraph:
    """The imports between the theme's scripts, so that a browser can ask for them all at once."""

    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self._imports: dict[str, list[str]] = {}
        for script, source in sources.items():
            paths = (f"{script}/../{path.decode()}" for path in _STATIC_IMPORT.findall(source))
            names = dict.fromkeys(map(posixpath.normpath, paths))
            self._imports[script] = [name for name in names if name in sources]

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


def template_problem(template: str, error: Exception) -> Problem:
    if isinstance(error, TemplateSyntaxError):
        return Problem(error.filename or template, error.lineno, f"{error.message}")
    file, line = f"{THEME}/templates/{template}", None
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename.startswith(f"{THEME}/templates/"):
            file, line = frame.filename, frame.lineno
    if isinstance(error, KeyError):
        return Problem(file, line, f"There is no wording, placeholder or theme file {error}.")
    return Problem(file, line, f"{type(error).__name__}: {error}")
