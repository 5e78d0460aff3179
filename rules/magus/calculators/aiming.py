"""The Célzó Dobás: what a shot needs, and what a roll comes to."""

from math import ceil

from rules.calculator import Calculator, roll_missing
from rules.errors import InputError
from rules.fields import Flag, Inputs, Number, OptionalInteger, Roll
from rules.magus import fields
from rules.magus.aiming import Target, aim_terms, shot_kind, target_terms
from rules.magus.explain import attack as explain
from rules.magus.hitting import BOW, Strike, turning_ves
from rules.magus.melee import called_shot_terms
from rules.magus.numbers import K100
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import Circumstances
from rules.magus.tables import Rules
from rules.magus.terms import modifier, total
from rules.pictures import Curve
from rules.result import Note, Result
from rules.wording import Message

_CURVE_STEP = 50


class AimingInputs(Inputs):
    ce = fields.combat_value(start=45)
    distance = Number(0, fields.FARTHEST, step=5, start=20, role="circumstance")
    behaviour = fields.ve_choice("behaviour", start="erratic", role="circumstance")
    martial_ve = OptionalInteger(
        0, fields.HIGHEST_VALUE, shown_when={"behaviour": ("dodging",)}, role="circumstance"
    )
    roll = Roll(K100)
    size = fields.ve_choice("target_sizes", default="human", fold="target", role="circumstance")
    called_shot = fields.ve_choice("called_shots", fold="target", role="circumstance")
    ve_modifier = fields.own_modifier(fold="target", role="circumstance")
    rain = fields.ve_choice("rain", fold="weather", role="circumstance")
    wind = fields.ve_choice("wind", fold="weather", role="circumstance")
    fog = fields.ve_choice("fog", fold="weather", role="circumstance")
    situations = fields.situations_field("ce", fold="situations", role="circumstance")
    ce_modifier = fields.own_modifier(fold="situations", role="circumstance")
    disabled = Flag(fold="situations", role="circumstance")
    weapon = fields.weapon_preset(ranged=lambda row, rules: {"range": row.range}, fold="weapon")
    range = OptionalInteger(0, fields.FARTHEST, step=10, fold="weapon")


def calculate(inputs: AimingInputs, rules: Rules) -> Result:
    fields.check_may_attack("ce", inputs.situations, rules)
    if inputs.disabled:
        raise InputError("disabled", Message("magus.error.cannot_shoot"))
    ce = aim_terms(inputs.ce, Circumstances(inputs.situations), rules)
    ce += modifier("term.gm_modifier", inputs.ce_modifier, Rule.SITUATIONS)
    weather = inputs.rain, inputs.wind, inputs.fog
    target = Target(inputs.distance, inputs.behaviour, inputs.size, *weather, inputs.martial_ve)
    added = called_shot_terms(inputs.called_shot, rules)
    added += modifier("term.gm_modifier", inputs.ve_modifier, Rule.TARGET_SIZE)
    weapon_kind = rules.ranged_weapons[inputs.weapon].kind if inputs.weapon else None
    kind = shot_kind(weapon_kind, rules) if weapon_kind else BOW
    attempt = explain.Attempt(kind, ce, target_terms(target, rules) + added)
    known = fields.for_damage(inputs.weapon, kind, inputs.situations, rules)
    result = explain.in_full(attempt, inputs.roll, inputs.called_shot, known, rules)
    if inputs.range is not None and inputs.distance > inputs.range:
        too_far = Note(Message("magus.aiming.too_far", range=inputs.range), Rule.WEAPON_RANGE)
        result = result.plus(Result(notes=[too_far], rulings=[Ruled.BEYOND_RANGE]))
    prone = explain.prone_notes(inputs.situations, weapon_kind, rules)
    curve = _by_distance(attempt.strike, target, total(added), rules)
    return result.plus(Result(notes=prone, pictures=[curve]))


def _by_distance(strike: Strike, target: Target, added: int, rules: Rules) -> Curve:
    """The curve runs on to where only a 00 could hit, or past the target if that is farther."""
    near = total(target_terms(target._replace(distance=0, martial_ve=None), rules)) + added
    # A martial artist's own VÉ is a floor, under which coming closer gains nothing.
    floor = total(target_terms(target._replace(distance=0), rules)) + added
    reach = max(strike.value + K100 - near, ceil(target.distance), 1)
    end = ceil(reach / _CURVE_STEP) * _CURVE_STEP
    turns = {ve - near for ve in (floor, *turning_ves(strike.value, rules))}
    strikes = {
        metres: strike._replace(ve=max(near + metres, floor))
        for metres in sorted({0, end, *turns})
        if 0 <= metres <= end
    }
    series = explain.chance_series(strikes, rules)
    return Curve(Message("magus.aiming.curve"), series, "m", ceil(target.distance))


CALCULATOR = Calculator(
    "magus.aiming",
    AimingInputs,
    calculate,
    roll=roll_missing,
    refs=(Rule.AIMING_ROLL, Rule.TARGET_VE, Rule.BEHAVIOUR, Rule.TARGET_SIZE, Rule.WEATHER),
)
