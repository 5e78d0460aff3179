"""Two weapons or tactics side by side, by the Fp and Ép that each takes in a round."""

from collections.abc import Callable
from typing import NamedTuple

from rules.calculator import Calculator
from rules.dice.notation import Dice
from rules.explain.comparison import told_apart
from rules.explain.odds import greater
from rules.magus import fields, melee, timing
from rules.magus.aiming import aim_terms, shot_kind
from rules.magus.calculators.compare_inputs import CompareInputs, Side
from rules.magus.expectation import expected_loss
from rules.magus.explain.attack import outcome_bar, prone_notes
from rules.magus.hitting import MELEE, Strike, chance_from
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import Circumstances, situation_terms
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, steps_of, total
from rules.magus.wounds import explodes
from rules.result import Line, Note, Result, Sum
from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase, percent, signed


class _Hand(NamedTuple):
    """One weapon's attacks in a round. `name` is that of the sum of its TÉ or CÉ."""

    name: str
    terms: list[Term]
    dice: Dice
    attacks: float


class _Showing(NamedTuple):
    """How one side does. `fp` and `ep` are for a whole round, `strike` is the first weapon's."""

    strike: Strike
    figures: dict[str, float]
    sums: list[Sum]
    rulings: list[Ruled]


def calculate(inputs: CompareInputs, rules: Rules) -> Result:
    names = told_apart([_name(inputs.first, rules), _name(inputs.second, rules)])
    named = {"first": names[0], "second": names[1]}
    first = _showing(inputs.first, "first", named["first"], inputs, rules)
    second = _showing(inputs.second, "second", named["second"], inputs, rules)
    showings = [first, second]
    better = {name: greater(first.figures[name], second.figures[name]) for name in ("fp", "ep")}
    winner = named.get(better["fp"])
    verdict = Message(f"magus.compare.fp_{'more' if winner else 'tie'}", side=winner or "")
    formats: dict[str, Callable[[float], Cell]] = {
        "fp": float,
        "ep": float,
        "hit_chance": percent,
        "overstrike_chance": percent,
        "attacks": float,
        "own_ve": signed,
    }
    rows = [
        [Message(f"magus.compare.row.{name}"), *(shown(each.figures[name]) for each in showings)]
        for name, shown in formats.items()
        if first.figures[name] or second.figures[name] or name != "own_ve"
    ]
    return Result(
        {
            "first": first.figures,
            "second": second.figures,
            "more_fp": better["fp"],
            "more_ep": better["ep"],
        },
        headline=[
            Line(verdict, "more_fp"),
            Line(Message("magus.compare.fp", a=first.figures["fp"], b=second.figures["fp"])),
            Line(Message("magus.compare.ep", a=first.figures["ep"], b=second.figures["ep"])),
        ],
        sums=first.sums + second.sums,
        notes=_notes([inputs.first, inputs.second], rules),
        rulings=first.rulings + second.rulings,
        pictures=[
            Sheet(Message("magus.compare.sheet"), [Message("magus.column.average"), *names], rows),
            *(
                outcome_bar(each.strike, None, rules, Message("magus.compare.bar", side=name))
                for name, each in zip(names, showings, strict=True)
            ),
        ],
    )


def _showing(side: Side, place: str, name: Phrase, inputs: CompareInputs, rules: Rules) -> _Showing:
    is_melee = side.weapon_kind == MELEE
    kind = MELEE if is_melee else shot_kind(side.weapon_kind, rules)
    fields.check_may_attack(
        "te" if is_melee else "ce", side.situations, rules, f"{place}.situations"
    )
    dice = fields.checked_dice(side.dice, explodes(kind, rules), f"{place}.dice")
    circumstances = Circumstances(side.situations, side.riding)
    size = melee.size_bonus(int(side.size), int(inputs.defender_size), rules) if is_melee else 0
    own_size, foe_size = (size * (side.initiative == who) for who in ("attacker", "defender"))
    if is_melee:
        unarmed = melee.attack_terms(inputs.te, circumstances, rules, size=own_size)
        ve = melee.defence_terms(melee.Defender(inputs.ve), rules, size=foe_size)
    else:
        unarmed = aim_terms(inputs.ce, circumstances, rules)
        ve = [Term("sum.target_ve", inputs.shot_ve, Rule.TARGET_VE)]
    unarmed += modifier("term.gm_modifier", side.modifier, Rule.SITUATIONS)
    ve += melee.called_shot_terms(side.called_shot, rules)
    hands = _hands(side, dice, unarmed, rules)
    strikes = [Strike(total(hand.terms), total(ve), kind) for hand in hands]
    fp = ep = 0.0
    for hand, strike in zip(hands, strikes, strict=True):
        loss = expected_loss(strike, hand.dice, inputs.sfe, rules, charge=_charges(side))
        fp += loss[0] * hand.attacks
        ep += loss[1] * hand.attacks
    figures = {
        "fp": fp,
        "ep": ep,
        "hit_chance": chance_from(strikes[0].needed_roll(rules)),
        "overstrike_chance": chance_from(strikes[0].overstrike_roll(rules)),
        "attacks": sum(hand.attacks for hand in hands),
        "own_ve": total(situation_terms("ve", circumstances, rules)) + own_size,
    }
    sums = [_sum(name, hand.name, hand.terms) for hand in hands] + [_sum(name, "target_ve", ve)]
    rulings = [
        *rulings_of(unarmed + ve),
        *(ruling for strike in strikes for ruling in strike.rulings(None, rules)),
        *_rulings(side, inputs.sfe, rules),
    ]
    return _Showing(strikes[0], figures, sums, rulings)


def _hands(side: Side, dice: Dice, unarmed: list[Term], rules: Rules) -> list[_Hand]:
    def armed(value: int) -> list[Term]:
        return unarmed + modifier("column.weapon", value, Rule.WEAPONS)

    is_melee = side.weapon_kind == MELEE
    name = "te" if is_melee else "ce"
    hands = [_Hand(name, armed(side.weapon_value), dice, _attacks(side, rules))]
    if is_melee and side.second_dice:
        attacks = timing.attack_sources(side.second_segments, rules)["weapon"]
        hands.append(_Hand("second_te", armed(side.second_value), side.second_dice, attacks))
    return hands


def _charges(side: Side) -> bool:
    return "charge" in side.situations


def _rulings(side: Side, sfe: int, rules: Rules) -> list[Ruled]:
    is_melee = side.weapon_kind == MELEE
    is_timed = side.attacks is None
    reloads = is_timed and not is_melee
    applying = {
        Ruled.ATTACKS_PER_ROUND: is_melee and (is_timed or side.second_dice),
        Ruled.RELOADING: reloads,
        Ruled.ROUND_END: reloads
        and timing.overruns_round(timing.shooting(side.weapon_kind, rules), 0, rules),
        Ruled.ARCHER_RULE: not is_melee,
        Ruled.AIMED_AUTOMATIC: not is_melee,
        Ruled.ROLL_00: True,
        Ruled.CHARGE_DAMAGE: _charges(side),
        Ruled.SFE: sfe > 0,
    }
    return [ruling for ruling, applies in applying.items() if applies]


def _notes(sides: list[Side], rules: Rules) -> list[Note]:
    notes = [Note(Message("magus.compare.assumes"), Rule.DAMAGE)]
    for side in sides:
        if side.weapon_kind != MELEE:
            notes += prone_notes(side.situations, side.weapon_kind, rules)
        elif side.second_dice:
            notes.append(Note(Message("magus.compare.two_weapons"), Rule.ATTACK_COUNT))
        if _charges(side) and side.attacks is None:
            notes.append(Note(Message("magus.compare.run_up"), Rule.CHARGE))
    return list(dict.fromkeys(notes))


def _sum(side: Phrase, name: str, terms: list[Term]) -> Sum:
    label = Message("magus.compare.sum", side=side, sum=Message(f"magus.sum.{name}"))
    return Sum(label, steps_of(terms))


def _attacks(side: Side, rules: Rules) -> float:
    if side.attacks is not None:
        return side.attacks
    if side.weapon_kind == MELEE:
        return timing.attack_sources(side.attack_segments, rules)["weapon"]
    return timing.actions_per_round(timing.shooting(side.weapon_kind, rules), rules)


def _name(side: Side, rules: Rules) -> Phrase:
    preset = side.weapon and fields.weapon_name(side.weapon, rules)
    return side.name or preset or Message("magus.field.weapon")


CALCULATOR = Calculator(
    "magus.compare",
    CompareInputs,
    calculate,
    refs=(Rule.ATTACK_COUNT, Rule.ATTACK_ROLL, Rule.DAMAGE, Rule.WEAPONS),
)
