"""A person in words: in a list of characters, and in a row of the fight."""

from collections.abc import Iterator

from rules.adnd import blow
from rules.adnd.explain import thac0_sum
from rules.adnd.sheet import Fighter, Weapon
from rules.adnd.tables import Rules
from rules.screen.actions import Badge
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


def summary(fighter: Fighter, rules: Rules) -> list[Phrase]:
    ac, full_hp = blow.own_ac(fighter, rules).total, fighter.sheet.full_hp
    thac0 = thac0_sum(blow.attack_of(fighter, fighter.weapon, rules), rules).total
    return [
        Message("adnd.characters.points", hp=fighter.hp, full_hp=full_hp, ac=ac),
        Message("adnd.characters.armed", weapon=weapon_name(fighter.weapon, rules), thac0=thac0),
    ]


def standing(fighter: Fighter, rules: Rules) -> dict[str, Argument]:
    return {
        "wounds": fighter.condition.hp_lost,
        "in_hand": weapon_name(fighter.weapon, rules),
        "state": [badge.text for badge in condition_badges(fighter, rules)],
    }


def condition_badges(fighter: Fighter, rules: Rules) -> Iterator[Badge]:
    condition = fighter.condition
    if second := fighter.second_weapon:
        yield Badge(say("badge.second_weapon", weapon=weapon_name(second, rules)))
    if blow.is_shield_unused(fighter):
        yield Badge(say("badge.no_shield"))
    if condition.loading:
        yield Badge(say("badge.unloaded"))
    if modifier := condition.modifier + fighter.round.aim.modifier:
        yield Badge(say("badge.modifier", by=modifier))
    if condition.damage_modifier:
        yield Badge(say("badge.damage_modifier", by=condition.damage_modifier))
    yield from (Badge(Message(f"adnd.attack_modifiers.{name}")) for name in condition.situations)
