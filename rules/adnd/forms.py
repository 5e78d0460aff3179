"""The forms of the fight: a sheet's figures, and the few numbers that change in play."""

from collections.abc import Mapping

from rules.adnd import equipment, fields
from rules.adnd.sheet import NO_ARMOUR, Sheet, Weapon, armour_acs
from rules.adnd.tables import Rules
from rules.adnd.words import say
from rules.errors import InputError
from rules.fields import DiceField, Flag, Inputs, Integer, Number, Preset, Rows, Text
from rules.records.codec import Record
from rules.records.copying import replace
from rules.screen.forms import Values, filled, values_of
from rules.table.counters import SPENDING_FORM, SpendingInputs, cost_field, counter_field
from rules.table.editor import FighterInputs
from rules.table.effects import EFFECT_FORM, Effects
from rules.table.game import REST_FORM, SHEET_FORM
from rules.table.person import MOST_WEAPONS, with_ids
from rules.table.spells import dice_field
from rules.wording import Message, readable

EFFECTS = Effects(
    ("attack", "ac", "initiative", "damage"), "adnd.fight.modifies", {"hp": say("hp")}
)

_MOST_HP = 10_000


def _armour_name(name: str, rules: Rules) -> Message:
    return Message("adnd.sheet.unarmoured" if name == NO_ARMOUR else f"adnd.armour.{name}")


def _weapon_figures(row: equipment.Weapon) -> Mapping[str, object]:
    uses = {"melee": row.melee, "polearm": row.polearm, "two_handed": row.two_handed}
    rate_of_fire = row.rate_of_fire or 0
    return {**fields.damage_dice_of(row), "speed": row.speed, "rate_of_fire": rate_of_fire, **uses}


class WeaponInputs(Inputs):
    weapon = fields.weapon_preset(_weapon_figures, start="dagger")
    dice = fields.DamageDice()
    speed = Integer(0, 100, required=True)
    modifier = fields.modifier_field(fold="weapon")
    bonus = fields.modifier_field(fold="weapon")
    attacks = fields.OptionalRate(fold="weapon")
    rate_of_fire = fields.Rate(default=0, fold="weapon")
    dice_large = fields.DamageDice(fold="weapon")
    name = Text(fold="weapon")
    melee = Flag(fold="weapon")
    polearm = Flag(fold="weapon")
    two_handed = Flag(fold="weapon")
    counter = counter_field("weapon", fold="cost")
    cost = cost_field("weapon", fold="cost")


class SheetInputs(FighterInputs):
    full_hp = Integer(1, _MOST_HP, required=True)
    thac0 = fields.thac0_field(required=True)
    armour = Preset(lambda rules: {name: {} for name in armour_acs(rules)}, labels=_armour_name)
    ac = fields.ac_field(required=True, shown_when={"armour": ("",)})
    dex_adjustment = Integer(-20, 20)
    shield_bonus = Integer(0, 20)
    weapons = Rows(WeaponInputs, most=MOST_WEAPONS)
    level = Integer(0, 100, required=True, fold="more")
    move = Number(0, 1000, required=True, fold="more")
    initiative_modifier = fields.modifier_field(fold="more")
    size = fields.target_size_field(fold="more")
    warrior = Flag(fold="more")
    spell_dice = dice_field(fold="more")
    spell_counter = counter_field("spell", fold="counters")
    spell_cost = cost_field("spell", fold="counters")


class SpellInputs(Inputs):
    casting_time = Integer(0, 100, required=True)
    spell_dice = dice_field()
    spell_cost = cost_field("spell", help=Message("fight.counter.help.this_cost"))


class LongActionInputs(Inputs):
    turns = Integer(0, 1000)
    rounds = Integer(0, 10_000)


class HitPointInputs(Inputs):
    damage = Integer(0, _MOST_HP)
    healing = Integer(0, _MOST_HP)


class HarmInputs(Inputs):
    harm = DiceField()


class HealingInputs(Inputs):
    healed = DiceField()


class DamageInputs(Inputs):
    total = Integer(0, _MOST_HP, required=True)


class InitiativeInputs(Inputs):
    initiative = Integer(-1000, 1000, required=True)


class ModifierInputs(Inputs):
    aim_modifier = fields.modifier_field()


class RestInputs(Inputs):
    """The rules give no rate of recovery, so the GM does."""

    hp_regained = Integer(0, _MOST_HP)
    in_full = Flag()


FORMS: dict[str, type[Inputs]] = {
    SHEET_FORM: SheetInputs,
    REST_FORM: RestInputs,
    "spell": SpellInputs,
    "long_action": LongActionInputs,
    "hit_points": HitPointInputs,
    "damage": DamageInputs,
    "harm": HarmInputs,
    "healing": HealingInputs,
    EFFECT_FORM: EFFECTS.form,
    SPENDING_FORM: SpendingInputs,
    "initiative": InitiativeInputs,
    "modifier": ModifierInputs,
}


def sheet_values(sheet: Sheet, rules: Rules) -> Record:
    """A weapon or an armour whose row the site lacks keeps its figures, as one typed by hand."""
    weapons = tuple(_without_lost_row(each, rules) for each in sheet.weapons)
    armour = sheet.armour if sheet.armour in armour_acs(rules) else ""
    return values_of(replace(sheet, weapons=weapons, armour=armour), SheetInputs)


def edited_sheet(sheet: Sheet, values: Values, rules: Rules) -> Sheet:
    inputs = SheetInputs(values, rules)
    if not inputs.weapons:
        raise InputError("weapons", say("error.no_weapon"))
    for place, weapon in enumerate(inputs.weapons):
        if weapon.dice is None:
            raise InputError(f"weapons.{place}.dice", Message("adnd.error.no_dice"))
        if not (weapon.melee or weapon.rate_of_fire):
            raise InputError(f"weapons.{place}.melee", say("error.no_use"))
    after = filled(sheet, inputs).with_armour_ac(rules)
    return replace(after, weapons=with_ids(after.weapons, sheet.weapons))


def _without_lost_row(weapon: Weapon, rules: Rules) -> Weapon:
    if weapon.weapon in rules.weapons:
        return weapon
    return replace(weapon, weapon="", name=weapon.name or readable(weapon.weapon))
