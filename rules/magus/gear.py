"""What a fighter holds in each hand, and what it gives them."""

from typing import NamedTuple

from rules.magus import timing
from rules.magus.aiming import shot_kind
from rules.magus.hitting import BOW, MELEE, THROWN
from rules.magus.sheet import Fighter, Weapon
from rules.magus.tables import Rules
from rules.magus.words import say, weapon_name
from rules.records.copying import replace
from rules.table.counters import shortage
from rules.table.person import per_condition
from rules.wording import Message, readable

# The preset, and the id by which a condition holds no weapon.
BARE_HANDS = "bare_hands"


class Hands(NamedTuple):
    """`striking` are those of the two weapons that can attack.

    The `leading` one counts for KÉ and for size categories. One who `guards_with_both` meets one
    more opponent with no penalty.
    """

    main: Weapon
    second: Weapon | None
    striking: tuple[Weapon, ...]
    leading: Weapon
    weapon_ve: int
    other_ve: int
    has_shield: bool
    guards_with_both: bool


@per_condition
def hands(fighter: Fighter, rules: Rules) -> Hands:
    sheet, condition = fighter.sheet, fighter.condition
    main = _main_weapon(fighter, rules)
    choices = second_weapon_choices(fighter, rules) if condition.second else []
    second = next((each for each in choices if each.id == condition.second), None)
    has_shield = can_hold_shield(fighter, rules) and not (second or condition.shield_down)
    is_main_useless = fighter.has_lost("weapon_arm") or (
        fighter.has_lost("shield_arm") and takes_both_hands(main, rules)
    )
    striking = [] if is_main_useless else [main]
    if second and (is_main_useless or sheet.two_weapon_skill):
        striking.append(second)
        # Of two weapons, one that has run out leaves the fight to the other.
        striking = [each for each in striking if not shortage(fighter, each)] or striking
    other_guards = second is not None or (has_shield and sheet.shield_skill)
    return Hands(
        main,
        second,
        tuple(striking),
        leading=striking[0] if striking else main,
        weapon_ve=0 if is_main_useless else main.ve,
        other_ve=second.ve if second else sheet.shield_ve if has_shield else 0,
        has_shield=has_shield,
        guards_with_both=other_guards and not is_main_useless,
    )


def _main_weapon(fighter: Fighter, rules: Rules) -> Weapon:
    weapons, wielded = fighter.sheet.weapons, fighter.condition.wielded
    if not weapons or wielded == BARE_HANDS:
        return bare_hands(rules)
    return next((each for each in weapons if each.id == wielded), weapons[0])


def preset_weapon(preset: str, rules: Rules) -> Weapon:
    if ranged := rules.ranged_weapons.get(preset):
        weapon = Weapon(kind=ranged.kind, value=ranged.ce, ve=ranged.ve or 0, range=ranged.range)
    else:
        melee = rules.melee_weapons[preset]
        weapon = Weapon(value=melee.te, ve=melee.ve, size=melee.size, segments=melee.segments)
        weapon = replace(weapon, two_handed=melee.two_handed)
    row = ranged or rules.melee_weapons[preset]
    return replace(weapon, preset=preset, dice=row.damage, ke=row.ke, cutting=row.cutting)


def bare_hands(rules: Rules) -> Weapon:
    return replace(preset_weapon(BARE_HANDS, rules), id=BARE_HANDS)


def weapons_of(fighter: Fighter, rules: Rules) -> tuple[Weapon, ...]:
    return fighter.sheet.weapons or (bare_hands(rules),)


def is_in_tables(weapon: Weapon, rules: Rules) -> bool:
    return weapon.preset in rules.melee_weapons or weapon.preset in rules.ranged_weapons


def unknown_kind(weapon: Weapon, rules: Rules) -> Message | None:
    """Says so if the site lacks this kind of ranged weapon. Nobody can attack with it then."""
    if weapon.kind == MELEE or weapon.kind in rules.reload_times:
        return None
    return say("note.unknown_kind", weapon=weapon_name(weapon, rules), kind=readable(weapon.kind))


def attack_kind(weapon: Weapon, rules: Rules) -> str:
    """One of `hitting.ATTACK_KINDS`."""
    if weapon.kind == MELEE:
        return MELEE
    return shot_kind(weapon.kind, rules) if weapon.kind in rules.reload_times else THROWN


def takes_both_hands(weapon: Weapon, rules: Rules) -> bool:
    return weapon.two_handed if weapon.kind == MELEE else attack_kind(weapon, rules) == BOW


def can_hold_shield(fighter: Fighter, rules: Rules) -> bool:
    if not fighter.sheet.shield_ve or fighter.has_lost("shield_arm"):
        return False
    return not takes_both_hands(_main_weapon(fighter, rules), rules)


def second_weapon_choices(fighter: Fighter, rules: Rules) -> list[Weapon]:
    """The other hand fights with a skill for it, or when it is the only one left."""
    sheet, main = fighter.sheet, _main_weapon(fighter, rules)
    if fighter.has_lost("shield_arm"):
        return []
    one_handed = [each for each in sheet.weapons if each.kind == MELEE and not each.two_handed]
    if fighter.has_lost("weapon_arm"):
        return one_handed
    is_skilled = sheet.two_weapon_skill or sheet.shield_skill
    if not is_skilled or main.kind != MELEE or main.two_handed:
        return []
    return [each for each in one_handed if each.id != main.id]


def attack_segments(weapon: Weapon, rules: Rules) -> int:
    if weapon.kind != MELEE:
        return rules.numbers.ranged_attack_segments
    return weapon.segments or timing.size_segments(weapon.size, rules)


def loaded_at(fighter: Fighter, rules: Rules) -> int:
    """The segment from which the weapon in hand can shoot."""
    main = hands(fighter, rules).main
    return fighter.condition.loaded_at.get(main.id, 0) if main.kind in rules.reload_times else 0


def with_loaded_at(fighter: Fighter, segment: int, rules: Rules) -> Fighter:
    times = {**fighter.condition.loaded_at, hands(fighter, rules).main.id: segment}
    return fighter.with_condition(loaded_at={key: at for key, at in times.items() if at > 0})
