"""The Célzó Dobás: what a shot needs, and what a roll comes to."""

from math import ceil

from rules.calculator import Calculator
from rules.dice.rolling import Generator, roll_die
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
from rules.magus.terms import modifier, rulings_of, sum_of, total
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
    called_shot = fields.called_shot_field(fold="target", role="circumstance")
    ve_modifier = fields.own_modifier(fold="target", role="circumstance")
    rain = fields.weather_field("rain", fold="weather", role="circumstance")
    wind = fields.weather_field("wind", fold="weather", role="circumstance")
    fog = fields.weather_field("fog", fold="weather", role="circumstance")
    situations = fields.situations_field("ce", fold="situations", role="circumstance")
    ce_modifier = fields.own_modifier(fold="situations", role="circumstance")
    disabled = Flag(fold="situations", role="circumstance")
    weapon = fields.weapon_preset(ranged=lambda row, rules: {"range": row.range}, fold="weapon")
    range = OptionalInteger(0, fields.FARTHEST, step=10, fold="weapon")


def calculate(inputs: AimingInputs, rules: Rules) -> Result:
    fields.check_may_attack("ce", inputs.situations, rules)
    if inputs.disabled:
        raise InputError("disabled", Message("magus.error.cannot_shoot"))
    target = Target(
        inputs.distance,
        inputs.behaviour,
        inputs.size,
        inputs.rain,
        inputs.wind,
        inputs.fog,
        inputs.martial_ve,
    )
    ce = aim_terms(inputs.ce, Circumstances(inputs.situations), rules)
    ce += modifier("term.gm_modifier", inputs.ce_modifier, Rule.SITUATIONS)
    added = [
        *called_shot_terms(inputs.called_shot, rules),
        *modifier("term.gm_modifier", inputs.ve_modifier, Rule.TARGET_SIZE),
    ]
    ve = target_terms(target, rules) + added
    strike = Strike(total(ce), total(ve), _kind(inputs, rules))
    roll = inputs.roll
    headline, facts = explain.strike_lines(strike, roll, rules)
    too_far = inputs.range is not None and inputs.distance > inputs.range
    rulings = [*rulings_of(ce + ve), *strike.rulings(roll, rules)]
    if too_far:
        rulings.append(Ruled.BEYOND_RANGE)
    return Result(
        {"total_ce": strike.value, **explain.strike_outputs(strike, roll, rules)},
        headline,
        facts,
        sums=[
            sum_of("ce", ce),
            sum_of("target_ve", ve),
            *explain.margin_sums(strike, roll, "ce", Rule.AIMING_ROLL),
        ],
        notes=[*explain.strike_notes(strike, roll, rules), *_notes(inputs, too_far, rules)],
        rulings=rulings,
        pictures=[
            explain.outcome_bar(strike, roll, rules),
            _by_distance(strike, target, total(added), rules),
        ],
        leads=explain.damage_leads(
            strike, roll, inputs.called_shot, _for_damage(inputs, rules), rules
        ),
    )


def roll(inputs: AimingInputs, rules: Rules, generator: Generator) -> dict[str, int]:
    return {"roll": roll_die(K100, generator)}


def _kind(inputs: AimingInputs, rules: Rules) -> str:
    return shot_kind(rules.ranged_weapons[inputs.weapon].kind, rules) if inputs.weapon else BOW


def _notes(inputs: AimingInputs, too_far: bool, rules: Rules) -> list[Note]:
    notes = []
    if too_far:
        text = Message("magus.aiming.too_far", range=inputs.range or 0)
        notes.append(Note(text, Rule.WEAPON_RANGE))
    kind = rules.ranged_weapons[inputs.weapon].kind if inputs.weapon else None
    return notes + explain.prone_notes(inputs.situations, kind, rules)


def _for_damage(inputs: AimingInputs, rules: Rules) -> dict[str, object]:
    charge = "charge" in inputs.situations
    return fields.weapon_for_damage(inputs.weapon, BOW, rules) | {"charge": charge}


def _by_distance(strike: Strike, target: Target, added: int, rules: Rules) -> Curve:
    """The curve runs on to where only a 00 could hit, or past the target if that is farther."""
    near = total(target_terms(target._replace(distance=0, martial_ve=None), rules)) + added
    # A martial artist's own VÉ is a floor, under which coming closer gains nothing.
    floor = total(target_terms(target._replace(distance=0), rules)) + added
    reach = max(strike.value + K100 - near, ceil(target.distance), 1)
    end = ceil(reach / _CURVE_STEP) * _CURVE_STEP
    turns = {ve - near for ve in (floor, *turning_ves(strike.value, rules))}
    strikes = {
        metres: Strike(strike.value, max(near + metres, floor), strike.kind)
        for metres in sorted({0, end, *turns})
        if 0 <= metres <= end
    }
    series = explain.chance_series(strikes, rules)
    return Curve(Message("magus.aiming.curve"), series, "m", ceil(target.distance))


CALCULATOR = Calculator(
    "magus.aiming",
    AimingInputs,
    calculate,
    roll=roll,
    refs=(Rule.AIMING_ROLL, Rule.TARGET_VE, Rule.BEHAVIOUR, Rule.TARGET_SIZE, Rule.WEATHER),
)
