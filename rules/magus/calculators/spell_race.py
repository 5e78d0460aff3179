"""A spell or a psi discipline against a weapon: which comes first."""

from rules.calculator import Calculator
from rules.errors import InputError
from rules.fields import Inputs, Integer, Number, Roll
from rules.magus import fields, magic
from rules.magus.equipment import MeleeWeapon, RangedWeapon
from rules.magus.explain.reroll import awaited_k10s, finish_k10s
from rules.magus.magic import race_terms
from rules.magus.movement import sprint_per_segment, time_to_cover
from rules.magus.numbers import K10
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, sum_of, total
from rules.magus.timing import attack_segments
from rules.pictures import Share, ShareBar
from rules.result import Carry, Line, Result
from rules.wording import Message

_CASTER = Message("magus.spell_race.caster")
_FIGHTER = Message("magus.spell_race.fighter")


def _swing(weapon: MeleeWeapon, rules: Rules) -> fields.Fills:
    return {"attack_segments": attack_segments(weapon, rules)}


def _shot(weapon: RangedWeapon, rules: Rules) -> fields.Fills:
    return {"attack_segments": rules.numbers.ranged_attack_segments, "distance": 0}


class SpellRaceInputs(Inputs):
    magic_skill = fields.skill(start=12)
    casting_segments = Integer(0, fields.LONGEST_ACTION, start=1)
    weapon_skill = fields.skill(start=12)
    attack_segments = Integer(0, fields.LONGEST_ACTION, start=3)
    caster_roll = Roll(K10, explodes=True)
    fighter_roll = Roll(K10, explodes=True)
    weapon = fields.weapon_preset(_swing, _shot, fold="approach")
    distance = Number(0, fields.FARTHEST, fold="approach", role="circumstance")
    speed = fields.skill(start=14, fold="approach")


def calculate(inputs: SpellRaceInputs, rules: Rules) -> Result:
    time = _fighter_time(inputs, rules)
    caster_bonus, fighter_bonus = magic.time_bonuses(inputs.casting_segments, total(time))
    caster = race_terms("magic_skill", inputs.magic_skill, caster_bonus, inputs.caster_roll)
    fighter = race_terms("weapon_skill", inputs.weapon_skill, fighter_bonus, inputs.fighter_roll)
    awaits = awaited_k10s(inputs, (_CASTER, _FIGHTER), rules)
    rolls = inputs.caster_roll, inputs.fighter_roll
    is_decided = None not in rolls and not awaits
    scores = inputs.magic_skill + caster_bonus, inputs.weapon_skill + fighter_bonus
    odds = magic.odds_of_rolls(scores, (None, None) if is_decided else rolls, rules)
    outputs: dict[str, object] = {
        "caster_bonus": caster_bonus,
        "fighter_bonus": fighter_bonus,
        "fighter_segments": total(time),
        "caster_chance": odds.caster,
        "tie_chance": odds.tie,
        "fighter_chance": odds.fighter,
    }
    shares = [
        Share(_CASTER, odds.caster, "great"),
        Share(Message("magus.spell_race.tie"), odds.tie, "neutral"),
        Share(_FIGHTER, odds.fighter, "good"),
    ]
    bonus = _bonus_line(caster_bonus, fighter_bonus)
    if not is_decided:
        side, who = ("caster", _CASTER) if odds.caster >= odds.fighter else ("fighter", _FIGHTER)
        text = Message("magus.spell_race.chance", who=who, chance=max(odds.caster, odds.fighter))
        headline = [Line(text, f"{side}_chance"), bonus]
    else:
        outputs["first"] = first = magic.race_winner(total(caster), total(fighter))
        score = Message("magus.spell_race.score", caster=total(caster), fighter=total(fighter))
        headline = [Line(Message(f"magus.spell_race.first_{first}"), "first"), Line(score), bonus]
    return Result(
        outputs,
        headline,
        sums=[sum_of("fighter_time", time), sum_of("caster", caster), sum_of("fighter", fighter)],
        notes=[magic.calm_note(rules)] if magic.needs_calm(inputs.casting_segments, rules) else [],
        rulings=[Ruled.REROLL, *rulings_of(time)],
        pictures=[ShareBar(Message("magus.spell_race.bar"), shares)],
        carries=[Carry(Message("magus.spell_race.next_race"), {})] if is_decided else [],
        awaits=awaits,
    )


def _fighter_time(inputs: SpellRaceInputs, rules: Rules) -> list[Term]:
    closing = time_to_cover(inputs.distance, sprint_per_segment(inputs.speed, rules))
    if closing is None:
        lowest = rules.numbers.sprint_segment_divisor
        raise InputError("speed", Message("magus.error.too_slow", lowest=lowest))
    return [
        Term("term.attack_time", inputs.attack_segments, Rule.COMBAT_ACTION),
        *modifier("term.closing", closing, Rule.TIME_MODIFIER, Ruled.DISTANCE_UNITS),
    ]


def _bonus_line(caster_bonus: int, fighter_bonus: int) -> Line:
    if caster_bonus:
        return Line(Message("magus.spell_race.caster_bonus", bonus=caster_bonus), "caster_bonus")
    if fighter_bonus:
        return Line(Message("magus.spell_race.fighter_bonus", bonus=fighter_bonus), "fighter_bonus")
    return Line(Message("magus.spell_race.no_bonus"))


CALCULATOR = Calculator(
    "magus.spell_race",
    SpellRaceInputs,
    calculate,
    roll=finish_k10s,
    refs=(Rule.SPELL_RACE, Rule.TIME_MODIFIER, Rule.PSI),
)
