"""What each calculator takes from a character. It has one box for all the modifiers to a sum."""

from rules.adnd import blow
from rules.adnd.attack import MELEE, Attack, attack_bonus
from rules.adnd.fight.harm import changed
from rules.adnd.sheet import Context, Fight, Fighter, Weapon
from rules.adnd.tables import Rules
from rules.adnd.tactics import TACTICS
from rules.adnd.words import weapon_name
from rules.fields import Inputs
from rules.screen.forms import Values
from rules.table.effects import added_by
from rules.table.filling import Figures, Slot, Slots, under
from rules.wording import Phrase


def _arms(fighter: Fighter, rules: Rules) -> dict[str, Phrase]:
    weapons = sorted(fighter.sheet.weapons, key=lambda each: each is not fighter.weapon)
    return {each.id: weapon_name(each, rules) for each in weapons}


def _holding(fighter: Fighter, weapon_id: str) -> Fighter:
    return fighter.wielding(fighter.sheet.weapon(weapon_id))


def _modifier(fighter: Fighter, weapon: Weapon, rules: Rules) -> int:
    """Without the range, the charge and the like, which have inputs of their own."""
    attack = blow.attack_of(fighter, weapon, rules)
    own = Attack(0, attack.modifier, situations=attack.situations, effects=attack.effects)
    return attack_bonus(rules, own).total


def _ac(fighter: Fighter) -> int:
    """Before a parry, a charge or a sprint, which the calculator counts."""
    defence = blow.defence_of(fighter)
    return defence.ac + added_by(defence.effects)


def _attacker(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    blow.check_can_attack(fighter, rules)
    fighter = _holding(fighter, weapon_id)
    weapon = fighter.weapon
    attack, row = blow.attack_of(fighter, weapon, rules), rules.weapons.get(weapon.weapon)
    short, medium, long = (row.short, row.medium, row.long) if row else (0, 0, 0)
    return {
        "weapon": weapon.weapon,
        "polearm": "yes" if weapon.polearm else "no",
        "attacker_class": "none",
        "thac0": attack.thac0,
        "modifier": _modifier(fighter, weapon, rules),
        "charging": attack.charging,
        "range": "measured" if long and attack.range == "short" else attack.range,
        "short_range": short or 0,
        "medium_range": medium or 0,
        "long_range": long or 0,
    }


def _defender(fighter: Fighter, rules: Rules) -> Figures:
    defence, situations = blow.defence_of(fighter), fighter.condition.situations
    return {
        "armour": "",
        "armour_ac": None,
        "secret_ac": False,
        "ac": _ac(fighter),
        "target_action": defence.action,
        "target_level": defence.level,
        "target_warrior": defence.warrior,
        "target_dex_bonus": defence.dex_bonus,
        "target_shield_bonus": defence.shield_bonus,
        "situations": [each for each in situations if each not in blow.ATTACKER_SITUATIONS],
    }


def _striker(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    weapon = fighter.sheet.weapon(weapon_id)
    hit = blow.blow_of(fighter, weapon)
    return {
        "weapon": weapon.weapon,
        "dice": weapon.dice,
        "dice_large": weapon.dice_large or weapon.dice,
        "bonus": hit.bonus + added_by(hit.effects),
    }


def _victim(fighter: Fighter, rules: Rules) -> Figures:
    return {"hp": fighter.hp, "target_size": fighter.sheet.size}


def _wound(
    fight: Fight, context: Context, fighter: Fighter, inputs: Inputs, outputs: Values
) -> Fight:
    """The hit points that are left include earlier hits that were not written down."""
    left = outputs.get("hp", fighter.hp)
    return fight if left == fighter.hp else changed(fight, context, fighter, left - fighter.hp)


def _entrant(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    fighter = _holding(fighter, weapon_id)
    declared = blow.declaration(fighter)
    return {
        "weapon": fighter.weapon.weapon,
        "name": fighter.name,
        "speed": declared.speed,
        "modifier": declared.total - declared.speed,
        "attacks": blow.attack_rate(fighter, rules),
    }


def _mover(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    fighter = _holding(fighter, weapon_id)
    return {
        "weapon": fighter.weapon.weapon,
        "move": fighter.sheet.move,
        "attacks": blow.melee_rate(fighter.sheet, fighter.weapon, rules),
        "two_weapons": fighter.second_weapon is not None,
        "rate_of_fire": fighter.weapon.rate_of_fire,
    }


def _option(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    fighter = _holding(fighter, weapon_id)
    weapon, second = fighter.weapon, fighter.second_weapon
    hit = second and blow.blow_of(fighter, second)
    return {
        **_striker(fighter, rules, weapon_id),
        "name": weapon.name,
        "tactic": TACTICS[0],
        "range": MELEE if weapon.melee else "short",
        "attacks": blow.melee_rate(fighter.sheet, weapon, rules),
        "rate_of_fire": weapon.rate_of_fire or 1,
        "modifier": _modifier(fighter, weapon, rules),
        "polearm": weapon.polearm,
        "second_dice": hit.dice._replace(bonus=hit.flat_bonus).written() if hit else "",
        "second_modifier": _modifier(fighter, second, rules) if second else 0,
    }


def _comparing(fighter: Fighter, rules: Rules, first: str, second: str) -> Figures:
    return {
        "thac0": fighter.sheet.thac0,
        **under("first", _option(fighter, rules, first)),
        **under("second", _option(fighter, rules, second)),
    }


def _compared_on(fighter: Fighter, rules: Rules) -> Figures:
    dex_bonus = blow.defence_of(fighter).dex_bonus
    return {"ac": _ac(fighter), "target_size": fighter.sheet.size, "target_dex_bonus": dex_bonus}


_TACTICS = ("first.tactic", "first.range", "second.tactic", "second.range")

SLOTS: Slots = {
    "attack": (
        Slot(
            "attacker", _attacker, _arms, loose=("range", "charging"), circumstances=("covering",)
        ),
        Slot(
            "defender", _defender, loose=("target_action", "situations"), circumstances=("cover",)
        ),
    ),
    "damage": (
        Slot("attacker", _striker, _arms),
        Slot("defender", _victim, points=("hp",), wound=_wound),
    ),
    "initiative": (Slot("party", _entrant, _arms, rows="combatants", loose=("modifier",)),),
    "movement": (Slot("character", _mover, _arms),),
    "compare": (
        Slot("attacker", _comparing, _arms, choices=2, loose=_TACTICS),
        Slot("defender", _compared_on),
    ),
}
