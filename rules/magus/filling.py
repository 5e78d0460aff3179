"""What each calculator takes from a character."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial

from rules.errors import InputError
from rules.fields import Inputs
from rules.magus import blow, gear
from rules.magus.calculators import damage
from rules.magus.fight import harm
from rules.magus.fight.state import Context, Fight
from rules.magus.hitting import MELEE
from rules.magus.sheet import Fighter, Weapon, Weather
from rules.magus.tables import Rules
from rules.magus.terms import total
from rules.magus.words import weapon_name
from rules.table.filling import Figures, Slot, Slots, under
from rules.wording import Message, Phrase


def _arms(
    fighter: Fighter, rules: Rules, suits: Callable[[Weapon], bool] = lambda weapon: True
) -> dict[str, Phrase]:
    weapons, held = [*fighter.sheet.weapons], gear.hands(fighter, rules).leading
    if held.id == gear.BARE_HANDS or all(each.kind != MELEE for each in weapons):
        weapons.append(gear.bare_hands(rules))
    weapons.sort(key=lambda each: each != held)
    return {each.id: weapon_name(each, rules) for each in weapons if suits(each)}


_MELEE = partial(_arms, suits=lambda weapon: weapon.kind == MELEE)
_RANGED = partial(_arms, suits=lambda weapon: weapon.kind != MELEE)


def _holding(fighter: Fighter, rules: Rules, weapon_id: str) -> tuple[Fighter, gear.Hands]:
    """With the chosen weapon drawn, into the other hand if the weapon arm is lost."""
    if weapon_id != gear.hands(fighter, rules).leading.id:
        second = weapon_id if fighter.has_lost("weapon_arm") else fighter.condition.second
        fighter = fighter.with_condition(wielded=weapon_id, second=second)
    hands = gear.hands(fighter, rules)
    if unknown := gear.unknown_kind(hands.leading, rules):
        raise InputError("character", unknown)
    return fighter, hands


def _paralysis(fighter: Fighter, *, can_strike: bool = True) -> str:
    """The one paralysis that a calculator takes: that which matters most."""
    if fighter.is_down:
        return "full"
    if not can_strike:
        return "weapon_arm"
    return "leg" if fighter.has_lost("leg") else "none"


def _attacker(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    fighter, hands = _holding(fighter, rules, weapon_id)
    return {
        "weapon": hands.leading.preset,
        "te": blow.armed_value(fighter.sheet, hands.leading),
        "attacker_size": str(hands.leading.size),
        "riding": fighter.sheet.riding,
        "paralysis": _paralysis(fighter, can_strike=bool(hands.striking)),
        "situations": [*fighter.condition.situations],
        "te_modifier": total(blow.modifiers(fighter, "attack")),
    }


def _defender(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    """A lost arm is already missing from the hands' VÉ."""
    fighter, hands = _holding(fighter, rules, weapon_id)
    return {
        "defender_weapon": hands.leading.preset,
        "shield": fighter.sheet.shield if hands.has_shield else "",
        "ve": blow.armed_ve(fighter, rules),
        "secret_ve": False,
        "weapon_ve": max(hands.weapon_ve, 0),
        "shield_ve": max(hands.other_ve, 0),
        "defender_size": str(hands.leading.size),
        "defender_riding": fighter.sheet.riding,
        "defender_paralysis": _paralysis(fighter),
        "defender_situations": [*fighter.condition.situations],
        "stance": fighter.condition.stance,
        "ve_modifier": 0 if fighter.is_down else total(blow.modifiers(fighter, "ve")),
        **_outnumbered(fighter, rules, weapon_id),
    }


def _outnumbered(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    guards = _holding(fighter, rules, weapon_id)[1].guards_with_both
    return {"two_weapons": guards, "battle_experience": fighter.sheet.battle_experience}


def _shooter(fighter: Fighter, rules: Rules, weapon_id: str | None = None) -> Figures:
    weapon, can_strike = Weapon(), True
    if weapon_id is not None:
        fighter, hands = _holding(fighter, rules, weapon_id)
        weapon, can_strike = hands.main, bool(hands.striking)
    return {
        "weapon": weapon.preset,
        "ce": fighter.sheet.ce + weapon.value,
        "range": weapon.range,
        "disabled": fighter.is_down or not can_strike,
        "situations": [*blow.circumstances(fighter).situations],
        "ce_modifier": total(blow.modifiers(fighter, "attack")),
    }


def _target(fighter: Fighter, rules: Rules) -> Figures:
    mark = blow.mark(fighter, 0, Weather(), rules)
    return {"size": mark.size, "behaviour": mark.behaviour, "martial_ve": mark.martial_ve}


def _striker(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    weapon = _holding(fighter, rules, weapon_id)[1].leading
    return {
        "weapon": weapon.preset,
        "dice": blow.damage_dice(fighter, weapon).written(),
        "cutting": weapon.cutting,
        "attack_kind": gear.attack_kind(weapon, rules),
    }


def _victim(fighter: Fighter, rules: Rules) -> Figures:
    return {"armour": fighter.sheet.armour, **blow.victim_of(fighter)._asdict()}


def _wound(
    fight: Fight, context: Context, before: Fighter, inputs: Inputs, outputs: Mapping[str, object]
) -> Fight:
    """Deals the blow to the victim as the calculator shows them, once it is final."""
    assert isinstance(inputs, damage.DamageInputs)
    dealt, victim, taken = outputs.get("damage"), damage.victim_of(inputs), damage.blow_of(inputs)
    if not isinstance(dealt, int) or victim.fp is None or victim.ep is None:
        return fight
    after, _ = harm.struck(before, harm.Harm(dealt, blow=taken), context, "suffered", victim)
    return fight.with_fighters(after)


def _entrant(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    fighter, hands = _holding(blow.at_next_initiative(fighter), rules, weapon_id)
    entrant = blow.entrant(fighter)
    return {
        "name": fighter.name,
        "ke": entrant.ke + blow.armed_ke(fighter.sheet, hands.leading),
        "wounded": entrant.wounded,
        "size_bonus": entrant.size_bonus,
        "situations": [*entrant.situations],
        "ke_modifier": total(blow.modifiers(fighter, "ke")),
    }


def _caster(fighter: Fighter, rules: Rules) -> Figures:
    return {"magic_skill": fighter.sheet.magic_skill, "casting_segments": fighter.casting_segments}


def _swinging(fighter: Fighter, weapon: Weapon, rules: Rules) -> Figures:
    return {
        "weapon": weapon.preset,
        "attack_segments": gear.attack_segments(weapon, rules),
        "weapon_skill": fighter.sheet.weapon_skill,
    }


def _rival(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    weapon = _holding(fighter, rules, weapon_id)[1].leading
    return {**_swinging(fighter, weapon, rules), "speed": fighter.sheet.speed}


def _timed(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    _, hands = _holding(fighter, rules, weapon_id)
    weapon = hands.leading
    return {
        **_swinging(fighter, weapon, rules),
        "activity": "melee" if weapon.kind == MELEE else "shooting",
        "weapon_kind": weapon.kind,
        "two_weapons": len(hands.striking) > 1,
        "second_segments": gear.attack_segments(hands.second or weapon, rules),
        "casting_segments": max(fighter.casting_segments, 1),
        "skill_attacks": fighter.sheet.skill_attacks,
    }


def _runner(fighter: Fighter, rules: Rules) -> Figures:
    """A speed from a paper sheet has the MGT taken off already."""
    sheet, parts = fighter.sheet, fighter.sheet.counted_parts
    if not parts:
        return {"armour": "", "shield": "", "speed": sheet.speed, "mgt": 0, "shield_mgt": 0}
    worn = {"armour": sheet.armour, "shield": sheet.shield}
    return {**worn, "speed": parts.own_speed, "mgt": parts.mgt, "shield_mgt": parts.shield_mgt}


def _made_up(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    sheet, hands = fighter.sheet, _holding(fighter, rules, weapon_id)[1]
    if not sheet.counted_parts:
        raise InputError("character", Message("filling.no_parts", name=fighter.name))
    parts, weapon = asdict(sheet.counted_parts), hands.main
    return {
        "weapon": weapon.preset,
        "armour": sheet.armour,
        "shield": sheet.shield,
        "level": sheet.level,
        "caster": sheet.caster,
        "speed": parts.pop("own_speed"),
        **parts,
        "weapon_ke": weapon.ke,
        "weapon_te": weapon.value if weapon.kind == MELEE else 0,
        "weapon_ve": hands.weapon_ve,
        "weapon_ce": 0 if weapon.kind == MELEE else weapon.value,
        "shield_ve": max(hands.other_ve, 0),
    }


def _option(fighter: Fighter, rules: Rules, weapon_id: str) -> Figures:
    sheet, hands = fighter.sheet, _holding(fighter, rules, weapon_id)[1]
    weapon, second = hands.leading, hands.second if len(hands.striking) > 1 else None
    return {
        "weapon": weapon.preset,
        "second_weapon": second.preset if second else "",
        "name": weapon.name,
        "weapon_value": weapon.value,
        "dice": blow.damage_dice(fighter, weapon).written(),
        "weapon_kind": weapon.kind,
        "size": str(weapon.size),
        "attack_segments": gear.attack_segments(weapon, rules),
        "attacks": sheet.skill_attacks if sheet.skill_attacks and weapon.kind == MELEE else None,
        "riding": sheet.riding,
        "second_dice": blow.damage_dice(fighter, second).written() if second else "",
        "second_value": second.value if second else 0,
        "second_segments": gear.attack_segments(second or weapon, rules),
    }


def _comparing(fighter: Fighter, rules: Rules, first: str, second: str) -> Figures:
    return {
        "te": fighter.sheet.te,
        "ce": fighter.sheet.ce,
        **under("first", _option(fighter, rules, first)),
        **under("second", _option(fighter, rules, second)),
    }


def _compared_on(fighter: Fighter, rules: Rules) -> Figures:
    return {
        "armour": fighter.sheet.armour,
        "sfe": fighter.sheet.sfe,
        "ve": max(total(blow.defence_terms(fighter, rules)), 0),
        "defender_size": str(gear.hands(fighter, rules).leading.size),
    }


_ENTERING = ("wounded", "size_bonus", "situations", "ke_modifier")

SLOTS: Slots = {
    "attack": (
        Slot("attacker", _attacker, _MELEE, loose=("situations", "te_modifier")),
        Slot("defender", _defender, _arms, loose=("defender_situations", "stance", "ve_modifier")),
    ),
    "aiming": (
        Slot("attacker", _shooter, _RANGED, loose=("situations", "ce_modifier")),
        Slot("defender", _target, loose=("behaviour",), circumstances=("ve_modifier",)),
    ),
    "damage": (
        Slot("attacker", _striker, _arms),
        Slot("defender", _victim, points=("fp", "ep"), wound=_wound),
    ),
    "initiative": (Slot("party", _entrant, _arms, rows="combatants", loose=_ENTERING),),
    "outnumbered": (Slot("defender", _outnumbered, _arms),),
    "spell_race": (
        Slot("caster", _caster, loose=("casting_segments",)),
        Slot("attacker", _rival, _arms),
    ),
    "timeline": (Slot("character", _timed, _arms, loose=("activity", "casting_segments")),),
    "movement": (Slot("character", _runner, circumstances=("stamina",)),),
    "combat_values": (Slot("attacker", _made_up, _arms, decisive=None),),
    "compare": (Slot("attacker", _comparing, _arms, choices=2), Slot("defender", _compared_on)),
}
