"""The Kezdeményező Dobás: who acts when."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rules.magus.numbers import K10
from rules.magus.refs import Rule, Ruled
from rules.magus.reroll import winning_chances
from rules.magus.situations import Circumstances, marked, situation_terms
from rules.magus.tables import FIRST, FORFEIT, Rules
from rules.magus.terms import Term, modifier, total

SURPRISING, ORDINARY, FORFEITING, WOUNDED = GROUPS = (
    "surprising",
    "ordinary",
    "forfeiting",
    "wounded",
)


class Entrant(NamedTuple):
    """`wounded` lost Ép last round. `yields` gives way, or takes a free action before attacking."""

    ke: int
    roll: int | None = None
    wounded: bool = False
    other_action: bool = False
    situations: tuple[str, ...] = ()
    size_bonus: int = 0
    yields: bool = False
    modifier: int = 0


def initiative_terms(entrant: Entrant, rules: Rules) -> list[Term]:
    other_action = rules.numbers.other_action_bonus if entrant.other_action else 0
    return [
        Term("term.ke", entrant.ke, Rule.KE),
        *modifier("term.other_action", other_action, Rule.OTHER_ACTION),
        *modifier("term.gm_modifier", entrant.modifier, Rule.SITUATIONS),
        *situation_terms("ke", Circumstances(entrant.situations), rules),
        *modifier("term.size_bonus", entrant.size_bonus, Rule.SIZE_CATEGORIES, Ruled.SIZE_BONUS),
        *modifier("term.k10", entrant.roll or 0, Rule.INITIATIVE_ROLL),
    ]


def initiative_score(entrant: Entrant, rules: Rules) -> int:
    return total(initiative_terms(entrant, rules))


def group_of(entrant: Entrant, rules: Rules) -> str:
    """One of `GROUPS`, which act in that order."""
    if entrant.wounded:
        return WOUNDED
    if entrant.yields:
        return FORFEITING
    if marked("ke", FIRST, entrant.situations, rules):
        return SURPRISING
    return FORFEITING if marked("ke", FORFEIT, entrant.situations, rules) else ORDINARY


def acting_order(entrants: Sequence[Entrant], rules: Rules) -> list[list[int]]:
    """The entrants' indices; those in one list act at once."""
    ranks = [(_group_rank(each, rules), -initiative_score(each, rules)) for each in entrants]
    in_order = sorted(range(len(entrants)), key=ranks.__getitem__)
    return [list(together) for _, together in groupby(in_order, key=ranks.__getitem__)]


def chances_to_lead(entrants: Sequence[Entrant], rules: Rules) -> list[float]:
    """Each entrant's chance of acting first and alone, once the missing rolls are made."""
    ranks = [_group_rank(entrant, rules) for entrant in entrants]
    first = min(ranks, default=0)
    rivals = {
        index: (initiative_score(entrant._replace(roll=None), rules), entrant.roll)
        for index, entrant in enumerate(entrants)
        if ranks[index] == first
    }
    chances = dict(zip(rivals, winning_chances(list(rivals.values()), rules), strict=True))
    return [chances.get(index, 0.0) for index in range(len(entrants))]


def order_rulings(entrants: Sequence[Entrant], rules: Rules) -> list[Ruled]:
    """The rulings without which this order could differ."""
    groups = {group_of(entrant, rules) for entrant in entrants}
    is_special = [entrant.yields or entrant.situations for entrant in entrants if entrant.wounded]
    applying = {
        Ruled.REROLL: any(entrant.roll is None or entrant.roll >= K10 for entrant in entrants),
        Ruled.FORFEITS: any(marked("ke", FORFEIT, each.situations, rules) for each in entrants),
        Ruled.SEVERAL_SITUATIONS: any(each.situations[1:] for each in entrants),
        Ruled.INITIATIVE_ORDER: any(is_special) or bool(groups - {ORDINARY, WOUNDED}),
    }
    return [ruling for ruling, applies in applying.items() if applies]


def _group_rank(entrant: Entrant, rules: Rules) -> int:
    return GROUPS.index(group_of(entrant, rules))
