"""The rules and rulings that a site's calculator cites, each of which must lead somewhere."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from harcrend import bundled
from harcrend.own_calculators.importing import file_of
from harcrend.own_calculators.reading import declaration_line
from harcrend.problems import Problem, Severity, suggestion
from rules.result import Result
from rules.service.games import find_game

# Where `rule` stands among the arguments.
_RULE_ARGUMENT = {"Step": 2, "Note": 1}


class Citation(NamedTuple):
    ref: str
    file: str
    line: int | None


def cited_by(result: Result) -> set[str]:
    of_steps = [step.rule for added in result.sums for step in added.steps]
    return {str(rule) for rule in (*of_steps, *(note.rule for note in result.notes)) if rule}


def citations(module: str, source: str, seen: Iterable[str]) -> list[Citation]:
    """Those `seen` as it ran, and those written on branches that the trial never took."""
    written = {str(node.value) for node in _rule_arguments(ast.parse(source))}
    return [
        Citation(ref, file_of(module), line_with(ref, source)) for ref in sorted({*seen, *written})
    ]


def line_with(text: str, source: str) -> int | None:
    """The first line that has this very text in quotes, or else that of the function."""
    nodes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    lines = [node.lineno for node in nodes if node.value == text]
    return min(lines) if lines else declaration_line(source)


def _rule_arguments(tree: ast.Module) -> Iterator[ast.Constant]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in _RULE_ARGUMENT:
                named = (each.value for each in node.keywords if each.arg == "rule")
                for argument in (*node.args[_RULE_ARGUMENT[name] :], *named):
                    if isinstance(argument, ast.Constant) and argument.value:
                        yield argument


def dead_ends(cited: Iterable[Citation], known: Collection[str]) -> Iterator[Problem]:
    """`known` has every ref that some page of the site defines."""
    rules = [ref for ref in known if ":" not in ref]  # Not a calculator or a fight.
    for ref, file, line in cited:
        game, _, anchor = ref.partition(".")
        if ref in known:
            continue
        if _is_in_bundled_book(game, anchor):
            message = f"The site has no copy of the page of '{ref}', so no link leads there."
            yield Problem(file, line, message, Severity.WARNING)
            continue
        fix = (
            f"A rule is a heading of that name, or with {{#{anchor}}}, in the folder {game}/ "
            "of a game that is bundled or declared in site.toml."
            if anchor
            else "Name a rule as GAME.ANCHOR."
        )
        message = " ".join(
            filter(None, (f"There is no rule '{ref}'.", suggestion(ref, rules), fix))
        )
        yield Problem(file, line, message, Severity.LOOSE_END)


def _is_in_bundled_book(game: str, anchor: str) -> bool:
    """Any site may compute a bundled game's rule without publishing its text."""
    found = find_game(game)
    if found is None:
        return False
    pages = (bundled.SITE / "pages").glob(f"*/{game}/*.md")
    explicit = re.compile(rf"\{{#{re.escape(anchor)}[ }}]")
    is_ruling = anchor in (f"ruling-{name}" for name in found.rulings)
    return is_ruling or any(explicit.search(page.read_text(encoding="utf-8")) for page in pages)
