"""KÉ, TÉ, VÉ and CÉ from their parts, and the limits on HM."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.magus.movement import after_mgt
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import Column
from rules.magus.tables import Part, Rules
from rules.magus.terms import Term, modifier, total
from rules.wording import Message

VALUES: tuple[Column, ...] = ("ke", "te", "ve", "ce")
ATTRIBUTES = ("strength", "speed", "dexterity", "perception")
_SLOWED_BY_ARMOUR = ("speed", "dexterity")


class Training(NamedTuple):
    """The parts of one combat value that are not attributes. `skill` is the skill's bonus."""

    base: int
    hm: int = 0
    weapon: int = 0
    skill: int = 0


def parts_of(value: Column, rules: Rules) -> Mapping[str, Part]:
    parts: Mapping[str, Part] = getattr(rules, f"{value}_parts")
    return parts


def value_terms(
    value: Column, training: Training, attributes: Mapping[str, int], mgt: int, rules: Rules
) -> list[Term]:
    rule = Rule[value.upper()]
    counted = {name: attributes[name] for name in parts_of(value, rules) if name in attributes}
    slowed = {
        name: after_mgt(score, mgt, rules) if name in _SLOWED_BY_ARMOUR else score
        for name, score in counted.items()
    }
    in_full = _attribute_terms(value, counted, rules)
    lost = total(_attribute_terms(value, slowed, rules)) - total(in_full)
    return [
        Term(f"{value}_parts.base", training.base, rule),
        *in_full,
        *modifier("term.mgt", lost, Rule.ARMOUR, Ruled.MGT),
        *modifier(f"{value}_parts.hm", training.hm, Rule.HM),
        *modifier(f"{value}_parts.weapon", training.weapon, Rule.WEAPONS),
        *modifier(f"{value}_parts.skill", training.skill, rule, Ruled.WEAPON_SKILL),
    ]


def hm_budget(level: int, caster: bool, rules: Rules) -> int:
    numbers = rules.numbers
    return level * (numbers.caster_hm_per_level if caster else numbers.hm_per_level)


def hm_cap(value: Column, level: int, rules: Rules) -> int | None:
    """The most HM that one combat value can hold by this level."""
    per_level = parts_of(value, rules)["hm"].high
    return None if per_level is None else per_level * level


def hm_breaches(
    spent: Mapping[Column, int], level: int, caster: bool, rules: Rules
) -> dict[Column | None, Message]:
    """By the value that has too much, and under None if they have too much together."""
    breaches: dict[Column | None, Message] = {}
    for value, hm in spent.items():
        if (cap := hm_cap(value, level, rules)) is not None and hm > cap:
            name = Message(f"magus.column.{value}")
            breaches[value] = Message("magus.combat_values.over_cap", value=name, cap=cap)
    in_all, budget = sum(spent.values()), hm_budget(level, caster, rules)
    if in_all > budget:
        breaches[None] = Message("magus.combat_values.over_budget", budget=budget, spent=in_all)
    return breaches


def archer_hm(level: int, rules: Rules) -> int:
    """The least HM on CÉ with which the Íjász bonusz is possible."""
    return level * rules.numbers.archer_hm_per_level


def archer_terms(hm_ce: int, level: int, rules: Rules) -> list[Term]:
    """What the Íjász bonusz adds to the CÉ of one who claims it."""
    bonus = rules.numbers.archer_bonus if hm_ce >= archer_hm(level, rules) else 0
    return modifier("term.archer_bonus", bonus, Rule.ARCHER_BONUS)


def archer_remark(is_claimed: bool, hm_ce: int, level: int, rules: Rules) -> Message | None:
    least = archer_hm(level, rules)
    # The total alone cannot show that enough was spent at every level.
    if is_claimed == (hm_ce >= least):
        return None
    key = "archer_short" if is_claimed else "archer_possible"
    return Message(f"magus.combat_values.{key}", least=least, each=archer_hm(1, rules))


def attribute_part(name: str, rules: Rules) -> Message:
    """Such as "Erő 10 feletti része", with the number that the table plays by."""
    return Message(
        "magus.term.attribute",
        attribute=Message(f"magus.field.{name}"),
        threshold=rules.numbers.attribute_threshold,
    )


def _attribute_terms(value: Column, scores: Mapping[str, int], rules: Rules) -> list[Term]:
    return [
        Term(
            f"{value}_parts.{name}",
            max(score - rules.numbers.attribute_threshold, 0),
            Rule[value.upper()],
            (Ruled.PERCEPTION,) if name == "perception" else (),
            named=attribute_part(name, rules),
        )
        for name, score in scores.items()
    ]
