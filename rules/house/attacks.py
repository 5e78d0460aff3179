"""A plain function as a game's attack. Its calculator, the fight and the play page all call it."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from types import FunctionType
from typing import NamedTuple

from rules.calculator import BareCalculator, Calculator
from rules.dice.roller import MOST_OUTCOMES, Roller
from rules.fields import Field, Group, Inputs
from rules.game_rules import GameRules
from rules.house import watchdog
from rules.house.declaring import OwnCalculator, OwnFunction, Run
from rules.house.figures import FightSettings, Figures, Person
from rules.house.rolls import AskedRolls
from rules.result import Note, Result
from rules.setup import own_name
from rules.wording import Message, Phrase

_PARAMETERS = ("rules", "attacker", "target", "dice")


class UnknownNameError(ValueError):
    """The build adds which of the `known` names was meant."""

    def __init__(self, message: str, name: str, known: Sequence[str]) -> None:
        super().__init__(message)
        self.name, self.known = name, known


class Attack:
    def __init__(self, function: OwnFunction, counter: str, cost: int) -> None:
        if type(counter) is not str or type(cost) is not int or cost < 0:
            raise TypeError("`counter` is a counter's name, and `cost` a whole number, 0 or more")
        if unknown := [name for name in function.parameters if name not in _PARAMETERS]:
            raise TypeError(
                f"an attack takes only {', '.join(_PARAMETERS)}; "
                f"make `{unknown[0]}` one of the `figures` in site.toml"
            )
        self.name, self.title = function.name, function.title
        self.counter, self.cost = counter, cost
        self.function = function

    def calculator(self, settings: FightSettings | None) -> BareCalculator:
        if not (settings and settings["points"]):
            raise TypeError(
                "an attack stands in calculators/GAME/, of a game of your own "
                "that has `points` under [games.GAME.fight] in site.toml"
            )
        return _AttackCalculator(self, Figures(settings))


class Blow(NamedTuple):
    """An attack that lacks only its dice."""

    attack: Attack
    figures: Figures
    rules: GameRules
    attacker: Person
    target: Person

    def losses(self, dice: Roller) -> dict[str, int]:
        """By kind of points, and empty for a miss. Less than none counts as none."""
        kinds = self.figures.kinds
        answer = self.attack.function.call(
            {"rules": self.rules, "attacker": self.attacker, "target": self.target, "dice": dice}
        )
        if not isinstance(answer, dict):
            example = f'{{"{kinds[0]}": 3}}'
            raise TypeError(f"it returned {answer!r}; return {example}, or {{}} for a miss")
        for kind, amount in answer.items():
            if kind not in kinds:
                raise UnknownNameError(f"There are no points called '{kind}'", str(kind), kinds)
            if not isinstance(amount, int | float) or amount % 1:
                raise TypeError(f"it takes {amount!r} {kind}; return a whole number, as // gives")
        return {kind: max(int(amount), 0) for kind, amount in answer.items()}

    def outputs(self, dice: Roller) -> dict[str, object]:
        figures, lost = self.figures, self.losses(dice)
        outputs: dict[str, object] = {"hit": bool(lost)}
        left = {}
        for kind in figures.kinds:
            name, amount = figures.ids[kind], lost.get(kind, 0)
            outputs[f"{name}_lost"] = amount
            if before := getattr(self.target, name):
                left[kind] = max(before - amount, 0)
        outputs["down"] = any(lost.values()) and figures.is_spent(left)
        return outputs


class _AttackCalculator(OwnCalculator):
    most_outcomes = MOST_OUTCOMES
    without_odds = Result(notes=[Note(Message("core.house.no_odds", most=MOST_OUTCOMES))])

    def __init__(self, attack: Attack, figures: Figures) -> None:
        # Few attacks depend on the attacker's own points.
        attacker = figures.form(fold=", ".join(figures.kinds))
        fields: dict[str, Field[object]] = {
            "attacker": Group(attacker, label=Message("core.house.attacker")),
            "target": Group(figures.form(), label=Message("core.house.target")),
            "dice": AskedRolls(label=Message("core.house.rolls")),
        }
        super().__init__(attack.function, fields, labels_of(figures))
        self._attack, self._figures = attack, figures

    def _bound(self, values: Mapping[str, object], rules: GameRules | None) -> Run:
        assert rules
        forms = [form for form in values.values() if isinstance(form, Inputs)]
        attacker, target = map(self._figures.entered, forms)
        return Blow(self._attack, self._figures, rules, attacker, target).outputs


def attack(
    title: Phrase | FunctionType | None = None,
    *,
    summary: Phrase | None = None,
    refs: Sequence[str] = (),
    counter: str = "",
    cost: int = 1,
) -> Attack | Callable[[FunctionType], Attack]:
    """Decorates a function that returns the points that its target loses.

    Each use takes `cost` off the attacker's counter of that name, if they have one.
    """

    def declare(function: FunctionType) -> Attack:
        return Attack(OwnFunction(function, title, summary, refs), counter, cost)

    return declare(title) if isinstance(title, FunctionType) else declare


def labels_of(figures: Figures) -> dict[str, Phrase]:
    """Of an attack's outputs."""
    lost = {
        f"{figures.ids[kind]}_lost": Message("core.house.lost", kind=kind) for kind in figures.kinds
    }
    return {"hit": Message("core.house.hit"), **lost, "down": Message("core.house.down")}


def declared_in(module: str) -> list[BareCalculator | Attack]:
    """What a site's file declares itself, which should be one thing."""
    found = vars(import_module(module)).values()
    watchdog.renew()  # Loading it takes nothing from the time for an answer.
    declared = {each for each in found if isinstance(each, Calculator | Attack)}
    return [each for each in declared if each.name == own_name(module)]
