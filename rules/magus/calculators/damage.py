"""Damage: what one roll does to the victim, or what the dice are likely to do."""

from rules.calculator import Calculator
from rules.dice.faces import Faces, asked_for, roll_faces
from rules.dice.notation import Dice
from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.explain.damage import hit_carry
from rules.fields import Choice, DiceField, Flag, Inputs, Integer, OptionalInteger, Roll
from rules.magus import fields, wounds
from rules.magus.explain import damage as explain
from rules.magus.explain.damage_odds import likely_wound
from rules.magus.explain.maiming import Unknowns, proviso_lines
from rules.magus.hitting import ATTACK_KINDS, BOW, MELEE, THROWN
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.wounds import Blow, Victim
from rules.result import Line, Note, Result, awaited_die
from rules.wording import Message

_WIDEST_MARGIN = 5000
_MOST_POINTS = 1000
_HIGHEST_DAMAGE = 100_000
_UNKNOWN_TARGET = {"fp": None, "ep": None, "armour": "", "sfe": 0, "player_character": False}


class DamageInputs(Inputs):
    weapon = fields.weapon_preset(melee=fields.damage_inputs, ranged=fields.damage_inputs)
    dice = DiceField(plain=True, start="2k6")
    roll = Roll(lowest=0, highest=_HIGHEST_DAMAGE, belongs_to=("dice", "damage"))
    damage = Roll(lowest=0, highest=_HIGHEST_DAMAGE, by_phone=False, belongs_to=("roll",))
    roll_00 = Flag(role="blow")
    margin = Integer(-_WIDEST_MARGIN, _WIDEST_MARGIN, step=5, role="blow")
    armour = fields.armour_preset("sfe")
    sfe = fields.combat_value()
    fp = OptionalInteger(0, _MOST_POINTS)
    ep = OptionalInteger(0, _MOST_POINTS)
    player_character = Flag()

    attack_kind = Choice(ATTACK_KINDS, labels="magus.attack_kind", fold="blow")
    cutting = Flag(fold="blow")
    body_part = Choice(
        lambda rules: ["none", *rules.maiming], labels="magus.maiming", fold="blow", role="blow"
    )
    secret_margin = Flag(fold="blow", role="blow", belongs_to=("margin",))
    charge = Flag(fold="blow", role="blow")


def calculate(inputs: DamageInputs, rules: Rules) -> Result:
    if inputs.roll is not None:
        result = _from_roll(inputs.roll, inputs, rules)
    elif inputs.damage is not None:
        result = _dealt(inputs.damage, inputs, rules)
    elif inputs.dice is not None:
        dice = _dice(inputs, rules)
        result = likely_wound(dice, blow_of(inputs), victim_of(inputs), _unknowns(inputs), rules)
    else:
        nothing = _dealt(0, inputs, rules)
        return Result(nothing.outputs, [Line(Message("magus.damage.prompt"))])
    kind = inputs.attack_kind
    rerolls = wounds.damage_rerolls(kind, rules)
    notes, rulings = [*result.notes], [*result.rulings]
    if rerolls is None:
        notes.append(Note(Message("magus.damage.archer_rule"), Rule.ARCHER_RULE))
    if kind == THROWN or (kind != MELEE and inputs.dice is not None):
        rulings.append(Ruled.ARCHER_RULE)
    return result._replace(
        notes=notes,
        rulings=rulings,
        dice={"roll": asked_for(inputs.dice, rerolls=rerolls)} if inputs.dice else {},
    )


def roll(inputs: DamageInputs, rules: Rules, generator: Generator) -> dict[str, int]:
    """A program that lets the core roll is told the finished `damage` too."""
    if inputs.damage is not None:
        return {}
    dice, kind = _dice(inputs, rules), inputs.attack_kind
    rerolls = wounds.damage_rerolls(kind, rules)
    faces = roll_faces(dice, generator, rerolls=rerolls, typed=inputs.roll)
    return {"roll": faces, "damage": explain.rolled_damage(faces, dice, kind, rules).dealt.total}


def _from_roll(shown: int, inputs: DamageInputs, rules: Rules) -> Result:
    reading, dealt = explain.rolled_damage(shown, _dice(inputs, rules), inputs.attack_kind, rules)
    if awaits := awaited_die(reading):
        # A plain number claims to have its re-rolls in it. Only typed faces can be continued.
        if not isinstance(shown, Faces):
            raise InputError("roll", awaits[0].text)
        so_far = Line(Message("magus.damage.so_far", total=reading.total))
        return Result({}, [so_far], awaits=awaits)
    if inputs.damage not in (None, dealt.total):
        raise InputError("damage", Message("magus.error.two_damages", damage=dealt.total))
    result = _dealt(dealt.total, inputs, rules)
    sp = Line(Message("magus.damage.dealt", damage=dealt.total), "damage")
    return result._replace(facts=[*result.facts, sp], sums=[dealt, *result.sums])


def _dealt(damage: int, inputs: DamageInputs, rules: Rules) -> Result:
    blow, victim = blow_of(inputs), victim_of(inputs)
    hurt = wounds.wound(damage, blow, victim, rules)
    after, state = wounds.after(hurt, victim), wounds.state_after(hurt, blow, victim, rules)
    left = {
        name: value for name, value in (("fp", after.fp), ("ep", after.ep)) if value is not None
    }
    provisos = proviso_lines(hurt, blow, victim, _unknowns(inputs), rules)
    lines = explain.wound_lines(hurt, blow, victim, rules, provisos)
    return Result(
        {
            "damage": damage,
            "fp_lost": hurt.fp_lost,
            "ep_lost": hurt.ep_lost,
            "overstrike": hurt.overstrike,
            "maiming": wounds.maiming(blow.body_part, hurt, blow, victim, rules),
            "maimable": wounds.maimable(hurt, blow, victim, rules),
            **left,
            **({"state": state} if state else {}),
        },
        headline=lines[: explain.HEADLINE_LINES],
        facts=lines[explain.HEADLINE_LINES :],
        sums=explain.wound_sums(damage, hurt, victim, rules),
        notes=[
            *explain.blow_notes(hurt, blow, rules),
            *explain.wound_notes(hurt, blow, victim, rules),
        ],
        rulings=wounds.wound_rulings(hurt, blow, victim, rules),
        carries=[hit_carry("magus", left, state == wounds.DEAD, _UNKNOWN_TARGET)],
    )


def _dice(inputs: DamageInputs, rules: Rules) -> Dice:
    return fields.checked_dice(inputs.dice, wounds.explodes(inputs.attack_kind, rules))


def blow_of(inputs: DamageInputs) -> Blow:
    return Blow(
        inputs.margin,
        inputs.roll_00,
        inputs.attack_kind,
        inputs.cutting,
        inputs.body_part,
        inputs.charge,
    )


def victim_of(inputs: DamageInputs) -> Victim:
    return Victim(inputs.sfe, inputs.fp, inputs.ep, inputs.player_character)


def _unknowns(inputs: DamageInputs) -> Unknowns:
    return Unknowns(not inputs.weapon and inputs.attack_kind != BOW, inputs.secret_margin)


CALCULATOR = Calculator(
    "magus.damage",
    DamageInputs,
    calculate,
    roll=roll,
    refs=(
        Rule.DAMAGE,
        Rule.OVERSTRIKE,
        Rule.RULE_00,
        Rule.MAIMING,
        Rule.MORAL_RULE,
        Rule.ARCHER_RULE,
    ),
)
