"""Reads a fighter of format 1, in which the sheet, the condition and the round were one record."""

from dataclasses import fields, replace

from rules.magus.gear import hands
from rules.magus.sheet import Condition, Fighter, Parts, Round, Sheet, Weapon
from rules.magus.tables import Rules
from rules.records.codec import Record, decode
from rules.table.person import Hit, with_ids

# The table reads these itself.
_SHARED = ("id", "character", "counters", "effects")
# A play page's scene held its own copy of these.
_FROM_SCENE = ("situations", "stance", "ke_modifier", "attack_modifier", "ve_modifier")
_MARKS = {"has_overstruck": "overstrike", "has_rolled_00": "roll_00"}
_RENAMED = {"lost_ep": "last_next_round", "target_condition": "target_state"}


def upgraded(fighter: Record, parts: Record | None, scene: Record, rules: Rules) -> Fighter:
    flat = {_RENAMED.get(name, name): fighter[name] for name in fighter if name not in _SHARED}
    flat |= flat.pop("now", {})
    for name in _FROM_SCENE:
        if name in scene and flat.get(name) in (None, [], 0, Condition.stance):
            flat[name] = scene[name]
    if scene.get("wounded"):
        flat["last_next_round"] = True

    reloads = [each.get("loaded_at", 0) for each in flat.get("weapons", [])]
    sheet = _sheet(flat, parts or {}, rules)
    ids = dict(enumerate(each.id for each in sheet.weapons))
    wielded = flat.get("wielded", 0)
    flat |= {
        "fp_lost": max(sheet.max_fp - flat.pop("fp", 1), 0),
        "ep_lost": max(sheet.max_ep - flat.pop("ep", 1), 0),
        "wielded": ids.get(wielded, "") if wielded else "",
        "second": ids.get(flat.get("second", -1), ""),
        "loaded_at": {ids[place]: at for place, at in enumerate(reloads) if at},
        "is_open": bool(flat.get("rank")),
    }
    condition = decode(Condition, _taken(flat, Condition))
    # All that is left must be the round's.
    return Fighter(side=sheet.side, sheet=sheet, condition=condition, round=decode(Round, flat))


def upgraded_hit(fighter: Fighter, hand: int, old: Record, rules: Rules) -> Hit:
    held = hands(fighter, rules)
    weapon = held.striking[-1] if hand and held.striking else held.leading
    marks = tuple(mark for name, mark in _MARKS.items() if old.get(name))
    return Hit(weapon=weapon.id, hand=hand, marks=marks)


def _sheet(flat: Record, old_parts: Record, rules: Rules) -> Sheet:
    makeup = old_parts.get("makeup")
    parts = None if makeup is None else decode(Parts, makeup)
    weapons = [_weapon(each, parts, rules) for each in flat.pop("weapons", [])]
    more = {name: value for name, value in old_parts.items() if name != "makeup"}
    return replace(
        decode(Sheet, _taken(flat, Sheet) | more),
        weapons=with_ids(weapons),
        usually_casts=flat.get("plan") == "spell",
        entry="parts" if parts else "bare",
        parts=parts,
    )


def _weapon(old: Record, parts: Parts | None, rules: Rules) -> Weapon:
    """Its KÉ had the skill's bonus in it, and nothing said whether it takes two hands."""
    weapon = decode(Weapon, {name: value for name, value in old.items() if name != "loaded_at"})
    row = rules.melee_weapons.get(weapon.preset)
    ke = weapon.ke - (parts.skill_ke if parts else 0)
    return replace(weapon, ke=ke, two_handed=bool(row and row.two_handed))


def _taken(flat: Record, kind: type[Sheet | Condition]) -> Record:
    return {each.name: flat.pop(each.name) for each in fields(kind) if each.name in flat}
