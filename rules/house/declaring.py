"""A plain function as a calculator: its parameters are the form, and it returns the answer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import FunctionType
from typing import TypeVar

from rules.calculator import BareCalculator, Calculator
from rules.dice.roller import MissingRoll, Roller, TypedRoller
from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.fields import DiceField, Field, Inputs
from rules.game_rules import GameRules
from rules.house.answers import as_result
from rules.house.dice_odds import MOST_OUTCOMES, odds_result
from rules.house.rolls import AskedRolls, asked_of, can_roll, read_rolls, roll_fields
from rules.result import Result
from rules.setup import own_name
from rules.wording import Message, Phrase, readable

T = TypeVar("T")

_RULES, _DICE = "rules", "dice"


def calculator(
    title: Phrase | FunctionType | None = None,
    *,
    summary: Phrase | None = None,
    labels: Mapping[str, Phrase] | None = None,
    refs: Sequence[str] = (),
) -> BareCalculator | Callable[[FunctionType], BareCalculator]:
    """Decorates the one function of a file in a site's `calculators` folder.

    The summary is otherwise its docstring. `labels` words its outputs, by their names.
    """

    def declare(
        function: FunctionType, title: Phrase, summary: Phrase, refs: Sequence[str]
    ) -> BareCalculator:
        name = own_name(function.__module__)
        fields = _fields(function, has_rules="." in name)
        own = _OwnFunction(function, labels or {})
        return Calculator(
            name,
            type("OwnInputs", (Inputs,), fields),
            own.calculate,
            roll=own.roll if any(map(can_roll, fields.values())) else None,
            refs=refs,
            title=title,
            summary=summary,
        )

    return decorator(declare, title, summary, refs)


def decorator(
    declare: Callable[[FunctionType, Phrase, Phrase, Sequence[str]], T],
    title: Phrase | FunctionType | None,
    summary: Phrase | None,
    refs: Sequence[str],
) -> T | Callable[[FunctionType], T]:
    """What was left out comes from the function. With no brackets, `title` is the function."""
    given_title = None if isinstance(title, FunctionType) else title

    def decorate(function: FunctionType) -> T:
        return declare(
            function,
            given_title or readable(function.__name__),
            summary or " ".join((function.__doc__ or "").split()),
            [refs] if isinstance(refs, str) else refs,
        )

    return decorate(title) if isinstance(title, FunctionType) else decorate


def parameters_of(function: FunctionType) -> dict[str, object]:
    """Each with its default. `inspect` would do this, but is slow to load in a browser."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    defaults = zip(
        names[: code.co_argcount][::-1], (function.__defaults__ or ())[::-1], strict=False
    )
    return dict.fromkeys(names) | dict(defaults) | (function.__kwdefaults__ or {})


def _fields(function: FunctionType, has_rules: bool) -> dict[str, Field[object]]:
    fields: dict[str, Field[object]] = {}
    # These come last in the form, as they follow from the rest.
    asked: dict[str, Field[object]] = {}
    for name, default in parameters_of(function).items():
        if name == _RULES:
            if not has_rules:
                raise TypeError(
                    "only a game's calculator has `rules`; move it to calculators/GAME/"
                )
        elif name == _DICE and default is None:
            asked[name] = AskedRolls(label=Message("core.house.rolls"))
        elif not isinstance(default, Field):
            raise TypeError(f"`{name}` must be given a field, as in {name}=Integer(0, 100)")
        elif hasattr(Inputs, name) or name.startswith("_"):
            raise TypeError(f"a field cannot be called `{name}`; rename it")
        elif default in fields.values():
            raise TypeError(f"`{name}` shares its field with another; give each its own")
        else:
            fields[name] = default
    return fields | asked


class RollingFunction:
    """Answers with a function that may roll: with its odds, until every roll is in."""

    most_outcomes = MOST_OUTCOMES
    without_odds = Result({})

    def __init__(self, labels: Mapping[str, Phrase], *, takes_dice: bool) -> None:
        self._labels, self._takes_dice = labels, takes_dice

    def calculate(self, inputs: Inputs, rules: GameRules | None) -> Result:
        run, of_fields = self.bound(inputs, rules, {})
        dice = TypedRoller(getattr(inputs, _DICE) if self._takes_dice else ())
        missing = None
        try:
            result = as_result(run(dice), self._labels)
        except MissingRoll as roll:
            missing, made = roll, [each.total for each in dice.rolls]
            result = Result({})
            if not roll.begun:  # The odds would leave out its dice that are already in.
                odds = odds_result(run, made, self._labels, self.most_outcomes)
                result = odds or self.without_odds
        of_dice = asked_of(dice, missing)
        return result._replace(
            awaits=[*of_fields.awaits, *of_dice.awaits, *result.awaits],
            dice={**of_fields.dice, **of_dice.dice, **result.dice},
            boxes=of_dice.boxes,
        )

    def roll(self, inputs: Inputs, rules: GameRules | None, phone: Generator) -> dict[str, int]:
        """All that is missing, including the rolls that only follow from these."""
        rolled = roll_fields(inputs, rules, phone)
        if self._takes_dice:
            dice = TypedRoller(getattr(inputs, _DICE), phone)
            self.bound(inputs, rules, rolled)[0](dice)
            for asked, roll in zip(dice.asked, dice.rolls, strict=True):
                rolled[asked.path] = roll.shown
        return rolled

    def bound(
        self, inputs: Inputs, rules: GameRules | None, rolled: Mapping[str, int]
    ) -> tuple[Callable[[Roller], object], Result]:
        """The function with all but its dice, and what the form says of its fields' rolls."""
        raise NotImplementedError


class _OwnFunction(RollingFunction):
    def __init__(self, function: FunctionType, labels: Mapping[str, Phrase]) -> None:
        parameters = parameters_of(function)
        super().__init__(labels, takes_dice=_DICE in parameters and parameters[_DICE] is None)
        self._function, self._takes_rules = function, _RULES in parameters

    def bound(
        self, inputs: Inputs, rules: GameRules | None, rolled: Mapping[str, int]
    ) -> tuple[Callable[[Roller], object], Result]:
        values = {name: getattr(inputs, name) for name in inputs.fields} | dict(rolled)
        totals, asked = read_rolls(inputs.fields, values)
        for name, field in inputs.fields.items():
            if isinstance(field, DiceField) and field.start and values[name] is None:
                raise InputError(name, Message("dice.error.missing"))
        run = partial(
            self._function, **values | totals | ({_RULES: rules} if self._takes_rules else {})
        )
        return (lambda dice: run(dice=dice) if self._takes_dice else run()), asked
