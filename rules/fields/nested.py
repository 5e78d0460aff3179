"""Fields that hold other fields."""

from typing import TypeVar, Unpack

from rules.errors import BadValueError, Fault, InputError
from rules.fields.base import Field, Inputs, Looks
from rules.game_rules import GameRules
from rules.wording import Message

InputsT = TypeVar("InputsT", bound=Inputs)


class Group(Field[InputsT]):
    """A set of inputs under one name, such as one side of a comparison.

    `start` may give first values that differ from those of its fields.
    """

    control = "group"

    def __init__(self, inputs: type[InputsT], **looks: Unpack[Looks]) -> None:
        super().__init__(**looks)
        self.inputs = inputs

    def left_out(self, rules: GameRules | None) -> InputsT:
        return self.inputs({}, rules)

    def parse(self, raw: object, rules: GameRules | None) -> InputsT:
        return self.inputs(raw, rules)


class Rows(Field[tuple[InputsT, ...]]):
    """A list of like sets of inputs, such as fighters. `start` is a list of their values."""

    control = "rows"

    def __init__(self, inputs: type[InputsT], *, most: int = 200, **looks: Unpack[Looks]) -> None:
        super().__init__(**looks)
        self.inputs = inputs
        self.most = most

    def left_out(self, rules: GameRules | None) -> tuple[InputsT, ...]:
        return ()

    def parse(self, raw: object, rules: GameRules | None) -> tuple[InputsT, ...]:
        if not isinstance(raw, list | tuple):
            raise BadValueError(Message("core.error.not_a_list"))
        if len(raw) > self.most:
            raise BadValueError(Message("core.error.too_many_rows", most=self.most))
        rows: list[InputsT] = []
        faults: list[Fault] = []
        for index, row in enumerate(raw):
            try:
                rows.append(self.inputs(row, rules))
            except BadValueError as error:
                faults.append(Fault(str(index), error.message))
            except InputError as error:
                faults += [Fault(f"{index}.{path}", message) for path, message in error.faults]
        if faults:
            raise InputError(*faults[0], others=faults[1:])
        return tuple(rows)
