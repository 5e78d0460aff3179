"""Two weapons or tactics side by side, by the Fp and Ép that each takes in a round."""

from collections.abc import Callable, Iterator

from rules.calculator import Calculator
from rules.explain.comparison import greater, told_apart
from rules.fields import Choice, DiceField, Group, Inputs, Integer, OptionalInteger, Text
from rules.magus import fields, melee, timing
from rules.magus.aiming import aim_terms, shot_kind
from rules.magus.equipment import MeleeWeapon, RangedWeapon
from rules.magus.expectation import expected_loss
from rules.magus.explain.attack import outcome_bar, prone_notes
from rules.magus.hitting import MELEE, Strike, chance_from
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import Circumstances, Column, situation_terms
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, steps_of, total
from rules.magus.wounds import explodes
from rules.result import Line, Note, Result, Sum
from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase, percent, signed

_IN_MELEE = {"weapon_kind": (MELEE,)}


def _melee_values(weapon: MeleeWeapon, rules: Rules) -> dict[str, object]:
    return {
        "weapon_kind": MELEE,
        "weapon_value": weapon.te,
        "dice": weapon.damage,
        "attack_segments": timing.attack_segments(weapon, rules),
        "size": str(weapon.size),
    }


def _ranged_values(weapon: RangedWeapon, rules: Rules) -> dict[str, object]:
    return {"weapon_kind": weapon.kind, "weapon_value": weapon.ce, "dice": weapon.damage}


def _second_values(weapon: MeleeWeapon, rules: Rules) -> dict[str, object]:
    return {
        "second_value": weapon.te,
        "second_dice": weapon.damage,
        "second_segments": timing.attack_segments(weapon, rules),
    }


class Side(Inputs):
    weapon = fields.weapon_preset(_melee_values, _ranged_values)
    name = Text(fold="figures", belongs_to=("weapon",))
    weapon_value = fields.weapon_bonus(fold="figures")
    dice = DiceField(plain=True, fold="figures")
    weapon_kind = Choice(
        lambda rules: [MELEE, *rules.reload_times], labels="magus.reload_times", fold="figures"
    )
    size = fields.size_field(fold="figures", shown_when=_IN_MELEE)
    attack_segments = fields.segments(default=5, fold="figures", shown_when=_IN_MELEE)
    attacks = OptionalInteger(0, fields.HIGHEST_SKILL, fold="figures", belongs_to=("weapon",))

    situations = fields.situations_field(None, fold="tactic", role="circumstance")
    riding = fields.skill(fold="tactic", shown_when={"situations": ("mounted",)})
    called_shot = fields.ve_choice("called_shots", fold="tactic", role="circumstance")
    initiative = fields.winner_field(fold="tactic", shown_when=_IN_MELEE, role="circumstance")
    modifier = fields.own_modifier(fold="tactic", role="circumstance")

    second_weapon = fields.weapon_preset(_second_values, fold="second_weapon", shown_when=_IN_MELEE)
    second_dice = DiceField(plain=True, fold="second_weapon", shown_when=_IN_MELEE)
    second_value = fields.weapon_bonus(fold="second_weapon", shown_when=_IN_MELEE)
    second_segments = fields.segments(default=5, fold="second_weapon", shown_when=_IN_MELEE)


class CompareInputs(Inputs):
    first = Group(Side, start={"weapon": "long_sword"})
    second = Group(Side, start={"weapon": "two_handed_sword"})
    te = fields.combat_value(start=55)
    ve = fields.combat_value(start=100)
    armour = fields.armour_preset("sfe")
    sfe = fields.combat_value(start=3)
    defender_size = fields.size_field(fold="size")
    ce = fields.combat_value(start=35, fold="shots")
    shot_ve = Integer(0, fields.HIGHEST_VALUE + fields.FARTHEST, start=85, fold="shots")


_ROWS: dict[str, Callable[[float], Cell]] = {
    "fp": float,
    "ep": float,
    "hit_chance": percent,
    "overstrike_chance": percent,
    "attacks": float,
    "own_ve": signed,
}


def calculate(inputs: CompareInputs, rules: Rules) -> Result:
    names = told_apart([_name(inputs.first, rules), _name(inputs.second, rules)])
    first, of_first = _weighed(inputs.first, "first", names["first"], inputs, rules)
    second, of_second = _weighed(inputs.second, "second", names["second"], inputs, rules)
    more_fp, more_ep = greater(first["fp"], second["fp"]), greater(first["ep"], second["ep"])
    winner = names.get(more_fp, "")
    rows = [
        [Message(f"magus.compare.row.{name}"), shown(first[name]), shown(second[name])]
        for name, shown in _ROWS.items()
        if first[name] or second[name] or name != "own_ve"
    ]
    columns = [Message("magus.column.average"), *names.values()]
    verdict = Result(
        {"first": first, "second": second, "more_fp": more_fp, "more_ep": more_ep},
        headline=[
            Line(
                Message(f"magus.compare.fp_{'more' if winner else 'tie'}", side=winner), "more_fp"
            ),
            Line(Message("magus.compare.fp", a=first["fp"], b=second["fp"])),
            Line(Message("magus.compare.ep", a=first["ep"], b=second["ep"])),
        ],
        notes=list(dict.fromkeys(_notes(inputs, rules))),
        pictures=[Sheet(Message("magus.compare.sheet"), columns, rows)],
    )
    return verdict.plus(of_first).plus(of_second)


def _weighed(
    side: Side, place: str, name: Phrase, inputs: CompareInputs, rules: Rules
) -> tuple[dict[str, float], Result]:
    """A side's figures and what explains them. The chances are those of its first weapon."""
    is_melee = side.weapon_kind == MELEE
    column: Column = "te" if is_melee else "ce"
    kind = MELEE if is_melee else shot_kind(side.weapon_kind, rules)
    fields.check_may_attack(column, side.situations, rules, f"{place}.situations")
    dice = fields.checked_dice(side.dice, explodes(kind, rules), f"{place}.dice")
    unarmed, ve, own_ve = _terms(side, inputs, rules)
    hands = [(str(column), side.weapon_value, dice, _attacks(side, rules))]
    if is_melee and side.second_dice:
        attacks = timing.attack_sources(side.second_segments, rules)["weapon"]
        hands.append(("second_te", side.second_value, side.second_dice, attacks))
    fp = ep = 0.0
    sums, rulings, charge = [], rulings_of(unarmed + ve), "charge" in side.situations
    for label, value, own_dice, count in hands:
        terms = unarmed + modifier("column.weapon", value, Rule.WEAPONS)
        strike = Strike(total(terms), total(ve), kind)
        each_fp, each_ep = expected_loss(strike, own_dice, inputs.sfe, rules, charge=charge)
        fp += each_fp * count
        ep += each_ep * count
        sums.append(_sum(name, label, terms))
        rulings += strike.rulings(None, rules)
    main = Strike(total(unarmed) + side.weapon_value, total(ve), kind)
    figures = {
        "fp": fp,
        "ep": ep,
        "hit_chance": chance_from(main.needed_roll(rules)),
        "overstrike_chance": chance_from(main.overstrike_roll(rules)),
        "attacks": sum(count for *_, count in hands),
        "own_ve": own_ve,
    }
    return figures, Result(
        sums=[*sums, _sum(name, "target_ve", ve)],
        rulings=rulings + _rulings(side, inputs.sfe, rules),
        pictures=[outcome_bar(main, None, Message("magus.compare.bar", side=name), rules)],
    )


def _terms(side: Side, inputs: CompareInputs, rules: Rules) -> tuple[list[Term], list[Term], int]:
    """The TÉ or CÉ without the weapon, the target's VÉ, and the change to the attacker's own."""
    circumstances = Circumstances(side.situations, side.riding)
    own_ve = total(situation_terms("ve", circumstances, rules))
    if side.weapon_kind == MELEE:
        bonus = melee.size_bonus(int(side.size), int(inputs.defender_size), rules)
        own_size, foe_size = melee.size_shares(bonus, side.initiative)
        unarmed = melee.attack_terms(inputs.te, circumstances, rules, size=own_size)
        ve = melee.defence_terms(melee.Defender(inputs.ve), rules, size=foe_size)
        own_ve += own_size
    else:
        unarmed = aim_terms(inputs.ce, circumstances, rules)
        ve = [Term("sum.target_ve", inputs.shot_ve, Rule.TARGET_VE)]
    unarmed += modifier("term.gm_modifier", side.modifier, Rule.SITUATIONS)
    return unarmed, ve + melee.called_shot_terms(side.called_shot, rules), own_ve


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
        Ruled.CHARGE_DAMAGE: "charge" in side.situations,
        Ruled.SFE: sfe > 0,
    }
    return [ruling for ruling, applies in applying.items() if applies]


def _notes(inputs: CompareInputs, rules: Rules) -> Iterator[Note]:
    yield Note(Message("magus.compare.assumes"), Rule.DAMAGE)
    for side in (inputs.first, inputs.second):
        if side.weapon_kind != MELEE:
            yield from prone_notes(side.situations, side.weapon_kind, rules)
        elif side.second_dice:
            yield Note(Message("magus.compare.two_weapons"), Rule.ATTACK_COUNT)
        if "charge" in side.situations and side.attacks is None:
            yield Note(Message("magus.compare.run_up"), Rule.CHARGE)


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
