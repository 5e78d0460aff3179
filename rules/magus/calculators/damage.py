"""Damage: what one roll does to the victim, or what the dice are likely to do."""

from collections.abc import Callable, Mapping

from rules.calculator import Calculator
from rules.dice.distribution import Distribution
from rules.dice.faces import Faces, asked_for, read_faces, roll_faces
from rules.dice.notation import Dice
from rules.dice.odds import odds_of
from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.fields import Choice, DiceField, Flag, Inputs, Integer, OptionalInteger, Roll
from rules.magus import fields, wounds
from rules.magus.explain import damage as explain
from rules.magus.hitting import ATTACK_KINDS, BOW, THROWN
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import sum_of, total
from rules.magus.wounds import Blow, Victim, Wound
from rules.pictures import Histogram
from rules.result import Carry, Line, Note, Result, Step, Sum, awaited_die
from rules.wording import Message

_HEADLINE_LINES = 3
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
        result = _likely(_dice(inputs, rules), inputs, rules)
    else:
        return Result(_dealt(0, inputs, rules).outputs, [Line(Message("magus.damage.prompt"))])
    kind = inputs.attack_kind
    rerolls = wounds.damage_rerolls(kind, rules)
    archer_rule = Note(Message("magus.damage.archer_rule"), Rule.ARCHER_RULE)
    of_dice = Result(
        notes=[archer_rule] if rerolls is None else [],
        rulings=[Ruled.ARCHER_RULE] if kind == THROWN or (kind == BOW and inputs.dice) else [],
        dice={"roll": asked_for(inputs.dice, rerolls=rerolls)} if inputs.dice else {},
    )
    return result.plus(of_dice)


def roll(inputs: DamageInputs, rules: Rules, generator: Generator) -> dict[str, int]:
    """A program that lets the core roll is told the finished `damage` too."""
    if inputs.damage is not None:
        return {}
    dice, rerolls = _dice(inputs, rules), wounds.damage_rerolls(inputs.attack_kind, rules)
    faces = roll_faces(dice, generator, rerolls=rerolls, typed=inputs.roll)
    rolled = read_faces(faces, dice, rerolls=rerolls).total
    return {"roll": faces, "damage": total(wounds.damage_terms(rolled, dice))}


def _from_roll(shown: int, inputs: DamageInputs, rules: Rules) -> Result:
    dice = _dice(inputs, rules)
    reading = read_faces(shown, dice, rerolls=wounds.damage_rerolls(inputs.attack_kind, rules))
    if awaits := awaited_die(reading):
        # A plain number claims to have its re-rolls in it. Only typed faces can be continued.
        if not isinstance(shown, Faces):
            raise InputError("roll", awaits[0].text)
        so_far = Line(Message("magus.damage.so_far", total=reading.total))
        return Result(headline=[so_far], awaits=awaits)
    dealt = sum_of("damage", wounds.damage_terms(reading.total, dice))
    if inputs.damage not in (None, dealt.total):
        raise InputError("damage", Message("magus.error.two_damages", damage=dealt.total))
    result = _dealt(dealt.total, inputs, rules)
    sp = Line(Message("magus.damage.dealt", damage=dealt.total), "damage")
    return result._replace(facts=[*result.facts, sp], sums=[dealt, *result.sums])


def _dealt(damage: int, inputs: DamageInputs, rules: Rules) -> Result:
    blow, victim = blow_of(inputs), victim_of(inputs)
    hurt = wounds.wound(damage, blow, victim, rules)
    after, state = wounds.after(hurt, victim), wounds.state_after(hurt, blow, victim, rules)
    points = {"fp": after.fp, "ep": after.ep}
    left = {name: value for name, value in points.items() if value is not None}
    lines = explain.wound_lines(hurt, blow, victim, rules)
    lines += explain.proviso_lines(hurt, blow, victim, _unknowns(inputs), rules)
    if left:
        counts = [Message(f"magus.unit.{name}", count=value) for name, value in left.items()]
        lines.append(Line(Message("magus.wound.left", points=counts)))
    onward = Carry(Message("magus.damage.next_hit"), left)
    if state == wounds.DEAD:
        onward = Carry(Message("magus.damage.new_target"), _UNKNOWN_TARGET)
    notes = explain.blow_notes(hurt, blow, rules) + explain.wound_notes(hurt, blow, victim, rules)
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
        headline=lines[:_HEADLINE_LINES],
        facts=lines[_HEADLINE_LINES:],
        sums=explain.wound_sums(damage, hurt, victim, rules),
        notes=notes,
        rulings=wounds.wound_rulings(hurt, blow, victim, rules),
        carries=[onward],
    )


def _likely(dice: Dice, inputs: DamageInputs, rules: Rules) -> Result:
    blow, victim = blow_of(inputs), victim_of(inputs)
    odds = odds_of(dice, explode=wounds.explodes(blow.kind, rules)).map(lambda sp: max(sp, 0))
    hurts = {damage: wounds.wound(damage, blow, victim, rules) for damage, _ in odds.weights()}
    fp = odds.map(lambda damage: hurts[damage].fp_lost)
    ep = odds.map(lambda damage: hurts[damage].ep_lost)

    def chances(outcome: Callable[[Wound], str | None]) -> dict[str, float]:
        weights = odds.tally(lambda damage: outcome(hurts[damage]))
        return {name: weight / odds.total for name, weight in weights.items() if name}

    states = chances(lambda hurt: wounds.state_after(hurt, blow, victim, rules))
    fates = chances(lambda hurt: wounds.maiming(blow.body_part, hurt, blow, victim, rules))
    lines = _likely_lines(fp, ep, states | fates)
    lowest, highest = hurts[odds.lowest], hurts[odds.highest]
    if provisos := explain.proviso_lines(highest, blow, victim, _unknowns(inputs), rules):
        texts = [line.text for line in provisos]
        lines.append(Line(Message("magus.forecast.high_roll", provisos=texts)))
    histogram = Histogram(Message("magus.forecast.fp_histogram"), fp.chances())
    if lowest.overstrike or victim.fp == 0:
        histogram = Histogram(Message("magus.forecast.ep_histogram"), ep.chances())
    rulings, rows = [], []
    for sp, chance in odds.chances():
        hurt = hurts[sp]
        rulings += wounds.wound_rulings(hurt, blow, victim, rules)
        rows.append(
            {"damage": sp, "chance": chance, "fp_lost": hurt.fp_lost, "ep_lost": hurt.ep_lost}
        )
    return Result(
        {
            "mean_damage": odds.mean(),
            "mean_fp_lost": fp.mean(),
            "mean_ep_lost": ep.mean(),
            "state_chances": states,
            "maiming_chances": fates,
            "distribution": rows,
        },
        headline=lines[:_HEADLINE_LINES],
        facts=lines[_HEADLINE_LINES:],
        sums=[_mean_sum(dice, odds, hurts)],
        notes=explain.blow_notes(lowest, blow, rules),
        rulings=rulings,
        pictures=[histogram],
    )


def _likely_lines(fp: Distribution, ep: Distribution, risks: Mapping[str, float]) -> list[Line]:
    """The mean loss, then the chance of each outcome, the worst first."""
    lines = [Line(Message("magus.forecast.mean_fp", mean=fp.mean()), "mean_fp_lost")]
    if ep.highest:
        lines = [Line(Message("magus.forecast.mean_ep", mean=ep.mean()), "mean_ep_lost")]
    if ep.highest and fp.highest:
        lines.append(Line(Message("magus.forecast.and_fp", mean=fp.mean()), "mean_fp_lost"))
    for name in (wounds.DEAD, wounds.DYING, wounds.SEVERED, wounds.PARALYSED, wounds.FAINTED):
        if name in risks:
            lines.append(Line(Message(f"magus.forecast.{name}", chance=risks[name])))
    return lines


def _mean_sum(dice: Dice, odds: Distribution, hurts: Mapping[int, Wound]) -> Sum:
    unexploded = odds_of(dice).map(lambda damage: max(damage, 0)).mean()
    doubled = odds.map(lambda damage: hurts[damage].doubled).mean()
    absorbed = odds.map(lambda damage: hurts[damage].absorbed).mean()
    changes = [
        Step(Message("magus.term.archer_rule"), odds.mean() - unexploded, Rule.ARCHER_RULE),
        Step(Message("magus.term.charge_doubled"), doubled, Rule.CHARGE),
        Step(Message("magus.term.sfe"), -absorbed, Rule.SFE),
    ]
    rolled = Step(Message("magus.term.mean_roll"), unexploded, Rule.DAMAGE)
    return Sum(Message("magus.sum.mean_through"), [rolled, *(s for s in changes if s.value)])


def _dice(inputs: DamageInputs, rules: Rules) -> Dice:
    return fields.checked_dice(inputs.dice, wounds.explodes(inputs.attack_kind, rules))


def blow_of(inputs: DamageInputs) -> Blow:
    weapon = inputs.attack_kind, inputs.cutting
    return Blow(inputs.margin, inputs.roll_00, *weapon, inputs.body_part, inputs.charge)


def victim_of(inputs: DamageInputs) -> Victim:
    return Victim(inputs.sfe, inputs.fp, inputs.ep, inputs.player_character)


def _unknowns(inputs: DamageInputs) -> explain.Unknowns:
    return explain.Unknowns(not inputs.weapon and inputs.attack_kind != BOW, inputs.secret_margin)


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
