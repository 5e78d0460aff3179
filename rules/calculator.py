"""The one declaration from which a calculator's form, checks and command line derive."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeAlias, TypeVar

from rules.dice.rolling import Generator, roll_die
from rules.fields import Inputs, Roll, Rows
from rules.game_rules import GameRules
from rules.result import Result
from rules.wording import Phrase

InputsT = TypeVar("InputsT", bound=Inputs)
RulesT = TypeVar("RulesT")


class Calculator(Generic[InputsT, RulesT]):
    """Typed inputs, and a pure function of them and of a game's rules.

    `roll` rolls the dice for a user who has none at hand. It gives new values by the path
    of their input, such as `{"roll": 57}` or `{"combatants.2.roll": 14}`.
    `refs` names the rules that it computes, the main one first.

    Its wording is in the catalogues: `<name>.title`, `<name>.summary`, `<name>.field.<input>`,
    `<name>.help.<input>`, `<name>.fold.<section>` and, for a list, `<name>.add.<input>`.
    All but the first two may stand under the game's name instead, for all its calculators.
    A calculator with no catalogue gives `title` and `summary` here.
    """

    def __init__(
        self,
        name: str,
        inputs: type[InputsT],
        calculate: Callable[[InputsT, RulesT], Result],
        *,
        roll: Callable[[InputsT, RulesT, Generator], Mapping[str, int]] | None = None,
        refs: Sequence[str] = (),
        title: Phrase | None = None,
        summary: Phrase | None = None,
    ) -> None:
        self.name = name
        self.inputs = inputs
        self.calculate = calculate
        self.roll = roll
        self.refs = refs
        self.title = title
        self.summary = summary

    @property
    def game(self) -> str:
        return self.name.partition(".")[0]


# A calculator as code sees it that knows neither its inputs nor its game.
BareCalculator: TypeAlias = Calculator[Inputs, GameRules | None]


def rolls_in(inputs: Inputs, within: str = "") -> Iterator[tuple[str, Roll, int | None]]:
    """Each box for a roll, in lists too: its path, its field and what it holds."""
    for name, field in inputs.fields.items():
        if isinstance(field, Roll):
            yield within + name, field, getattr(inputs, name)
        elif isinstance(field, Rows):
            for index, row in enumerate(getattr(inputs, name)):
                yield from rolls_in(row, f"{within}{name}.{index}.")


def roll_missing(inputs: Inputs, rules: GameRules, generator: Generator) -> dict[str, int]:
    """The `roll` of a calculator whose boxes each take one plain die. What was typed stays."""
    return {
        path: roll_die(sides, generator)
        for path, field, typed in rolls_in(inputs)
        if typed is None and (sides := field.die(rules))
    }
