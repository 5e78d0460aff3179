"""One file of a site's `calculators` folder, and all that can be checked without running it."""

import ast
import inspect
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from harcrend.problems import Problem, Severity, SourceError, suggestion
from harcrend.sources.decoding import read_text
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.own_files import CALCULATORS
from rules import house
from rules.fields import Field
from rules.fields.base import Looks
from rules.game import Game

_FILE_NAME = re.compile(rf"{CALCULATORS}/(?:([^/]+)/)?_?[a-z][a-z\d_]*\.py")
_UNUSABLE_CALLS = {
    "input": "A calculator cannot ask with input(). Give the function a field as a parameter.",
    "open": "The browser has none of the site's files to open(). Put the data in the code.",
}
_RULE_ARGUMENT = {"Step": 2, "Note": 1}  # Where `rule` stands among the arguments.


class Script:
    """Raises `SourceError` if it is misnamed or no Python. Its trial finds out more about it."""

    def __init__(self, file: SourceFile, games: Mapping[str, Game]) -> None:
        name, stem = _FILE_NAME.fullmatch(file.name), Path(file.name).stem
        if not name or name[1] not in (None, *games) or stem in games:
            raise SourceError(_naming_advice(stem, games))
        self.file, self.module = file.name, file.name.removesuffix(".py").replace("/", ".")
        self.is_helper = stem.startswith("_")
        self.source = read_text(Path(file.path))
        self.problems: list[Problem] = []
        self.refs: set[str] = set()  # The rules that it cites.
        self.is_attack = False
        self._games = [games[name[1]]] if name[1] else [*games.values()]
        self._tree = _parsed(self.source, file.name)
        self._nodes = list(ast.walk(self._tree))
        for node in self._nodes:
            self._check(node)

    def at_function(self, message: str, field: str = "") -> Problem:
        """On the line of the calculator's function, or of one of its fields."""
        functions = [node for node in self._tree.body if isinstance(node, ast.FunctionDef)]
        declaring = [each for each in functions if each.decorator_list] or functions
        if not declaring:
            return Problem(self.file, None, message)
        parameters = (*declaring[-1].args.args, *declaring[-1].args.kwonlyargs)
        line = next((each.lineno for each in parameters if each.arg == field), declaring[-1].lineno)
        return Problem(self.file, line, message)

    def at_text(self, text: str, message: str, severity: Severity = Severity.ERROR) -> Problem:
        """On the first line that has this very text in quotes, or else at the function."""
        constants = (node for node in self._nodes if isinstance(node, ast.Constant))
        line = min((node.lineno for node in constants if node.value == text), default=None)
        return Problem(self.file, line or self.at_function("").line, message, severity)

    def _check(self, node: ast.AST) -> None:
        match node:
            case ast.Call(func=ast.Name(id=name)):
                self._check_call(name, node)
            case ast.Import(names=[ast.alias(name="random")]) | ast.ImportFrom(module="random"):
                message = (
                    "With `random`, the answer changes at every keystroke and in every build. "
                    'Add the parameter `dice`, and call dice.roll("2d6").'
                )
                self.problems.append(Problem(self.file, node.lineno, message, Severity.WARNING))
            case ast.ExceptHandler(type=None | ast.Name(id="BaseException")) if self._rolls():
                # `dice.roll` leaves the function by an exception, to ask the player for a roll.
                message = (
                    "This would keep `dice` from asking for a roll. Write `except Exception:`."
                )
                self.problems.append(Problem(self.file, node.lineno, message))
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
                self._check_options(left, [right])
                self._check_options(right, [left])
            case ast.Compare(comparators=[ast.Tuple(listed) | ast.List(listed) | ast.Set(listed)]):
                self._check_options(node.left, listed)
            case ast.Match(subject=subject, cases=cases):
                for case in cases:
                    self._check_options(subject, ast.walk(case.pattern))

    def _rolls(self) -> bool:
        return any(isinstance(node, ast.Attribute) and node.attr == "roll" for node in self._nodes)

    def _check_call(self, name: str, call: ast.Call) -> None:
        kind = getattr(house, name, None)
        if name in _UNUSABLE_CALLS:
            self.problems.append(Problem(self.file, call.lineno, _UNUSABLE_CALLS[name]))
        elif name in _RULE_ARGUMENT:  # It may be on a branch that the trial never takes.
            named = (each.value for each in call.keywords if each.arg == "rule")
            for argument in (*call.args[_RULE_ARGUMENT[name] :], *named):
                if isinstance(argument, ast.Constant) and argument.value:
                    self.refs.add(str(argument.value))
        elif isinstance(kind, type) and issubclass(kind, Field):
            known = {*inspect.signature(kind).parameters, *Looks.__annotations__} - {"looks"}
            for keyword in call.keywords:
                if keyword.arg and keyword.arg not in known:
                    message = f"{name} takes no '{keyword.arg}'. {suggestion(keyword.arg, known)}"
                    self.problems.append(Problem(self.file, keyword.lineno, message))

    def _check_options(self, subject: ast.AST, compared: Iterable[ast.AST]) -> None:
        """Running would never show that a ruling is compared with an option that it lacks."""
        match subject:
            case ast.Attribute(value=ast.Attribute(attr="rulings"), attr=switch):
                having = [game for game in self._games if f"{game.name}.{switch}" in game.switches]
                options = {option for game in having for option in game.rulings[switch].options}
                for text in compared:
                    if having and isinstance(text, ast.Constant) and text.value not in options:
                        advice = suggestion(str(text.value), options)
                        message = f"The ruling '{switch}' has no option {text.value!r}. {advice}"
                        self.problems.append(Problem(self.file, text.lineno, message))


def _naming_advice(stem: str, games: Mapping[str, Game]) -> str:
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
        advice = ' Use straight quotes: "text".' if re.search("[„“”‘’]", error.msg) else ""
        message = f"This is not valid Python: {error.msg}.{advice}"
        raise SourceError(message, error.lineno) from error
    except (RecursionError, MemoryError) as error:
        raise SourceError("The code is nested too deeply. Simplify it.") from error
    return tree
