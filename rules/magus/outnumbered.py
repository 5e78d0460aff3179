"""Túlerő: the VÉ lost against several opponents."""

from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, total


def opponents_met(two_weapons: bool, battle_experience: int, rules: Rules) -> int:
    """How many opponents a fighter meets with no penalty."""
    reached = [
        row.opponents
        for row in rules.outnumbered.values()
        if row.battle_experience is not None and battle_experience >= row.battle_experience
    ]
    return max(reached, default=1) + two_weapons


def outnumbered_terms(
    opponents: int, two_weapons: bool, battle_experience: int, rules: Rules
) -> list[Term]:
    """The whole penalty, then what experience and a second weapon each take back."""
    if opponents <= 1:
        return []

    def penalty(met: int) -> int:
        return -max(opponents - met, 0) * rules.numbers.outnumbered_penalty

    alone = penalty(1)
    skilled = penalty(opponents_met(False, battle_experience, rules))
    armed = penalty(opponents_met(two_weapons, battle_experience, rules))
    return [
        *modifier("term.outnumbered", alone, Rule.OUTNUMBERED),
        *modifier(
            "term.battle_experience",
            skilled - alone,
            Rule.BATTLE_EXPERIENCE,
            Ruled.BATTLE_EXPERIENCE,
        ),
        *modifier("term.second_weapon", armed - skilled, Rule.OUTNUMBERED),
    ]


def outnumbered_modifier(
    opponents: int, two_weapons: bool, battle_experience: int, rules: Rules
) -> int:
    return total(outnumbered_terms(opponents, two_weapons, battle_experience, rules))
