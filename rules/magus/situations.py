"""Harci helyzetek: what a fighter's circumstances add to each combat value."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from rules.magus.refs import Rule, Ruled
from rules.magus.tables import (
    BY_STANCE,
    FORBIDDEN,
    FORFEIT,
    HALF_RIDING,
    RIDING,
    SOME_WEAPONS,
    Rules,
)
from rules.magus.terms import Term, modifier

Column: TypeAlias = Literal["ke", "te", "ve", "ce"]

ONE_ROUND_SITUATIONS = ("surprise", "charge")


class Circumstances(NamedTuple):
    """`riding` counts only on horseback, and `stance` only in Védekező harc."""

    situations: tuple[str, ...] = ()
    riding: int = 0
    stance: str = "retreating"


def situation_terms(column: Column, circumstances: Circumstances, rules: Rules) -> list[Term]:
    if not circumstances.situations:
        return []
    counted = _counted(column, circumstances.situations, rules)
    terms = [term for name in counted for term in _terms(name, column, circumstances, rules)]
    if len(terms) > 1 or len(counted) < len(circumstances.situations):
        several = Ruled.SEVERAL_SITUATIONS
        return [term._replace(rulings=(*term.rulings, several)) for term in terms]
    return terms


def marked(column: Column, mark: str, situations: Iterable[str], rules: Rules) -> list[str]:
    """Those situations whose cell holds a mark, such as FORBIDDEN, in place of a number."""
    return [name for name in situations if _cell(name, column, rules) == mark]


def _counted(column: Column, situations: tuple[str, ...], rules: Rules) -> list[str]:
    def rank(name: str) -> tuple[bool, int]:
        cell = _cell(name, column, rules)
        return cell not in (FORFEIT, FORBIDDEN), cell if isinstance(cell, int) else 0

    sights = [name for name in situations if rules.situations[name].sight]
    worst = min(sights, key=rank, default=None)
    return [name for name in situations if name == worst or name not in sights]


def _terms(name: str, column: Column, circumstances: Circumstances, rules: Rules) -> list[Term]:
    cell = _cell(name, column, rules)
    label = f"situations.{name}"
    if isinstance(cell, int):
        return modifier(label, cell, Rule.SITUATIONS)
    if cell in (RIDING, HALF_RIDING):
        divisor = rules.numbers.riding_ve_divisor if cell == HALF_RIDING else 1
        return [Term(label, circumstances.riding // divisor, Rule.RIDING, (Ruled.RIDING,))]
    if cell == BY_STANCE:
        bonus = rules.stances[circumstances.stance].ve
        return [Term(label, bonus, Rule.DEFENSIVE_FIGHTING, (Ruled.DEFENSIVE,))]
    if cell == SOME_WEAPONS:
        return [Term(label, 0, Rule.SITUATIONS, (Ruled.PRONE_SHOT,))]
    return []


def _cell(name: str, column: Column, rules: Rules) -> int | str:
    cell: int | str = getattr(rules.situations[name], column)
    return cell
