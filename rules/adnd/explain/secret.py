"""An attack on an AC that the DM keeps secret: the total, and the best AC that it hits."""

from rules.adnd.attack import Attack, Defence, best_ac_hit, natural_result, prospect
from rules.adnd.explain.attack import thac0_sum, verdict_line
from rules.adnd.refs import Rule
from rules.adnd.tables import Rules
from rules.result import Line, Result, Step, Sum
from rules.sheet import Sheet
from rules.wording import Message

_COMMON_ACS = range(10, -3, -2)


def against_secret_ac(attack: Attack, roll: int | None, rules: Rules) -> Result:
    odds = prospect(rules, attack, Defence(ac=0))
    outputs: dict[str, object] = {"total_modifier": odds.bonus.total}
    thac0 = thac0_sum(attack, rules)
    sums = [odds.bonus] if odds.bonus.steps else []
    if odds.automatic:
        line = Line(Message("adnd.attack.automatic"), "hit", "good")
        return Result({**outputs, "hit": True}, [line], sums=sums)
    if roll is None:
        outputs["total_thac0"] = total = best_ac_hit(rules, attack, 0)
        line = Line(Message("adnd.attack.secret_formula", thac0=total), "total_thac0")
        sums.append(thac0)
        return Result(outputs, [line], sums=sums, pictures=[_by_ac(attack, rules)])
    outputs["total"] = total = roll + odds.bonus.total
    outputs["best_ac_hit"] = best = best_ac_hit(rules, attack, roll)
    natural = natural_result(rules.numbers, roll)
    if natural is None:
        headline = [
            Line(Message("adnd.attack.best_ac", ac=best), "best_ac_hit"),
            Line(Message("adnd.attack.or_worse", total=total), "total"),
        ]
        steps = [*thac0.steps, Step(Message("adnd.step.roll"), -roll, Rule.ATTACK_ROLL)]
        sums.append(Sum(Message("adnd.sum.best_ac"), steps))
    else:
        outputs |= {"hit": natural, "best_ac_hit": None}
        headline = [verdict_line(roll, natural), Line(Message("adnd.attack.any_ac"))]
    return Result(outputs, headline, sums=sums, pictures=[_by_ac(attack, rules)])


def _by_ac(attack: Attack, rules: Rules) -> Sheet:
    needed = [prospect(rules, attack, Defence(ac)).needed_roll for ac in _COMMON_ACS]
    return Sheet(
        Message("adnd.attack.by_ac"),
        [Message("adnd.column.ac"), *(Message("adnd.number", value=ac) for ac in _COMMON_ACS)],
        [[Message("adnd.step.roll"), *needed]],
    )
