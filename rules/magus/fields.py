"""The fields that the calculators and the fight share, and the presets that fill a form."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal, TypeAlias, Unpack

from rules.dice.notation import Dice, exploding
from rules.errors import BadValueError, InputError
from rules.fields import Choice, Choices, Integer, Preset
from rules.fields.base import Looks
from rules.magus.aiming import shot_kind, weather_grades
from rules.magus.equipment import MeleeWeapon, RangedWeapon
from rules.magus.hitting import MELEE
from rules.magus.situations import Column, marked
from rules.magus.tables import FORBIDDEN, Modifier, Rules, Situation
from rules.wording import Message

HIGHEST_VALUE = 500
HIGHEST_SKILL = 50
FARTHEST = 1000
MOST_OPPONENTS = 100
LONGEST_ACTION = 600

Fills: TypeAlias = Mapping[str, object]

combat_value = partial(Integer, 0, HIGHEST_VALUE)
weapon_bonus = partial(Integer, -HIGHEST_VALUE, HIGHEST_VALUE)
own_modifier = partial(Integer, -HIGHEST_VALUE, HIGHEST_VALUE, step=5)
skill = partial(Integer, 0, HIGHEST_SKILL)
segments = partial(Integer, 1, LONGEST_ACTION)
# Who won the initiative, and so holds the size bonus.
winner_field = partial(Choice, ("tie", "attacker", "defender"), labels="magus.winner")


def weapon_name(name: str, rules: Rules) -> Message:
    return Message(f"magus.{'melee' if name in rules.melee_weapons else 'ranged'}_weapons.{name}")


def weapon_group(name: str, rules: Rules) -> Message:
    if ranged := rules.ranged_weapons.get(name):
        return Message(f"magus.weapon_groups.{shot_kind(ranged.kind, rules)}")
    size = rules.melee_weapons[name].size
    category = next((key for key, row in rules.size_categories.items() if row.size == size), None)
    return Message(f"magus.size_categories.{category}" if category else "magus.reload_times.melee")


def weapon_preset(
    melee: Callable[[MeleeWeapon, Rules], Fills] | None = None,
    ranged: Callable[[RangedWeapon, Rules], Fills] | None = None,
    **looks: Unpack[Looks],
) -> Preset:
    """A picker of those kinds of weapon for which it is told what they fill in."""

    def presets(rules: Rules) -> dict[str, Fills]:
        held = {name: melee(row, rules) for name, row in rules.melee_weapons.items() if melee}
        shot = {name: ranged(row, rules) for name, row in rules.ranged_weapons.items() if ranged}
        return held | shot

    return Preset(presets, labels=weapon_name, groups=weapon_group, **looks)


def armour_preset(*cells: Literal["sfe", "mgt"], **looks: Unpack[Looks]) -> Preset:
    """Fills the fields that are named like the cells."""
    return Preset(
        lambda rules: {
            name: {cell: getattr(row, cell) for cell in cells} for name, row in rules.armour.items()
        },
        labels="magus.armour",
        **looks,
    )


def shield_preset(*cells: Literal["ve", "mgt"], **looks: Unpack[Looks]) -> Preset:
    """Fills `shield_ve`, `shield_mgt` or both."""
    return Preset(
        lambda rules: {
            name: {f"shield_{cell}": getattr(row, cell) for cell in cells}
            for name, row in rules.shields.items()
        },
        labels="magus.shields",
        **looks,
    )


def situations_field(column: Column | None, **looks: Unpack[Looks]) -> Choices:
    """Each option shows what it adds to `column`."""

    def hint(row: Situation) -> int | None:
        cell = getattr(row, column) if column else None
        return cell if isinstance(cell, int) else None

    return Choices(lambda rules: rules.situations, labels="magus.situations", hint=hint, **looks)


def ve_choice(table: str, default: str | None = None, **looks: Unpack[Looks]) -> Choice:
    """A row of a table of VÉ modifiers, or a grade of the weather. Each shows what it adds."""

    def rows(rules: Rules) -> Iterable[str]:
        if table in ("rain", "wind", "fog"):
            return weather_grades(table, rules)
        own: Mapping[str, object] = getattr(rules, table)
        return {"none": Modifier(0), **own} if table == "called_shots" else own

    return Choice(rows, labels=f"magus.{table}", hint=lambda row: row.ve, default=default, **looks)


def size_field(**looks: Unpack[Looks]) -> Choice:
    return Choice(
        lambda rules: [str(row.size) for row in rules.size_categories.values()],
        default="3",
        **looks,
    )


def damage_inputs(weapon: MeleeWeapon | RangedWeapon, rules: Rules) -> dict[str, object]:
    """What a weapon fills in on the damage calculator."""
    kind = MELEE if isinstance(weapon, MeleeWeapon) else shot_kind(weapon.kind, rules)
    return {"dice": weapon.damage, "cutting": weapon.cutting, "attack_kind": kind}


def for_damage(
    name: str | None, kind: str, situations: tuple[str, ...], rules: Rules
) -> dict[str, object]:
    """What a hit tells the damage calculator. With no weapon, the last one there must go."""
    told: dict[str, object] = {"weapon": name or "", "cutting": False, "attack_kind": kind}
    if name:
        weapon = rules.melee_weapons[name] if kind == MELEE else rules.ranged_weapons[name]
        told |= damage_inputs(weapon, rules)
    return {**told, "charge": "charge" in situations}


def check_may_attack(
    column: Column, situations: tuple[str, ...], rules: Rules, path: str = "situations"
) -> None:
    if forbidding := marked(column, FORBIDDEN, situations, rules):
        situation = Message(f"magus.situations.{forbidding[0]}")
        raise InputError(path, Message(f"magus.error.forbidden_{column}", situation=situation))


def checked_dice(dice: Dice | None, explode: bool, path: str = "dice") -> Dice:
    if dice is None:
        raise InputError(path, Message("magus.error.no_dice"))
    if explode:
        try:
            exploding(dice)
        except BadValueError as error:
            raise InputError(path, error.message) from error
    return dice
