"""The TÉ and the VÉ that meet in a melee attack."""

from typing import NamedTuple

from rules.magus.outnumbered import outnumbered_terms
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import Circumstances, situation_terms
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier

DIRECTIONS = ("front", "weapon_side", "shield_side", "behind")
PARALYSES = ("none", "leg", "weapon_arm", "shield_arm", "full")
CANNOT_STRIKE = ("weapon_arm", "full")


class Defender(NamedTuple):
    """`ve` is the whole of it; `weapon_ve` and `shield_ve` say how much of that each hand gives."""

    ve: int
    weapon_ve: int = 0
    shield_ve: int = 0
    circumstances: Circumstances = Circumstances()
    paralysis: str = "none"
    opponents: int = 1
    two_weapons: bool = False
    battle_experience: int = 0


def size_bonus(size: int, foe_size: int, rules: Rules) -> int:
    """What the winner of the initiative adds to TÉ and VÉ in this round."""
    return abs(size - foe_size) * rules.numbers.size_bonus_factor


def size_shares(bonus: int, winner: str) -> tuple[int, int]:
    """The attacker's size bonus, and the defender's. On a tie, neither has one."""
    return bonus if winner == "attacker" else 0, bonus if winner == "defender" else 0


def size_ke_bonus(size: int, foe_size: int, rules: Rules) -> int:
    """What the winner of the initiative adds to the next Kezdeményező Dobás."""
    return abs(size - foe_size) * rules.numbers.size_ke_factor


def attack_terms(
    te: int, circumstances: Circumstances, rules: Rules, *, paralysis: str = "none", size: int = 0
) -> list[Term]:
    """`size` is the size bonus, where the attacker holds it."""
    return [
        Term("term.te", te, Rule.TE),
        *situation_terms("te", on_bad_legs(circumstances, paralysis), rules),
        *_size_terms(size),
    ]


def defence_terms(
    defender: Defender, rules: Rules, *, direction: str = "front", size: int = 0
) -> list[Term]:
    """`size` is the size bonus, where the defender holds it."""
    if defender.paralysis == "full":
        return [Term("term.paralysed", rules.numbers.paralysed_ve, Rule.PARALYSIS)]
    return [
        Term("term.ve", defender.ve, Rule.VE),
        *_lost_hands(defender, direction),
        *situation_terms("ve", on_bad_legs(defender.circumstances, defender.paralysis), rules),
        *_size_terms(size),
        *outnumbered_terms(
            defender.opponents, defender.two_weapons, defender.battle_experience, rules
        ),
    ]


def called_shot_terms(called_shot: str, rules: Rules) -> list[Term]:
    if called_shot not in rules.called_shots:
        return []
    bonus = rules.called_shots[called_shot].ve
    return modifier(f"called_shots.{called_shot}", bonus, Rule.CALLED_SHOT)


def lost_hands(direction: str, paralysis: str) -> tuple[bool, bool]:
    """Whether the weapon's VÉ is lost, and whether the shield's is."""
    return (
        direction in ("behind", "shield_side") or paralysis == "weapon_arm",
        direction in ("behind", "weapon_side") or paralysis == "shield_arm",
    )


def _lost_hands(defender: Defender, direction: str) -> list[Term]:
    weapon_lost, shield_lost = lost_hands(direction, defender.paralysis)
    terms = []
    if weapon_lost:
        rule = Rule.PARALYSIS if defender.paralysis == "weapon_arm" else Rule.FLANK
        terms += modifier("term.weapon_lost", -defender.weapon_ve, rule)
    if shield_lost:
        rule = Rule.PARALYSIS if defender.paralysis == "shield_arm" else Rule.FLANK
        rulings = [Ruled.FROM_BEHIND] if direction == "behind" else []
        terms += modifier("term.shield_lost", -defender.shield_ve, rule, *rulings)
    return terms


def on_bad_legs(circumstances: Circumstances, paralysis: str) -> Circumstances:
    """One whose leg is paralysed fights prone, or else pinned to the spot."""
    if paralysis != "leg" or {"prone", "pinned"} & set(circumstances.situations):
        return circumstances
    return circumstances._replace(situations=(*circumstances.situations, "pinned"))


def _size_terms(bonus: int) -> list[Term]:
    return modifier("term.size_bonus", bonus, Rule.SIZE_CATEGORIES, Ruled.SIZE_BONUS)
