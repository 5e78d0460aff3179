"""A plain function as a game's attack. Its calculator, the fight and the play page all call it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from types import FunctionType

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
        self._function = function

    def losses(
        self, figures: Figures, rules: GameRules, attacker: Person, target: Person, dice: Roller
    ) -> dict[str, int]:
        """By kind of points, and empty for a miss. Less than none counts as none."""
        given = {"rules": rules, "attacker": attacker, "target": target, "dice": dice}
        answer = self._function.call(given)
        if not isinstance(answer, dict):
            example = f'{{"{figures.kinds[0]}": 3}}'
            raise TypeError(f"it returned {answer!r}; return {example}, or {{}} for a miss")
        for kind, amount in answer.items():
            if kind not in figures.kinds:
                raise UnknownNameError(
                    f"There are no points called '{kind}'", str(kind), figures.kinds
                )
            if not isinstance(amount, int | float) or amount % 1:
                raise TypeError(f"it takes {amount!r} {kind}; return a whole number, as // gives")
        return {kind: max(int(amount), 0) for kind, amount in answer.items()}

    def outputs(
        self, figures: Figures, rules: GameRules, attacker: Person, target: Person, dice: Roller
    ) -> dict[str, object]:
        lost = self.losses(figures, rules, attacker, target, dice)
        outputs: dict[str, object] = {"hit": bool(lost)}
        left = {}
        for kind in figures.kinds:
            name, amount = figures.ids[kind], lost.get(kind, 0)
            outputs[f"{name}_lost"] = amount
            if before := getattr(target, name):
                left[kind] = max(before - amount, 0)
        outputs["down"] = any(lost.values()) and figures.is_spent(left)
        return outputs

    def calculator(self, settings: FightSettings | None) -> BareCalculator:
        if not (settings and settings["points"]):
            raise TypeError(
                "an attack stands in calculators/GAME/, of a game of your own "
                "that has `points` under [games.GAME.fight] in site.toml"
            )
        return _AttackCalculator(self, self._function, Figures(settings))


class _AttackCalculator(OwnCalculator):
    most_outcomes = MOST_OUTCOMES
    without_odds = Result({}, notes=[Note(Message("core.house.no_odds", most=MOST_OUTCOMES))])

    def __init__(self, attack: Attack, function: OwnFunction, figures: Figures) -> None:
        # Few attacks depend on the attacker's own points.
        attacker = figures.form(fold=", ".join(figures.kinds))
        fields: dict[str, Field[object]] = {
            "attacker": Group(attacker, label=Message("core.house.attacker")),
            "target": Group(figures.form(), label=Message("core.house.target")),
            "dice": AskedRolls(label=Message("core.house.rolls")),
        }
        super().__init__(function, fields, labels_of(figures))
        self._attack, self._figures = attack, figures

    def _bound(self, values: Mapping[str, object], rules: GameRules | None) -> Run:
        assert rules
        forms = [form for form in values.values() if isinstance(form, Inputs)]
        attacker, target = map(self._figures.entered, forms)
        return partial(self._attack.outputs, self._figures, rules, attacker, target)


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
