"""Slips in the fields of a site's calculator, which the core would overlook or word badly."""

import ast
import inspect
from collections.abc import Iterator

from harcrend.problems import Problem, Severity, suggestion
from rules import house
from rules.fields import Field
from rules.fields.base import Looks
from rules.fields.choices import Listed
from rules.fields.numbers import Ranged
from rules.game_rules import GameRules


def misspelt_keywords(tree: ast.Module, file: str) -> Iterator[Problem]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            kind = getattr(house, node.func.id, None)
            if isinstance(kind, type) and issubclass(kind, Field):
                known = _keywords(kind)
                for keyword in node.keywords:
                    if keyword.arg and keyword.arg not in known:
                        advice = suggestion(keyword.arg, known)
                        message = f"{node.func.id} takes no '{keyword.arg}'. {advice}"
                        yield Problem(file, keyword.lineno, message)


def own_rolling(tree: ast.Module, file: str) -> Iterator[Problem]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=[ast.alias(name="random")]) | ast.ImportFrom(module="random"):
                message = (
                    "With `random`, the answer changes at every keystroke and in every build. "
                    'Add the parameter `dice`, and call dice.roll("2d6").'
                )
                yield Problem(file, node.lineno, message, Severity.WARNING)


def catching_everything(tree: ast.Module, file: str) -> Iterator[Problem]:
    """`dice.roll` leaves the function by an exception, to ask the player for a roll."""
    nodes = list(ast.walk(tree))
    if not any(isinstance(node, ast.Attribute) and node.attr == "roll" for node in nodes):
        return
    for node in nodes:
        match node:
            case ast.ExceptHandler(type=None | ast.Name(id="BaseException")):
                message = (
                    "This would keep `dice` from asking for a roll. Write `except Exception:`."
                )
                yield Problem(file, node.lineno, message)


def _keywords(kind: type) -> set[str]:
    parameters = inspect.signature(kind).parameters.values()
    named = {each.name for each in parameters if each.kind is not each.VAR_KEYWORD}
    return named | Looks.__annotations__.keys()


def why_unusable(field: Field[object], rules: GameRules | None) -> str | None:
    if isinstance(field, Ranged) and field.lowest > field.highest:
        return f"'{field.name}' runs from {field.lowest} to {field.highest}. Put the lowest first."
    if isinstance(field, Listed) and not field.options(rules):
        return f"""'{field.name}' has nothing to choose from. List some, as in ["a", "b"]."""
    return None
