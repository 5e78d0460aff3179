"""An attack or a shot in table talk: the roll that it needs, and the verdict on one."""

from collections.abc import Mapping

from rules.adnd.attack import Attack, Defence, Prospect, attack_bonus, prospect
from rules.adnd.refs import Rule
from rules.adnd.tables import Rules
from rules.explain.odds import bar_of
from rules.pictures import Band, Curve, OutcomeBar, Series
from rules.result import Line, Step, Sum
from rules.wording import Message


def needed_text(odds: Prospect, rules: Rules) -> Message:
    if odds.automatic:
        return Message("adnd.attack.automatic")
    only_top = odds.needed_roll == rules.numbers.attack_die
    return Message(f"adnd.attack.{'needed_top' if only_top else 'needed'}", roll=odds.needed_roll)


def odds_lines(odds: Prospect, rules: Rules) -> list[Line]:
    chance = Message("adnd.attack.chance", chance=odds.hit_chance)
    return [Line(needed_text(odds, rules)), Line(chance)]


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


def outcome_bar(odds: Prospect, roll: int | None, rules: Rules) -> OutcomeBar:
    sides = rules.numbers.attack_die
    bands = [
        Band(Message("adnd.attack.band_miss"), 1, min(odds.needed_roll - 1, sides), "bad"),
        Band(Message("adnd.attack.band_hit"), odds.needed_roll, sides, "good"),
    ]
    return bar_of(Message("adnd.attack.bar", sides=sides), bands, roll)


def chance_by_distance(
    attack: Attack, defence: Defence, ranges: Mapping[str, int], yards: float, rules: Rules
) -> Curve:
    """`ranges` holds the far end of each band, the nearest first."""
    points: list[tuple[float, float]] = []
    nearest = 0
    for band, farthest in ranges.items():
        chance = prospect(rules, attack._replace(range=band), defence).hit_chance
        points += [(nearest, chance), (farthest, chance)]
        nearest = farthest
    series = Series(Message("adnd.attack.band_hit"), points)
    return Curve(Message("adnd.attack.curve"), [series], Message("adnd.yards"), yards)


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
