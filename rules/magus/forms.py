"""The forms of the fight: a fighter's figures, and the few numbers that change in play."""

from collections.abc import Mapping

from rules.errors import InputError
from rules.fields import (
    Choice,
    DiceField,
    Flag,
    Inputs,
    Integer,
    Number,
    OptionalInteger,
    Preset,
    Roll,
    Rows,
    Text,
)
from rules.magus import fields, gear
from rules.magus.gear import preset_weapon
from rules.magus.hitting import MELEE
from rules.magus.numbers import K10
from rules.magus.sheet import LARGEST_SIZE, Fighter, Sheet, Weapon
from rules.magus.tables import Rules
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
    ("attack", "ve", "ke", "damage"), "magus.fight.modifies", {"fp": "Fp", "ep": "Ép"}
)

_MOST_POINTS = 1000
_HIGHEST_DAMAGE = 10_000
_IN_MELEE = {"kind": (MELEE,)}


def _weapon_presets(rules: Rules) -> dict[str, Mapping[str, object]]:
    return {
        name: {
            figure: value
            for figure, value in values_of(preset_weapon(name, rules), WeaponInputs).items()
            if figure not in ("preset", "name", "counter", "cost")
        }
        for name in (*rules.melee_weapons, *rules.ranged_weapons)
    }


class WeaponInputs(Inputs):
    preset = Preset(_weapon_presets, labels=fields.weapon_name, groups=fields.weapon_group)
    name = Text(fold="figures")
    kind = Choice(
        lambda rules: [MELEE, *rules.reload_times], labels="magus.reload_times", fold="figures"
    )
    dice = DiceField(plain=True, fold="figures")
    ke = fields.weapon_bonus(fold="figures")
    value = fields.weapon_bonus(fold="figures")
    ve = fields.weapon_bonus(fold="figures")
    size = Integer(1, LARGEST_SIZE, required=True, fold="figures", shown_when=_IN_MELEE)
    segments = OptionalInteger(1, fields.LONGEST_ACTION, fold="figures", shown_when=_IN_MELEE)
    cutting = Flag(fold="figures")
    two_handed = Flag(fold="figures", shown_when=_IN_MELEE)
    range = OptionalInteger(0, fields.FARTHEST, step=10, fold="figures")
    counter = counter_field("weapon", fold="cost")
    cost = cost_field("weapon", fold="cost")


class FiguresInputs(FighterInputs):
    max_fp = Integer(1, _MOST_POINTS, required=True)
    max_ep = Integer(1, _MOST_POINTS, required=True)
    ke = fields.combat_value(required=True)
    te = fields.combat_value(required=True)
    ve = fields.combat_value(required=True)
    ce = fields.combat_value(required=True)
    weapons = Rows(WeaponInputs, most=MOST_WEAPONS)
    armour = fields.armour_preset("sfe")
    sfe = fields.combat_value()
    shield = fields.shield_preset("ve")
    shield_ve = fields.combat_value()

    weapon_skill = fields.skill(fold="skills")
    magic_skill = fields.skill(fold="skills")
    spell_dice = dice_field(fold="skills")
    spell_counter = counter_field("spell", fold="counters")
    spell_cost = cost_field("spell", fold="counters")
    casting_segments = Integer(1, fields.LONGEST_ACTION, fold="skills")
    usually_casts = Flag(fold="skills")
    battle_experience = fields.skill(fold="skills")
    riding = fields.skill(fold="skills")
    skill_attacks = Integer(0, 20, fold="skills")
    two_weapon_skill = Flag(fold="skills")
    shield_skill = Flag(fold="skills")
    martial_artist = Flag(fold="skills")

    speed = fields.skill(required=True, fold="more")
    target_size = fields.ve_choice("target_sizes", default="human", fold="more")
    npc = Flag(fold="more", shown_when={"side": ("party",)})


class PointsInputs(Inputs):
    fp = Integer(0, _MOST_POINTS, required=True)
    ep = Integer(0, _MOST_POINTS, required=True)
    ke_modifier = fields.own_modifier(fold="modifiers")
    attack_modifier = fields.own_modifier(fold="modifiers")
    ve_modifier = fields.own_modifier(fold="modifiers")
    lost_ep = Flag(fold="timers")
    wounded = Flag(fold="timers")
    size_bonus = fields.skill(fold="timers")
    rested_at = Integer(0, fields.LONGEST_ACTION, fold="timers")
    loaded_at = Integer(0, fields.LONGEST_ACTION, fold="timers")
    rounds_to_live = OptionalInteger(0, fields.LONGEST_ACTION, fold="timers")


class DamageInputs(Inputs):
    total = Integer(0, _HIGHEST_DAMAGE, required=True)


class HarmInputs(Inputs):
    """Damage that comes from no attack roll: a spell, a fall, a trap."""

    harm = DiceField()
    to_ep = Flag()
    past_armour = Flag()


class HealingInputs(Inputs):
    healed_fp = DiceField()
    healed_ep = DiceField()


class SpellDiceInputs(Inputs):
    spell_dice = dice_field()
    spell_cost = cost_field("spell", help=Message("fight.counter.help.this_cost"))


class ShotInputs(Inputs):
    distance = Number(0, fields.FARTHEST, required=True, step=5)
    target_size = fields.ve_choice("target_sizes", default="human")
    shot_modifier = fields.own_modifier()
    rain = fields.ve_choice("rain")
    wind = fields.ve_choice("wind")
    fog = fields.ve_choice("fog")


class SpellInputs(Inputs):
    casting_segments = Integer(1, fields.LONGEST_ACTION, required=True)


class GapInputs(Inputs):
    gap = Integer(0, fields.FARTHEST)


class InitiativeInputs(Inputs):
    initiative_roll = Roll(K10, explodes=True, by_phone=False)


class RestInputs(Inputs):
    """The rules give no rate of recovery, so the GM does."""

    fp_regained = Integer(0, _MOST_POINTS)
    ep_regained = Integer(0, _MOST_POINTS)
    in_full = Flag()


FORMS: dict[str, type[Inputs]] = {
    SHEET_FORM: FiguresInputs,
    REST_FORM: RestInputs,
    "points": PointsInputs,
    "damage": DamageInputs,
    "harm": HarmInputs,
    "healing": HealingInputs,
    "spell_dice": SpellDiceInputs,
    EFFECT_FORM: EFFECTS.form,
    SPENDING_FORM: SpendingInputs,
    "shot": ShotInputs,
    "spell": SpellInputs,
    "gap": GapInputs,
    "initiative": InitiativeInputs,
}


def sheet_values(sheet: Sheet, rules: Rules) -> Values:
    """As on paper, where the KÉ has the skill in it. A row that the site lacks is not picked."""
    shown = replace(
        sheet,
        ke=sheet.ke + sheet.skill_ke,
        weapons=tuple(_shown_weapon(each, rules) for each in sheet.weapons),
        armour=sheet.armour if sheet.armour in rules.armour else "",
        shield=sheet.shield if sheet.shield in rules.shields else "",
        target_size=sheet.target_size if sheet.target_size in rules.target_sizes else "",
    )
    return values_of(shown, FiguresInputs)


def _shown_weapon(weapon: Weapon, rules: Rules) -> Weapon:
    """A weapon whose row the site lacks becomes the player's own, under that row's name."""
    if gear.unknown_kind(weapon, rules):
        weapon = replace(weapon, kind=MELEE)
    if gear.is_in_tables(weapon, rules):
        return weapon
    return replace(weapon, preset="", name=weapon.name or readable(weapon.preset))


def with_figures(sheet: Sheet, inputs: FiguresInputs, rules: Rules) -> Sheet:
    """The form cannot show a kind that the site lacks. That stays until a ranged one is picked."""
    for place, row in enumerate(inputs.weapons):
        if row.dice is None:
            raise InputError(f"weapons.{place}.preset", Message("magus.error.no_dice"))
    lacking = (each for each in sheet.weapons if gear.unknown_kind(each, rules))
    kinds = {_shown_weapon(each, rules).title: each.kind for each in lacking}
    after = filled(sheet, inputs)
    weapons = [
        replace(each, kind=kinds.get(each.title, MELEE)) if each.kind == MELEE else each
        for each in after.weapons
    ]
    return replace(after, weapons=with_ids(weapons, sheet.weapons))


def edited_in_fight(sheet: Sheet, typed: Values, rules: Rules) -> Sheet:
    """The fight's form has only the totals without a weapon."""
    return replace(with_figures(sheet, FiguresInputs(typed, rules), rules), entry="bare")


def points_values(fighter: Fighter, rules: Rules) -> Values:
    return {
        **values_of(fighter.condition, PointsInputs),
        **values_of(fighter.round, PointsInputs),
        **{"fp": fighter.fp, "ep": fighter.ep, "lost_ep": fighter.condition.last_next_round},
        "loaded_at": gear.loaded_at(fighter, rules),
    }
