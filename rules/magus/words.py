"""The fight's own messages, and the names of rows, weapons and maimings."""

from rules.dice.notation import parse_dice
from rules.magus.sheet import Maiming, Weapon
from rules.magus.tables import Rules
from rules.magus.wounds import PARALYSED, SEVERED
from rules.wording import Argument, Message, Phrase


def say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"magus.fight.{key}", **arguments)


def row_name(table: str, row: str) -> Message:
    return Message(f"magus.{table}.{row}")


def weapon_name(weapon: Weapon, rules: Rules) -> Phrase:
    """A sheet may come from a site that has presets which this one lacks."""
    if weapon.name:
        return weapon.name
    if weapon.preset in rules.melee_weapons:
        return row_name("melee_weapons", weapon.preset)
    if weapon.preset in rules.ranged_weapons:
        return row_name("ranged_weapons", weapon.preset)
    return say("unnamed_weapon", dice=parse_dice(weapon.dice).phrase())


def maiming_name(maiming: Maiming) -> Message:
    fate = SEVERED if maiming.severed else PARALYSED
    return say(f"fate.{fate}", part=say(f"part.{maiming.part}"))
