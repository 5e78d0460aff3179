"""The damage of a hit, and when it is doubled."""

from typing import NamedTuple

from rules.adnd.refs import Rule, Ruled
from rules.adnd.tables import Rules
from rules.dice.distribution import Distribution
from rules.dice.notation import Dice
from rules.dice.odds import odds_of
from rules.result import Step, Sum
from rules.wording import Message

DOUBLINGS = ("none", "charge", "receive", "sprint")


class Blow(NamedTuple):
    """A hit. `bonus` comes on top of whatever the weapon's own dice add."""

    dice: Dice
    bonus: int = 0
    doubled: bool = False
    effects: tuple[Step, ...] = ()  # further bonuses, each by its own name

    @property
    def flat_bonus(self) -> int:
        return self.dice.bonus + self.bonus + sum(int(step.value) for step in self.effects)


def polearm_doubling(*, charging: bool, target_action: str) -> str:
    """Which of `DOUBLINGS` a melee hit earns with a fit weapon. Two causes double only once."""
    if charging:
        return "charge"
    return {"charge": "receive", "sprint": "sprint"}.get(target_action, "none")


def damage(rules: Rules, blow: Blow, rolled: int) -> int:
    """The hit points lost when the dice alone show `rolled`."""
    return max(_before_minimum(rules, blow, rolled), rules.numbers.least_damage)


def damage_odds(rules: Rules, blow: Blow) -> Distribution:
    return odds_of(blow.dice.without_bonus()).map(lambda rolled: damage(rules, blow, rolled))


def damage_sum(rules: Rules, blow: Blow, rolled: int) -> Sum:
    dice = Step(Message("adnd.step.dice"), rolled, Rule.DAMAGE)
    return Sum(Message("adnd.sum.damage"), _steps(rules, blow, dice, _raised(rules, blow, rolled)))


def mean_damage_sum(rules: Rules, blow: Blow) -> Sum:
    rolls = odds_of(blow.dice.without_bonus())
    dice = Step(Message("adnd.step.mean_dice"), rolls.mean(), Rule.DAMAGE)
    raised = rolls.map(lambda rolled: _raised(rules, blow, rolled)).mean()
    return Sum(Message("adnd.sum.mean_damage"), _steps(rules, blow, dice, raised))


def damage_rulings(rules: Rules, blow: Blow, rolled: int | None = None) -> list[Ruled]:
    """The rulings that this roll's damage rests on, or with no roll, its odds."""
    lowest = odds_of(blow.dice.without_bonus()).lowest if rolled is None else rolled
    rulings = [Ruled.DOUBLE_DAMAGE] if blow.doubled else []
    if _raised(rules, blow, lowest):
        rulings.append(Ruled.LEAST_DAMAGE)
    return rulings


def _raised(rules: Rules, blow: Blow, rolled: int) -> int:
    """What it takes to bring the damage up to the least that a hit deals."""
    return damage(rules, blow, rolled) - _before_minimum(rules, blow, rolled)


def _before_minimum(rules: Rules, blow: Blow, rolled: int) -> int:
    return int(rolled + blow.flat_bonus + _added_by_doubling(rules, blow, rolled))


def _added_by_doubling(rules: Rules, blow: Blow, rolled: float) -> float:
    if not blow.doubled:
        return 0
    part = rolled + blow.flat_bonus if rules.rulings.double_damage == "total" else rolled
    return part * (rules.numbers.damage_multiplier - 1)


def _steps(rules: Rules, blow: Blow, dice: Step, raised: float) -> list[Step]:
    steps = [dice]
    if blow.dice.bonus:
        steps.append(Step(Message("adnd.step.weapon_bonus"), blow.dice.bonus, Rule.WEAPONS))
    if blow.bonus:
        steps.append(Step(Message("adnd.step.damage_bonus"), blow.bonus, Rule.DAMAGE))
    steps += blow.effects
    if blow.doubled:
        label = Message(f"adnd.step.doubled_{rules.rulings.double_damage}")
        steps.append(Step(label, _added_by_doubling(rules, blow, dice.value), Rule.DOUBLE_DAMAGE))
    if raised:
        label = Message("adnd.step.least_damage", least=rules.numbers.least_damage)
        steps.append(Step(label, raised, Rule.DAMAGE))
    return steps
