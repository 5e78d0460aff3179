"""Reads the files of a site's `calculators` folder, and checks all that needs no running."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harcrend.own_calculators.fields import catching_everything, misspelt_keywords, own_rolling
from harcrend.own_calculators.importing import file_of
from harcrend.problems import Problem, SourceError
from harcrend.runtime.core import unusable_imports
from harcrend.sources.decoding import read_text
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.own_files import CALCULATORS

_FILE_NAME = re.compile(rf"{CALCULATORS}/(?:([^/]+)/)?_?[a-z][a-z\d_]*\.py")
_UNUSABLE_CALLS = {
    "input": "A calculator cannot ask with input(). Give the function a field as a parameter.",
    "open": "The browser has none of the site's files to open(). Put the data in the code.",
}


class OwnCalculators:
    """`sources` has the text of each module. One whose name begins with _ is only a helper."""

    def __init__(self, files: Sequence[SourceFile], games: Sequence[str]) -> None:
        self._games = games
        self.sources: dict[str, str] = {}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        for file in files:
            if not file.name.endswith("/__init__.py"):
                self._add(file)
        self.modules = tuple(name for name in self.sources if "._" not in name)
        if self.sources and not self._has_broken_helper():
            self.problems += unusable_imports(self.sources)

    def runnable(self) -> list[str]:
        """The calculators in which nothing is wrong that shows without running them."""
        broken = {problem.file for problem in self.problems}
        sound = [name for name in self.modules if file_of(name) not in broken]
        return [] if self._has_broken_helper() else sound

    def _has_broken_helper(self) -> bool:
        """Then whatever imports it would only fail a second time."""
        return any("/_" in problem.file for problem in self.problems)

    def _add(self, file: SourceFile) -> None:
        stem = Path(file.name).stem
        try:
            name = _FILE_NAME.fullmatch(file.name)
            if not name or name[1] not in (None, *self._games) or stem in self._games:
                raise SourceError(_naming_advice(stem, self._games))
            source = read_text(Path(file.path))
            tree = _parsed(source, file.name)
        except SourceError as error:
            self.problems.append(error.in_file(file.name))
            return
        self.sources[file.name.removesuffix(".py").replace("/", ".")] = source
        for check in (_unusable_calls, misspelt_keywords, catching_everything):
            self.problems += check(tree, file.name)
        self.warnings += own_rolling(tree, file.name)


def declaration_line(source: str, field: str = "") -> int | None:
    """The line of the calculator's function, or of one of its fields."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    for function in [each for each in functions if each.decorator_list][-1:] or functions[-1:]:
        parameters = (*function.args.args, *function.args.kwonlyargs)
        return next((each.lineno for each in parameters if each.arg == field), function.lineno)
    return None


def _naming_advice(stem: str, games: Sequence[str]) -> str:
    name = slug(stem)
    usable = _FILE_NAME.fullmatch(f"{CALCULATORS}/{name}.py") and name not in games
    return (
        f"Name the file in unaccented small letters, as in {name if usable else 'my_rule'}.py, "
        f"and put it right in {CALCULATORS}/, or in a game's folder there: {', '.join(games)}. "
        "A game of your own is declared in site.toml, under [games.NAME]."
    )


def _parsed(source: str, file: str) -> ast.Module:
    try:
        tree = ast.parse(source, file)
        compile(tree, file, "exec", dont_inherit=True)  # Finds more, such as a stray `return`.
    except SyntaxError as error:
        has_curly_quotes = re.search("[„“”‘’]", str(error.msg))
        advice = ' Use straight quotes: "text".' if has_curly_quotes else ""
        raise SourceError(
            f"This is not valid Python: {error.msg}.{advice}", error.lineno
        ) from error
    except (RecursionError, MemoryError) as error:
        raise SourceError("The code is nested too deeply. Simplify it.") from error
    return tree


def _unusable_calls(tree: ast.Module, file: str) -> Iterator[Problem]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in _UNUSABLE_CALLS:
                yield Problem(file, node.lineno, _UNUSABLE_CALLS[name])
