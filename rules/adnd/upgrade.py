"""Splits the flat fighter of format 1 into a sheet, a condition and a round."""

from dataclasses import fields

from rules.adnd.attack_rate import class_attacks
from rules.adnd.blow import ATTACKER_SITUATIONS
from rules.adnd.sheet import Condition, Fighter, Round, Sheet, Weapon
from rules.adnd.tables import Rules
from rules.dice.notation import parse_dice
from rules.records.codec import Record, decode
from rules.records.copying import replace
from rules.table.person import Hit, with_ids

_READ_BY_THE_TABLE = ("id", "character", "counters", "effects")


def upgraded(flat: Record, parts: Record | None, scene: Record, rules: Rules) -> Fighter:
    old = {name: value for name, value in flat.items() if name not in _READ_BY_THE_TABLE}
    plan = dict(old.pop("plan", {}))
    first, second = plan.pop("weapon", 0), plan.pop("second_weapon", None)
    own_situations = (each for each in scene.get("situations", ()) if each in ATTACKER_SITUATIONS)
    condition = {
        "hp_lost": old.pop("wounds", 0),
        "loading": old.pop("loading", 0),
        "situations": sorted({*old.pop("conditions", ()), *own_situations}),
        "modifier": scene.get("modifier", 0),
        "damage_modifier": scene.get("damage_modifier", 0),
    }
    this_round = {each.name: old.pop(each.name) for each in fields(Round) if each.name in old}
    sheet = _sheet(old, parts, rules)
    condition["wielded"] = sheet.weapons[first].id
    condition["second"] = "" if second is None else sheet.weapons[second].id
    return Fighter(
        sheet=sheet,
        condition=decode(Condition, condition),
        round=decode(Round, this_round | {"plan": plan}),
    )


def upgraded_hit(fighter: Fighter, hand: int, old: Record, rules: Rules) -> Hit:
    weapon = (fighter.second_weapon if hand else None) or fighter.weapon
    is_doubled = weapon.polearm and old.get("hit_deed") == "charge"
    return Hit(weapon=weapon.id, hand=hand, marks=("doubled",) if is_doubled else ())


def _sheet(old: Record, parts: Record | None, rules: Rules) -> Sheet:
    figures = {name: old[name] for name in ("full_hp", "ac", "thac0")}  # These had no defaults.
    figures["dex_adjustment"] = -old.pop("dex_bonus", 0)
    figures["weapons"] = [each | {"weapon": each.get("weapon") or ""} for each in old["weapons"]]
    if parts is not None:
        figures |= {"entry": "parts", "character_class": "warrior", **parts}
    sheet = decode(Sheet, old | figures)
    return replace(sheet, weapons=with_ids([_weapon(each, sheet, rules) for each in sheet.weapons]))


def _weapon(weapon: Weapon, sheet: Sheet, rules: Rules) -> Weapon:
    """One attack was the default. It now follows the level, unless that changes a paper sheet."""
    by_level = class_attacks(rules.numbers, sheet.level, warrior=sheet.warrior)
    attacks = 1 if weapon.attacks is None else weapon.attacks
    follows_level = attacks == 1 and (by_level == 1 or sheet.entry == "parts")
    return replace(
        weapon,
        dice=parse_dice(weapon.dice).written(),
        dice_large=weapon.dice_large and parse_dice(weapon.dice_large).written(),
        attacks=None if follows_level else attacks,
        two_handed=weapon.from_table(rules).two_handed,
    )
