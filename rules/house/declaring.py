"""A plain function as a calculator: its parameters are the form, and it returns the answer."""

from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import TypeAlias

from rules.calculator import BareCalculator, Calculator
from rules.dice.roller import MissingRoll, Roller
from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.fields import DiceField, Field, Inputs, Roll
from rules.game_rules import GameRules
from rules.house import watchdog
from rules.house.answers import OUTCOMES_WHILE_TYPING, Labels, as_result, odds_result
from rules.house.rolls import AskedRolls, DiceRoll, FormDice
from rules.result import Result
from rules.setup import own_name
from rules.wording import Message, Phrase, readable

Run: TypeAlias = Callable[[Roller], object]  # A function that has all its arguments but `dice`.


def calculator(
    title: Phrase | FunctionType | None = None,
    *,
    summary: Phrase | None = None,
    labels: Labels | None = None,
    refs: Sequence[str] = (),
) -> BareCalculator | Callable[[FunctionType], BareCalculator]:
    """Decorates the one function of a file in a site's `calculators` folder.

    The summary is otherwise its docstring. `labels` words its outputs, by their names.
    """

    def declare(function: FunctionType) -> BareCalculator:
        own = OwnFunction(function, title, summary, refs)
        return OwnCalculator(own, own.fields(), labels or {})

    return declare(title) if isinstance(title, FunctionType) else declare


class OwnFunction:
    """With what its decorator says. One with no brackets gets the function as its `title`."""

    def __init__(
        self,
        function: FunctionType,
        title: Phrase | FunctionType | None,
        summary: Phrase | None,
        refs: Sequence[str],
    ) -> None:
        self.name = own_name(function.__module__)
        self.title = title if title and not callable(title) else readable(function.__name__)
        self.summary = summary or " ".join((function.__doc__ or "").split())
        self.refs = [refs] if isinstance(refs, str) else refs
        self._function = function
        # Each with its default. `inspect` would find these, but is slow to load in a browser.
        code, defaults = function.__code__, function.__defaults__ or ()
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.parameters: dict[str, object] = dict.fromkeys(names)
        self.parameters |= zip(names[code.co_argcount - len(defaults) :], defaults, strict=False)
        self.parameters |= function.__kwdefaults__ or {}

    def call(self, offered: Mapping[str, object]) -> object:
        answer = self._function(**{name: offered[name] for name in self.parameters})
        watchdog.check()  # If the author's `except` has swallowed the stop, the answer is wrong.
        return answer

    def fields(self) -> dict[str, Field[object]]:
        fields: dict[str, Field[object]] = {}
        for name, default in self.parameters.items():
            if name == "rules" and "." not in self.name:
                raise TypeError(
                    "only a game's calculator has `rules`; move it to calculators/GAME/"
                )
            if name == "rules" or (name == "dice" and default is None):
                continue
            if not isinstance(default, Field):
                raise TypeError(f"`{name}` must be given a field, as in {name}=Integer(0, 100)")
            if hasattr(Inputs, name) or name.startswith("_"):
                raise TypeError(f"a field cannot be called `{name}`; rename it")
            if default in fields.values():
                raise TypeError(f"`{name}` shares its field with another; give each its own")
            fields[name] = default
        if "dice" in self.parameters:  # These come last in the form, as they follow from the rest.
            fields.setdefault("dice", AskedRolls(label=Message("core.house.rolls")))
        return fields


class OwnCalculator(Calculator[Inputs, GameRules | None]):
    """Answers with the function's odds, until every roll that it asks for is in."""

    most_outcomes = OUTCOMES_WHILE_TYPING
    without_odds = Result()

    def __init__(
        self, function: OwnFunction, fields: dict[str, Field[object]], labels: Labels
    ) -> None:
        super().__init__(
            function.name,
            type("OwnInputs", (Inputs,), fields),
            self._answer,
            roll=self._roll if any(map(_can_roll, fields.values())) else None,
            refs=function.refs,
            title=function.title,
            summary=function.summary,
        )
        self._function, self._labels = function, labels
        self._takes_dice = isinstance(fields.get("dice"), AskedRolls)

    def _answer(self, inputs: Inputs, rules: GameRules | None) -> Result:
        run, dice = self._prepared(inputs, rules, None)
        try:
            result = as_result(run(dice), self._labels)
        except MissingRoll:
            result = Result()
            if not dice.awaits[-1].die:  # The odds would leave out its dice that are already in.
                odds = odds_result(run, dice.totals, self._labels, self.most_outcomes)
                result = odds or self.without_odds
        awaits, captions = [*dice.awaits, *result.awaits], {**dice.captions, **result.dice}
        return result._replace(awaits=awaits, dice=captions, boxes=dice.boxes)

    def _roll(self, inputs: Inputs, rules: GameRules | None, phone: Generator) -> dict[str, int]:
        """All that is missing, including the rolls that only follow from these."""
        run, dice = self._prepared(inputs, rules, phone)
        if self._takes_dice:
            run(dice)
        return dice.rolled

    def _prepared(
        self, inputs: Inputs, rules: GameRules | None, phone: Generator | None
    ) -> tuple[Run, FormDice]:
        values = {name: getattr(inputs, name) for name in inputs.fields}
        dice = FormDice(values.pop("dice") if self._takes_dice else [], phone)
        for name, field in inputs.fields.items():
            if isinstance(field, Roll):
                values[name] = dice.of_field(field, values[name], rules)
            elif isinstance(field, DiceField) and field.start and values[name] is None:
                raise InputError(name, Message("dice.error.missing"))
        return self._bound(values, rules), dice

    def _bound(self, values: Mapping[str, object], rules: GameRules | None) -> Run:
        return lambda dice: self._function.call({"rules": rules, "dice": dice, **values})


def _can_roll(field: Field[object]) -> bool:
    is_one_die = isinstance(field, Roll) and bool(field.sides)
    return is_one_die or isinstance(field, DiceRoll | AskedRolls)
