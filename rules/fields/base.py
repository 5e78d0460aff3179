"""What all fields share, and how they are gathered into inputs, groups and lists."""

from collections.abc import Mapping
from typing import (
    Any,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
    cast,
    overload,
)

from rules.errors import BadValueError, Fault, InputError, quote
from rules.game_rules import GameRules
from rules.wording import Message, Phrase

T_co = TypeVar("T_co", covariant=True)
InputsT = TypeVar("InputsT", bound="Inputs")

# What a field's functions are given: a game's rules, or a row of one of its tables. A site's own
# game has whatever tables and columns its files hold, so no type can describe them.
GameData: TypeAlias = Any

# How long a form keeps a value. Who acts is remembered on the device. A circumstance lasts while
# that calculator is in use. A round's marks last until the reader asks for the next round. A roll
# or a margin belongs to one blow, and is applied once.
Role: TypeAlias = Literal["who", "circumstance", "round", "blow"]


class Looks(TypedDict, total=False):
    """How a field appears in a form.

    start: its first value there. A request that leaves the field out gets its default instead.
    fold: the name of the folded section that holds it; common fields have none.
    shown_when: other fields beside it, and the values of which each must hold one.
    label, help: its wording, where no catalogue has it.
    required: an emptied box for a number is refused, even where 0 is its default.
    role: how long its value is kept.
    belongs_to: other fields beside it, such as a roll's dice. It is cleared when one changes.
    """

    start: object
    fold: str
    shown_when: Mapping[str, tuple[str | bool, ...]]
    label: Phrase
    help: Phrase
    required: bool
    role: Role
    belongs_to: tuple[str, ...]


class Field(Generic[T_co]):
    """One input. On an `Inputs` instance, the attribute is its checked value."""

    control: ClassVar[str]
    default: T_co  # What a request that leaves it out gets.
    role: Role = "who"

    def __init__(self, **looks: Unpack[Looks]) -> None:
        self.name = ""
        self.start = looks.get("start")
        self.fold = looks.get("fold")
        self.shown_when = looks.get("shown_when", {})
        self.label = looks.get("label")
        self.help = looks.get("help")
        self.required = looks.get("required", False)
        self.role = looks.get("role", self.role)
        self.belongs_to = looks.get("belongs_to", ())

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, inputs: None, owner: type) -> Self: ...
    @overload
    def __get__(self, inputs: "Inputs", owner: type) -> T_co: ...
    def __get__(self, inputs: "Inputs | None", owner: type) -> "Self | T_co":
        if inputs is None:
            return self
        return cast("T_co", inputs._values[self.name])

    def read(self, raw: object, rules: GameRules | None) -> T_co:
        if raw is None:
            return self.left_out(rules)
        if isinstance(raw, str) and not raw.strip():
            return self.emptied(rules)
        return self.parse(raw, rules)

    def left_out(self, rules: GameRules | None) -> T_co:
        return self.default

    def emptied(self, rules: GameRules | None) -> T_co:
        return self.left_out(rules)

    def parse(self, raw: object, rules: GameRules | None) -> T_co:
        raise NotImplementedError

    def fills(self, raw: object, rules: GameRules | None) -> Mapping[str, object]:
        """The values that this field offers to those beside it that were left out."""
        return {}


class Inputs:
    """Subclass this with fields as class attributes, in the order of the form."""

    fields: ClassVar[dict[str, Field[object]]] = {}

    def __init_subclass__(cls) -> None:
        cls.fields = {
            name: member
            for ancestor in reversed(cls.__mro__)
            for name, member in vars(ancestor).items()
            if isinstance(member, Field)
        }

    def __init__(self, raw: object, rules: GameRules | None = None) -> None:
        """Check every value of `raw`, and report all the faults together."""
        if not isinstance(raw, Mapping):
            raise BadValueError(Message("core.error.not_an_object"))
        self._values: dict[str, object] = {}
        faults = [self._unknown(name) for name in raw if name not in self.fields]
        given = self.with_presets(raw, rules)
        for name, field in self.fields.items():
            try:
                self._values[name] = field.read(given.get(name), rules)
            except (BadValueError, InputError) as error:
                faults += _faults_at(name, error)
        if faults:
            raise InputError(*faults[0], others=faults[1:])

    @classmethod
    def with_presets(cls, raw: Mapping[str, object], rules: GameRules | None) -> dict[str, object]:
        offered: dict[str, object] = {}
        for name, field in cls.fields.items():
            offered |= field.fills(raw.get(name), rules)
        return offered | dict(raw)

    def _unknown(self, name: object) -> Fault:
        message = Message("core.error.unknown_input", name=quote(name), known=list(self.fields))
        return Fault(quote(name), message)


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
    default = ()

    def __init__(self, inputs: type[InputsT], *, most: int = 200, **looks: Unpack[Looks]) -> None:
        super().__init__(**looks)
        self.inputs = inputs
        self.most = most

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
            except (BadValueError, InputError) as error:
                faults += _faults_at(str(index), error)
        if faults:
            raise InputError(*faults[0], others=faults[1:])
        return tuple(rows)


def _faults_at(name: str, error: BadValueError | InputError) -> list[Fault]:
    if isinstance(error, BadValueError):
        return [Fault(name, error.message)]
    return [Fault(f"{name}.{path}", message) for path, message in error.faults]
