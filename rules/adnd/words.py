"""The fight's own messages, and the names of weapons and cover."""

from rules.adnd.sheet import Weapon
from rules.adnd.tables import Rules
from rules.wording import Argument, Message, Phrase, readable


def say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"adnd.fight.{key}", **arguments)


def weapon_name(weapon: Weapon, rules: Rules) -> Phrase:
    """A sheet may come from a site that has rows which this one lacks."""
    if not weapon.name and weapon.weapon in rules.weapons:
        return Message(f"adnd.weapons.{weapon.weapon}")
    return weapon.name or readable(weapon.weapon) or say("weapon")


def cover_name(share: str, rules: Rules) -> Message:
    return Message("adnd.step.cover", share=Message(f"adnd.cover.{share}"))
