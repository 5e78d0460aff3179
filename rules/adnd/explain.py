"""An attack or a shot in table talk: the roll that it needs, and the verdict on one."""

from rules.adnd.attack import (
    Attack,
    Defence,
    Prospect,
    attack_bonus,
    best_ac_hit,
    natural_result,
    prospect,
)
from rules.adnd.refs import Rule
from rules.adnd.tables import Rules
from rules.result import Line, Result, Step, Sum
from rules.sheet import Sheet
from rules.wording import Message

_COMMON_ACS = range(10, -3, -2)


def odds_lines(odds: Prospect, rules: Rules) -> list[Line]:
    key = "needed_top" if odds.needed_roll == rules.numbers.attack_die else "needed"
    needed = Message(f"adnd.attack.{'automatic' if odds.automatic else key}", roll=odds.needed_roll)
    return [Line(needed), Line(Message("adnd.attack.chance", chance=odds.hit_chance))]


def verdict_line(roll: int, hit: bool) -> Line:
    text = Message(f"adnd.attack.{'hit' if hit else 'miss'}", roll=roll)
    return Line(text, "hit", "good" if hit else "bad")


def attack_sums(attack: Attack, odds: Prospect, rules: Rules) -> list[Sum]:
    """The AC and the modifiers where there is something to add up, and then the roll needed."""
    sums = [odds.target_ac] if odds.target_ac.steps[1:] else []
    sums += [odds.bonus] if odds.bonus.steps else []
    return [*sums, _needed_sum(attack, odds, rules)]


def thac0_sum(attack: Attack, rules: Rules) -> Sum:
    """The THAC0, less the modifiers to the roll."""
    thac0 = Step(Message("adnd.step.thac0"), attack.thac0, Rule.THAC0)
    less = -attack_bonus(rules, attack).total
    bonus = Step(Message("adnd.step.less_bonus"), less, Rule.ATTACK_MODIFIERS)
    return Sum(Message("adnd.sum.total_thac0"), [thac0, bonus] if less else [thac0])


def against_secret_ac(attack: Attack, roll: int | None, rules: Rules) -> Result:
    """The total, and the best AC that it hits."""
    odds, thac0 = prospect(rules, attack, Defence(ac=0)), thac0_sum(attack, rules)
    outputs: dict[str, object] = {"total_modifier": odds.bonus.total}
    sums = [odds.bonus] if odds.bonus.steps else []
    if odds.automatic:
        line = Line(Message("adnd.attack.automatic"), "hit", "good")
        return Result({**outputs, "hit": True}, [line], sums=sums)
    if roll is None:
        outputs["total_thac0"] = thac0.total
        headline = [Line(Message("adnd.attack.secret_formula", thac0=thac0.total), "total_thac0")]
        sums.append(thac0)
    elif (natural := natural_result(rules.numbers, roll)) is not None:
        outputs |= {"total": roll + odds.bonus.total, "best_ac_hit": None, "hit": natural}
        headline = [verdict_line(roll, natural), Line(Message("adnd.attack.any_ac"))]
    else:
        total, best = roll + odds.bonus.total, best_ac_hit(rules, attack, roll)
        outputs |= {"total": total, "best_ac_hit": best}
        headline = [
            Line(Message("adnd.attack.best_ac", ac=best), "best_ac_hit"),
            Line(Message("adnd.attack.or_worse", total=total), "total"),
        ]
        rolled = Step(Message("adnd.step.roll"), -roll, Rule.ATTACK_ROLL)
        sums.append(Sum(Message("adnd.sum.best_ac"), [*thac0.steps, rolled]))
    return Result(outputs, headline, sums=sums, pictures=[_by_ac(attack, rules)])


def _by_ac(attack: Attack, rules: Rules) -> Sheet:
    needed = [prospect(rules, attack, Defence(ac)).needed_roll for ac in _COMMON_ACS]
    return Sheet(
        Message("adnd.attack.by_ac"),
        [Message("adnd.column.ac"), *(Message("adnd.number", value=ac) for ac in _COMMON_ACS)],
        [[Message("adnd.step.roll"), *needed]],
    )


def _needed_sum(attack: Attack, odds: Prospect, rules: Rules) -> Sum:
    thac0, *bonus = thac0_sum(attack, rules).steps
    less_ac = Step(Message("adnd.step.less_ac"), -odds.target_ac.total, Rule.ATTACK_ROLL)
    steps = [thac0, less_ac, *bonus]
    if gap := odds.needed_roll - sum(step.value for step in steps):
        if odds.automatic:
            steps.append(Step(Message("adnd.attack.automatic"), gap, Rule.ATTACK_MODIFIERS))
        elif gap > 0:
            label = Message("adnd.step.always_misses", roll=rules.numbers.automatic_miss)
            steps.append(Step(label, gap, Rule.ATTACK_ROLL))
        else:
            label = Message("adnd.step.always_hits", roll=rules.numbers.automatic_hit)
            steps.append(Step(label, gap, Rule.ATTACK_ROLL))
    return Sum(Message("adnd.sum.needed_roll"), steps)
